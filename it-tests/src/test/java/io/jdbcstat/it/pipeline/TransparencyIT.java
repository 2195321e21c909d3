package io.jdbcstat.it.pipeline;

import static io.jdbcstat.it.pipeline.Work.pool;
import static io.jdbcstat.it.pipeline.Work.prepared;
import static io.jdbcstat.it.pipeline.Work.print;
import static io.jdbcstat.it.pipeline.Work.query;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import io.jdbcstat.fixture.AgentBean;
import io.jdbcstat.fixture.stub.StubDriver;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Installed;
import io.jdbcstat.it.harness.Jdk;
import io.jdbcstat.it.harness.OnEachJdk;
import io.jdbcstat.it.harness.Outcome;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;

/** The application cannot tell that the agent is there. */
class TransparencyIT {
    @OnEachJdk
    void resultsExceptionsAndOutputAreTheSameWithAndWithoutTheAgent(Jdk jdk) {
        Fork fork = Fork.of(
                        Transcript.class, "jdbc:h2:mem:", Installed.postgres().url())
                .libraries("h2", "postgresql", "HikariCP")
                .on(jdk);

        Outcome without = fork.run().quietly();
        Outcome with =
                fork.agent("track=all", "track_planning=on", "slow_ms=0").run().quietly();

        assertThat(without.stdout()).contains("batch=[1, 1]", "23505", "22012");
        assertThat(with.stdout()).isEqualTo(without.stdout());
        assertThat(with.snapshot().rows("select id, name from item")).hasSize(2);
        assertThat(with.snapshot().info().count("agent_errors")).isZero();
    }

    @Test
    void theAgentCallsNoGetterThatCouldBlockOrConsume() {
        Outcome outcome = Fork.of(WatchedDriver.class).agent().run().quietly();

        assertThat(outcome.stdout().lines()).containsExactly("called=getUpdateCount", "count=3");
        assertThat(outcome.snapshot().row("update item").count("rows")).isEqualTo(3);
    }

    static final class Transcript {
        public static void main(String[] urls) throws SQLException {
            for (String url : urls) {
                try (HikariDataSource pool = pool(url, 1);
                        Connection connection = pool.getConnection();
                        Statement plain = connection.createStatement()) {
                    plain.execute("create temporary table item (id int primary key, name varchar(9))");
                    write(connection);
                    readAndFail(connection, plain);
                }
            }
            print(
                    "threads that keep the JVM alive",
                    Thread.getAllStackTraces().keySet().stream()
                            .filter(thread -> !thread.isDaemon())
                            .map(Thread::getName)
                            .toList());
        }

        static void write(Connection connection) throws SQLException {
            PreparedStatement insert = connection.prepareStatement("insert into item values (?, 'x')");
            show("unbound", insert::executeUpdate);
            for (int attempt = 0; attempt < 2; attempt++) {
                for (int id = 1; id <= 2; id++) {
                    insert.setInt(1, id);
                    insert.addBatch();
                }
                show("batch", () -> Arrays.toString(insert.executeBatch()));
            }
            show("empty batch", () -> Arrays.toString(insert.executeLargeBatch()));
            insert.close();
            show("closed", insert::executeUpdate);
        }

        static void readAndFail(Connection connection, Statement plain) throws SQLException {
            show("update", () -> List.of(plain.execute("update item set name = 'y'"), plain.getUpdateCount()));
            show("more", () -> List.of(plain.getMoreResults(), plain.getUpdateCount()));
            ResultSet rows = plain.executeQuery("select id, name from item order by id");
            show("classes", () -> List.of(rows.unwrap(ResultSet.class).getClass(), rows.getStatement() == plain));
            while (rows.next()) {
                print("row", rows.getInt(1) + rows.getString(2));
            }
            rows.close();
            show("next after close", rows::next);
            show("syntax", () -> plain.execute("selec 'unclosed"));
            show("null", () -> plain.execute(null));
            show("null prepared", () -> connection.prepareStatement(null).execute());
            show("empty", () -> plain.execute(""));
            show("division", () -> query(connection, "select 1 / (id - 2) from item"));
            connection.setAutoCommit(false);
            plain.execute("delete from item");
            connection.rollback();
            show("after rollback", () -> query(connection, "select id from item"));
        }

        static void show(String name, Callable<?> call) {
            try {
                print(name, call.call());
            } catch (Exception e) {
                print(name, e + " at " + Arrays.toString(e.getStackTrace()));
                if (e instanceof SQLException failure) {
                    print("state", failure.getSQLState() + " " + failure.getErrorCode());
                }
                if (e instanceof BatchUpdateException failure) {
                    print("counts", Arrays.toString(failure.getUpdateCounts()));
                }
            }
        }
    }

    static final class WatchedDriver {
        public static void main(String[] arguments) throws SQLException {
            StubDriver driver = new StubDriver().onExecute(sql -> 3).onRiskyGetter(getter -> print("called", getter));
            try (Connection connection = driver.connect()) {
                query(connection, "select id from item");
                print("count", prepared(connection, "update item set id = ?", 1));
                AgentBean.await().dumpJson();
            }
        }
    }
}
