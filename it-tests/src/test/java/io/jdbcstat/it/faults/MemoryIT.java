package io.jdbcstat.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.fixture.AgentBean;
import io.jdbcstat.fixture.Wait;
import io.jdbcstat.fixture.stub.StubDriver;
import io.jdbcstat.it.apps.Comparison;
import io.jdbcstat.it.apps.Heap;
import io.jdbcstat.it.apps.Jars;
import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Outcome;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.h2.tools.Server;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The agent's heap has a bound, whatever the texts and however little the application closes. */
class MemoryIT {
    private static final long MEGABYTE = 1 << 20;

    /** At the default {@code max}, with every row as long as a row can be. */
    private static final long BUDGET = 48 * MEGABYTE;

    @Tag("wide")
    @ParameterizedTest(name = "aggregator stalled: {0}")
    @ValueSource(booleans = {false, true})
    void hugeAndCountlessTextsStayWithinTheBudget(boolean stalled) {
        Outcome outcome = Fork.of(ManyTexts.class, stalled)
                .flags(Heap.flags())
                .flags("-Xmx128m")
                .agent("sample_rate=1")
                .flags(Jars.agentFlag(Saboteur.class))
                .timeout(Duration.ofMinutes(10))
                .run()
                .quietly();
        assertThat(outcome.printedLong("after huge texts")).isLessThan(BUDGET);
        assertThat(outcome.printedLong("after many texts")).isLessThan(BUDGET);
        Dump dump = outcome.snapshot();
        assertThat(dump.totalCalls() + dump.info().count("dropped")).isEqualTo(1_005_000);
        assertThat(dump.row("<other>").calls()).isPositive();
    }

    @Tag("wide")
    @ParameterizedTest(name = "driver loaded before the agent: {0}")
    @ValueSource(booleans = {false, true})
    void abandonedObjectsTakeOurStateWithThem(boolean loadedEarlier) {
        Fork fork = Fork.of(Abandons.class).flags(Heap.flags()).flags("-Xmx128m");
        if (loadedEarlier) {
            fork.flags(Jars.agentFlag(Abandons.class));
        }
        Dump dump = fork.agent("sample_rate=1").run().quietly().snapshot();
        assertThat(dump.totalCalls() + dump.info().count("dropped")).isEqualTo(1_000_001);
        assertThat(dump.activity()).isEmpty();
    }

    @Test
    @Tag("wide")
    void sessionsEndedByTheServerLeaveTheActivityView() {
        Outcome outcome = Fork.of(Disconnected.class)
                .libraries("h2", "HikariCP", "jackson-databind")
                .flags(Heap.flags())
                .flags("-Dh2.bindAddress=127.0.0.1")
                .agent("sample_rate=1")
                .run()
                .quietly();
        assertThat(outcome.snapshot().row("select ? as doomed").count("errors")).isEqualTo(10_000);
        assertThat(outcome.printedLong("growth")).isLessThan(4 * MEGABYTE);
    }

    @Test
    void hardTextsOnASmallStackHoldUpNobodyElse() {
        Outcome outcome = Fork.of(HardTexts.class)
                .flags("-Xss256k")
                .agent("sample_rate=1")
                .flags(Jars.agentFlag(Saboteur.class))
                .run()
                .quietly();
        assertThat(outcome.printedLong("seen meanwhile")).isEqualTo(8000);
        for (String table : List.of("long_list", "long_comment", "deep_brackets", "held_up")) {
            Comparison.assertRow(outcome.snapshot(), "from " + table, 1, 1);
        }
        assertThat(outcome.snapshot().info().count("agent_errors")).isZero();
    }

    static final class ManyTexts {
        public static void main(String[] arguments) throws Exception {
            CountDownLatch resume =
                    Boolean.parseBoolean(arguments[0]) ? Saboteur.stallAggregator() : new CountDownLatch(1);
            Connection connection = new StubDriver().connect();
            String columns =
                    IntStream.range(0, 1000).mapToObj(i -> "c" + i).collect(Collectors.joining(", ", " (", ")"));
            String rest = columns + " values (" + ("'" + "x".repeat(1045) + "', ").repeat(999) + "0)";
            long before = Heap.liveBytes();
            for (int i = 0; i < 5000; i++) {
                String sql = "insert into huge" + i + rest;
                if (i % 2 == 0) {
                    connection.createStatement().executeUpdate(sql);
                } else {
                    connection.prepareStatement(sql).executeUpdate();
                }
            }
            System.out.println("after huge texts=" + (Heap.liveBytes() - before));
            for (int i = 0; i < 1_000_000; i++) {
                Queries.plain(connection, "select id from table" + i, 1);
            }
            System.out.println("after many texts=" + (Heap.liveBytes() - before));
            resume.countDown();
        }
    }

