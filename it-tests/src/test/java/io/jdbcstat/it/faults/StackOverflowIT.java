package io.jdbcstat.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.fixture.AgentBean;
import io.jdbcstat.fixture.stub.StubDriver;
import io.jdbcstat.it.apps.Comparison;
import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Jdk;
import io.jdbcstat.it.harness.OnEachJdk;
import io.jdbcstat.it.harness.Outcome;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StackOverflowIT {
    /** The first use of each path comes with no stack left, where a class that failed to initialise would stay broken. */
    @OnEachJdk
    void overflowAtEveryDepthLeavesTheAgentWorking(Jdk jdk) {
        assertRecovers(Fork.of(Diver.class).on(jdk), "sample_rate=1");
    }

    @Tag("wide")
    @ParameterizedTest
    @CsvSource({"-Xint, sample_rate=1", "-XX:TieredStopAtLevel=1, sample_rate=1", "-Xbatch, sample_rate=auto"})
    void alsoWithOtherFrameSizes(String mode, String rate) {
        assertRecovers(Fork.of(Diver.class).flags(mode), rate);
    }

    private static void assertRecovers(Fork fork, String rate) {
        Outcome outcome = fork.flags("-Xss256k").agent(rate).run().successfully();
        assertThat(outcome.printedLong("overflowed")).isPositive();
        assertThat(outcome.printedLong("completed")).isPositive();
        assertThat(outcome.printed("unexpected")).isEqualTo("null");
        assertThat(outcome.stderr().lines())
                .hasSizeLessThanOrEqualTo(5)
                .allMatch(line ->
                        line.matches("\\[jdbcstat] internal error in [\\w-]+(: java.lang.StackOverflowError)?; .*"));
        Dump dump = outcome.snapshot();
        Comparison.assertRow(dump, "from afterwards", 100, 100);
        Comparison.assertRow(dump, "update afterwards", 1, 2);
        assertThat(dump.row("from endless").count("errors")).isOne();
        assertThat(dump.row("from deep").calls()).isBetween(1L, outcome.printedLong("attempts"));
        assertThat(dump.activity()).allMatch(entry -> entry.text("state").equals("idle"));
    }

    // Recursing without end is the point, and down there no stack is left to make or print an exception.
    @SuppressWarnings({"InfiniteRecursion", "StaticAssignmentOfThrowable"})
    static final class Diver {
        private static final int DEPTHS = 400;
        private static final SQLException REFUSAL = new SQLException("refused", "42000");

        private static Connection connection;
        private static int depthsLeft;
        private static long attempts;
        private static long overflowed;
        private static long completed;
        private static Throwable unexpected;

        public static void main(String[] arguments) throws Exception {
            // The driver's own classes must not load down there either, with or without an agent.
            for (String name : List.of("StubStatement", "StubPreparedStatement", "StubResultSet")) {
                Class.forName(StubDriver.class.getPackageName() + "." + name);
            }
            for (Class<?> type : List.of(Arrays.class, ResultSet.class, PreparedStatement.class)) {
                Class.forName(type.getName());
            }
            connection = new StubDriver().onExecute(Diver::execute).connect();
            AgentBean.await();
            for (int round = 0; round < 40; round++) {
                depthsLeft = DEPTHS;
                pad(round / 5, round % 5);
            }
            try {
                Queries.plain(connection, "select id from endless", 1);
            } catch (StackOverflowError expected) {
                overflowed++;
            }
            Queries.plain(connection, "select id from afterwards", 50);
            Queries.prepared(connection, "select id from afterwards", 50);
            batch("update afterwards set a = 1");
            System.out.println("attempts=" + attempts + "\noverflowed=" + overflowed + "\ncompleted=" + completed
                    + "\nunexpected=" + unexpected);
        }

        private static int execute(String sql) throws SQLException {
            if (sql.endsWith("refused")) {
                throw REFUSAL;
            }
            return sql.endsWith("endless") ? execute(sql) + 1 : 1;
        }

        /** Frames of another size shift where the limit falls. */
        private static void pad(long frames, int kind) {
            if (frames > 0) {
                pad(frames - 1, kind);
            } else {
                dive(kind);
            }
        }

        /** Goes to the limit, and uses JDBC at each depth on the way back. */
        private static void dive(int kind) {
            try {
                dive(kind);
            } catch (StackOverflowError bottom) {
                overflowed++;
            }
            if (depthsLeft-- > 0) {
                try {
                    attempts++;
                    use(kind);
                    completed++;
                } catch (StackOverflowError tooDeep) {
                    overflowed++;
                } catch (Throwable other) {
                    unexpected = other instanceof SQLException ? unexpected : other;
                }
            }
        }

        private static void use(int kind) throws SQLException {
            switch (kind) {
                case 0 ->
                    connection
                            .createStatement()
                            .executeQuery("select id from deep where a in (1, 'b')")
                            .next();
                case 1 ->
                    connection
                            .prepareStatement("select id from prepared_deep")
                            .executeQuery()
                            .next();
                case 2 -> batch("update deep set a = 1");
                case 3 -> connection.createStatement().execute("select id from refused");
                default -> {
                    connection.createStatement().execute("begin");
                    connection.commit();
                }
            }
        }

        private static void batch(String sql) throws SQLException {
            Statement statement = connection.createStatement();
            statement.addBatch(sql);
            statement.addBatch(sql);
            statement.executeBatch();
        }
    }
}
