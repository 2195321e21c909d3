package io.jdbcstat.it.pipeline;

import static io.jdbcstat.it.pipeline.Work.execute;
import static io.jdbcstat.it.pipeline.Work.failureOf;
import static io.jdbcstat.it.pipeline.Work.inThreads;
import static io.jdbcstat.it.pipeline.Work.lasting;
import static io.jdbcstat.it.pipeline.Work.print;
import static io.jdbcstat.it.pipeline.Work.query;
import static io.jdbcstat.it.pipeline.Work.read;
import static io.jdbcstat.it.pipeline.Work.repeat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.jdbcstat.fixture.AgentBean;
import io.jdbcstat.fixture.Wait;
import io.jdbcstat.fixture.stub.StubDriver;
import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Entry;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Outcome;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code sample_rate=auto}, the default, against programs that count and time for themselves. */
class SmartSamplingIT {
    private static final int SAMPLES_PER_SECOND = 50_000;
    private static final int STALL_MS = 400;
    private static final int RARE_CALLS = 250;

    private static Outcome mixed;

    @BeforeAll
    static void runHotAndRareStatements() {
        mixed = Fork.of(HotAndRare.class)
                .agent("slow_ms=" + (STALL_MS - 100))
                .run()
                .quietly();
    }

    @ParameterizedTest
    @ValueSource(strings = {"hot_prepared", "hot_plain"})
    void aHotStatementIsThinnedButCountedExactly(String table) {
        Entry row = mixed.snapshot("hot").row(table);
        double seconds = mixed.printedDouble(table + " seconds");

        assertThat(row.calls()).isEqualTo(mixed.printedLong(table + " calls"));
        assertThat(row.number("calls_error")).isZero();
        assertThat(row.is("exact")).isFalse();
        assertThat(row.count("rows")).isEqualTo(row.calls() - row.count("errors"));
        // The start, and each return from a pause, may be recorded whole.
        assertThat(row.number("samples"))
                .isBetween(SAMPLES_PER_SECOND / 10.0, 3 * SAMPLES_PER_SECOND * seconds + 0.25 * row.calls());
    }

    @ParameterizedTest
    @ValueSource(strings = {"rare_prepared", "rare_plain"})
    void aRareStatementBesideItStaysExact(String table) {
        assertExact(mixed.snapshot("hot").row(table), RARE_CALLS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"hot_prepared", "hot_plain"})
    void noFailureIsSkipped(String table) {
        Entry row = mixed.snapshot("hot").row(table);

        assertThat(row.count("errors")).isPositive().isEqualTo(mixed.printedLong(table + " errors"));
        assertThat(row.object("errors_by_sqlstate").count("40001")).isEqualTo(row.count("errors"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"hot_prepared", "hot_plain"})
    void oneStallAmongMillionsIsRecordedOnceWithWeightOne(String table) {
        Entry row = mixed.snapshot("hot").row(table);
        List<Entry> weights = row.object("exec_histogram").list("counts");

        // Within 10 ms on an idle machine; the rest is room for a starved one.
        assertThat(row.number("max_exec_time")).isCloseTo(mixed.printedDouble(table + " stall"), within(100.0));
        assertThat(weights.get(weights.size() - 1).json().asDouble()).isOne();
        assertThat(row.list("slow_examples")).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"hot_prepared", "hot_plain"})
    void aStatementIsExactAgainOnceItCools(String table) {
        assertExact(mixed.snapshot().row(table), 50);
    }

    @Test
    void totalOfAThinnedStatementIsExactAndItsPercentilesUnbiased() {
        Outcome outcome = Fork.of(Periodic.class).agent().run().quietly();
        Entry row = outcome.snapshot().row("periodic");

        assertThat(row.calls()).isEqualTo(outcome.printedLong("calls")).isGreaterThan(row.count("samples"));
        assertThat(row.number("total_exec_time"))
                .isBetween(outcome.printedDouble("inside total"), outcome.printedDouble("outside total"));
        for (String figure : List.of("p50", "p95")) {
            assertThat(row.number(figure + "_exec_time"))
                    .isBetween(
                            0.95 * outcome.printedDouble("inside " + figure),
                            1.05 * outcome.printedDouble("outside " + figure));
        }
    }

    @Test
    void aRareStatementNestedInAHotOneStaysExact() {
        Outcome outcome =
                Fork.of(Nested.class).libraries("h2").agent("track=all").run().quietly();

        assertThat(outcome.snapshot().row("select sometimes").is("exact")).isFalse();
        assertExact(outcome.snapshot().row("as nested"), outcome.printedLong("nested"));
    }

    @ParameterizedTest(name = "{0} statements")
    @ValueSource(ints = {1, 1000})
    void thirtyTwoThreadsLoseNoCalls(int statements) {
        Outcome outcome = Fork.of(Crowd.class, statements).agent().run().quietly();
        Dump dump = outcome.snapshot();

        assertThat(dump.rows()).hasSize(statements);
        assertThat(dump.info().count("dropped")).isZero();
        assertThat(dump.totalCalls()).isEqualTo(outcome.printedLong("calls"));
    }