    /** Fails unless the heap comes back to where it was. As an agent, it only loads the driver. */
    public static final class Abandons {
        public static void premain(String arguments) throws SQLException {
            Queries.prepared(new StubDriver().connect(), "select id from early", 1);
        }

        public static void main(String[] arguments) throws Exception {
            Queries.prepared(new StubDriver().connect(), "select id from abandoned", 1);
            AgentBean.await().dumpJson();
            long before = Heap.liveBytes();
            for (int i = 0; i < 10_000; i++) {
                Connection connection = new StubDriver().onExecute(sql -> 2).connect();
                for (int statement = 0; statement < 100; statement++) {
                    connection
                            .prepareStatement("select id from abandoned")
                            .executeQuery()
                            .next();
                }
            }
            Wait.until("the heap shrinks", () -> {
                Wait.millis(200);
                return Heap.liveBytes() - before < 2 * MEGABYTE;
            });
        }
    }

    /** The server ends 10,000 sessions; the application finds out, and drops each connection without closing it. */
    static final class Disconnected {
        public static void main(String[] arguments) throws Exception {
            Server server =
                    Server.createTcpServer("-tcpPort", "0", "-tcpDaemon").start();
            String url = "jdbc:h2:tcp://127.0.0.1:" + server.getPort() + "/mem:doomed;TRACE_LEVEL_FILE=0";
            try (Connection admin = DriverManager.getConnection("jdbc:h2:mem:doomed")) {
                AgentBean bean = AgentBean.await();
                // The first of each loads classes and fills caches.
                loseConnection(url, admin);
                Dump.parse(bean.dumpJson());
                long before = Heap.liveBytes();
                for (int i = 1; i < 10_000; i++) {
                    loseConnection(url, admin);
                }
                Wait.until("only the administrator and the server itself are connected", () -> {
                    System.gc();
                    return Dump.parse(bean.dumpJson()).activity().size() == 2;
                });
                // H2 frees a collected connection's state when the next one opens, if the JVM has told it by then.
                long after = Long.MAX_VALUE;
                for (int round = 0; round < 10; round++) {
                    DriverManager.getConnection(url).close();
                    after = Math.min(after, Heap.liveBytes());
                }
                System.out.println("growth=" + (after - before));
            }
        }

        private static void loseConnection(String url, Connection admin) throws SQLException {
            Statement statement = DriverManager.getConnection(url).createStatement();
            try (Statement abort = admin.createStatement()) {
                abort.execute(
                        "select abort_session(session_id) from information_schema.sessions where session_id <> session_id()");
            }
            try {
                statement.execute("select 1 as doomed");
            } catch (SQLException expected) {
                // The test counts these in the snapshot.
            }
        }
    }

    /** After the hard texts, one thread stops inside the normaliser, which shows that no lock is held there. */
    static final class HardTexts {
        public static void main(String[] arguments) throws Exception {
            Connection connection = new StubDriver().connect();
            Queries.plain(connection, "select id from long_list where id in (" + "1, ".repeat(50_000) + "2)", 1);
            Queries.prepared(connection, "select /*" + "* ".repeat(500_000) + "*/ id from long_comment", 1);
            Queries.plain(
                    connection,
                    "select id from deep_brackets where " + "(".repeat(10_000) + "a" + ")".repeat(10_000),
                    1);
            Thread main = Thread.currentThread();
            AtomicBoolean once = new AtomicBoolean();
            Saboteur.before("sql.Normaliser", "normalise", () -> {
                if (Thread.currentThread().equals(main) && !once.getAndSet(true)) {
                    CompletableFuture.runAsync(HardTexts::others).join();
                }
            });
            Queries.plain(connection, "select id from held_up", 1);
        }

        private static void others() {
            try {
                Queries.inParallel(8, () -> {
                    Queries.plain(new StubDriver().connect(), "select 1 as easy", 1000);
                    return null;
                });
            } catch (InterruptedException | ExecutionException e) {
                throw new IllegalStateException(e);
            }
            System.out.println("seen meanwhile="
                    + AgentBean.await().row("easy").orElseThrow().get("calls"));
        }
    }
}