    private static void assertExact(Entry row, long calls) {
        assertThat(List.of(row.calls(), row.count("samples"), row.count("rows")))
                .containsOnly(calls);
        assertThat(row.is("exact")).isTrue();
    }

    /** One statement on its own stub, which fails or stalls when told to. */
    static final class Subject {
        final String table;
        final Connection connection;
        final PreparedStatement prepared;
        boolean fail;
        boolean stall;

        Subject(String table) throws SQLException {
            this.table = table;
            this.connection = new StubDriver().onExecute(sql -> respond()).connect();
            this.prepared = connection.prepareStatement("select n from " + table + " where id = ?");
        }

        int respond() throws SQLException {
            if (fail) {
                throw new SQLException("deadlock", "40001");
            }
            if (stall) {
                long start = System.nanoTime();
                Wait.millis(STALL_MS);
                print(table + " stall", (System.nanoTime() - start) / 1e6);
            }
            return 1;
        }

        void once() throws SQLException {
            if (table.endsWith("plain")) {
                query(connection, "select n from " + table + " where id = 7");
            } else {
                read(prepared.executeQuery());
            }
        }

        void paced(int times) throws SQLException {
            repeat(times, () -> {
                once();
                Wait.millis(2);
            });
        }

        void flatOut() throws SQLException {
            long start = System.nanoTime();
            long calls = 0;
            long errors = 0;
            for (int half = 0; half < 2; half++) {
                for (BooleanSupplier running = lasting(800); running.getAsBoolean(); calls += 5001, errors++) {
                    repeat(5000, this::once);
                    fail = true;
                    failureOf(this::once);
                    fail = false;
                }
                stall = half == 0;
                once();
                stall = false;
                calls++;
            }
            print(table + " calls", calls);
            print(table + " errors", errors);
            print(table + " seconds", (System.nanoTime() - start) / 1e9);
        }
    }

    static final class HotAndRare {
        public static void main(String[] arguments) throws Exception {
            List<Subject> hot = List.of(new Subject("hot_prepared"), new Subject("hot_plain"));
            List<Subject> rare = List.of(new Subject("rare_prepared"), new Subject("rare_plain"));
            AgentBean agent = AgentBean.await();
            inThreads(4, thread -> {
                if (thread < 2) {
                    hot.get(thread).flatOut();
                } else {
                    rare.get(thread - 2).paced(RARE_CALLS);
                }
            });
            agent.saveSnapshot("hot");
            for (Subject subject : hot) {
                Wait.until(subject.table + " has cooled", () -> {
                    long before = samples(agent, subject);
                    subject.paced(20);
                    return samples(agent, subject) == before + 20;
                });
            }
            agent.invoke("reset");
            inThreads(2, thread -> hot.get(thread).paced(50));
        }

        static long samples(AgentBean agent, Subject subject) {
            return (Long) agent.row(subject.table).orElseThrow().get("samples");
        }
    }

    /** Every tenth call is slower, which would fool a sampler that takes every nth. */
    static final class Periodic {
        public static void main(String[] arguments) throws SQLException {
            Stopwatch statement = new Stopwatch("update periodic set n = 1");
            for (int call = 0; call < 200_000; call++) {
                statement.execute(call % 10 == 0 ? 30_000 : 3000);
            }
            statement.report();
        }
    }

    public static final class Nested {
        static final AtomicInteger RAN = new AtomicInteger();

        public static void main(String[] arguments) throws SQLException {
            Connection connection = DriverManager.getConnection("jdbc:h2:mem:");
            execute(connection, "create alias sometimes for '" + Nested.class.getName() + ".sometimes'");
            PreparedStatement hot = connection.prepareStatement("select sometimes(?)");
            for (int call = 0; call < 400_000; call++) {
                hot.setInt(1, call);
                read(hot.executeQuery());
            }
            print("nested", RAN);
        }

        public static int sometimes(Connection connection, int call) throws SQLException {
            return call % 2000 == 0 ? RAN.addAndGet(query(connection, "select 1 as nested")) : 0;
        }
    }

    static final class Crowd {
        public static void main(String[] arguments) throws Exception {
            LongAdder calls = new LongAdder();
            inThreads(32, thread -> {
                Connection connection = new StubDriver().connect();
                List<PreparedStatement> statements = new ArrayList<>();
                for (int i = 0; i < Integer.parseInt(arguments[0]); i++) {
                    statements.add(connection.prepareStatement("select n from table_" + i));
                }
                BooleanSupplier running = lasting(1000);
                do {
                    for (PreparedStatement statement : statements) {
                        read(statement.executeQuery());
                    }
                    calls.add(statements.size());
                } while (running.getAsBoolean());
            });
            print("calls", calls);
        }
    }
}
