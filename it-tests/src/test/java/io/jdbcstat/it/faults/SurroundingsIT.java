package io.jdbcstat.it.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.jdbcstat.fixture.AgentBean;
import io.jdbcstat.fixture.Wait;
import io.jdbcstat.fixture.stub.StubDriver;
import io.jdbcstat.it.apps.Comparison;
import io.jdbcstat.it.apps.Jars;
import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Installed;
import io.jdbcstat.it.harness.Outcome;
import io.jdbcstat.it.harness.Running;
import io.jdbcstat.testbed.Programs;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The disk, the clock and the application's interrupts. */
class SurroundingsIT {
    @Test
    @Tag("wide")
    void fullDiskIsReportedOnceAndKeepsTheLastGoodFile() {
        Path prlimit = Installed.program("prlimit");
        Fork fork = Fork.of(OnDemand.class)
                .agent(
                        "sample_rate=1",
                        "save=saved.json",
                        "save_interval=1s",
                        "slow_ms=0",
                        "slow_log=slow.log",
                        "snapshot_dir=snapshots",
                        "snapshot_interval=1s");
        try (Running application = fork.start()) {
            Path saved = application.directory().resolve("saved.json");
            application.send("select id from before_full");
            await().pollInSameThread()
                    .atMost(Duration.ofMinutes(1))
                    .until(() -> Files.exists(saved) && !Dump.read(saved).rows().isEmpty());
            // To the writer, a limit on the size of files is a disk that has filled up. Our few lines of stderr fit.
            Programs.run(
                    application.directory(),
                    List.of(prlimit.toString(), "--pid=" + application.pid(), "--fsize=1500:"));
            application.send("select id from while_full");
            await().pollInSameThread()
                    .atMost(Duration.ofMinutes(1))
                    .until(() -> application.stderr().lines().count() >= 3);
            Comparison.assertRow(Dump.read(saved), "from before_full", 50, 50);
            application.send("select id from while_full");
            Programs.run(
                    application.directory(),
                    List.of(prlimit.toString(), "--pid=" + application.pid(), "--fsize=unlimited:"));
            Outcome outcome = application.finish().successfully();
            assertThat(outcome.stderr().lines())
                    .hasSize(3)
                    .allMatch(line -> line.matches(
                            "\\[jdbcstat] (save|slow_log|snapshot_dir)=.*: cannot write \\(File too large\\).*"));
            Comparison.assertRow(Dump.read(saved), "from while_full", 100, 100);
            assertThat(outcome.directory()).isDirectoryNotContaining("glob:**.tmp*");
        }
    }

    @Test
    void interruptsNeitherStopOurThreadsNorAreSwallowed() {
        Outcome outcome = Fork.of(Interrupts.class)
                .agent("sample_rate=1", "slow_log=slow.log", "slow_ms=0", "save=saved.json")
                .run()
                .quietly();
        assertThat(outcome.printed("still interrupted")).isEqualTo("true");
        assertThat(outcome.printed("alive")).isEqualTo("true");
        Comparison.assertRow(outcome.snapshot(), "from interrupted", 2000, 2000);
        Comparison.assertRow(outcome.snapshot("saved"), "from interrupted", 2000, 2000);
        assertThat(outcome.snapshot().info().count("agent_errors")).isZero();
    }

    @Test
    void wallClockJumpsChangeNoDuration() {
        Outcome outcome = Fork.of(ClockJumps.class)
                .agent("sample_rate=1")
                .flags(Jars.agentFlag(Saboteur.class))
                .run()
                .quietly();
        assertThat(Instant.parse(outcome.snapshot("ahead").info().text("taken_at")))
                .isAfter(Instant.now().plus(Duration.ofDays(300)));
        assertThat(Instant.parse(outcome.snapshot("behind").info().text("taken_at")))
                .isBefore(Instant.now().minus(Duration.ofDays(300)));
        double limit = Duration.ofMinutes(3).toMillis();
        for (Dump dump : List.of(outcome.snapshot("ahead"), outcome.snapshot("behind"), outcome.snapshot())) {
            assertThat(dump.info().number("observed_ms")).isBetween(0.0, limit);
            assertThat(dump.row("from jumping").number("max_exec_time")).isBetween(0.0, limit);
            assertThat(dump.row("from jumping").number("min_exec_time")).isNotNegative();
            assertThat(dump.root().list("windows"))
                    .isNotEmpty()
                    .allSatisfy(
                            window -> assertThat(window.number("observed_ms")).isBetween(0.0, limit));
            assertThat(dump.activity())
                    .isNotEmpty()
                    .allSatisfy(entry -> assertThat(entry.number("age")).isBetween(0.0, limit));
            assertThat(dump.info().count("agent_errors")).isZero();
        }
        Comparison.assertRow(outcome.snapshot(), "from jumping", 30, 30);
    }

    /** Runs each line of its input 50 times. */
    static final class OnDemand {
        public static void main(String[] arguments) throws Exception {
            Connection connection = new StubDriver().connect();
            BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
            for (String sql = input.readLine(); sql != null; sql = input.readLine()) {
                Queries.plain(connection, sql, 50);
            }
        }
    }

    /** Interrupted from its very first JDBC call, in which our classes load, it also interrupts every thread of ours. */
    static final class Interrupts {
        public static void main(String[] arguments) throws Exception {
            Thread.currentThread().interrupt();
            Connection connection = new StubDriver().connect();
            Queries.plain(connection, "select id from interrupted", 1000);
            System.out.println("still interrupted=" + Thread.interrupted());
            AgentBean bean = AgentBean.await();
            List<Thread> ours = Thread.getAllStackTraces().keySet().stream()
                    .filter(thread -> thread.getName().startsWith("jdbcstat-"))
                    .toList();
            for (int round = 0; round < 100; round++) {
                ours.forEach(Thread::interrupt);
                Queries.prepared(connection, "select id from interrupted", 10);
                bean.get("Info");
            }
            Wait.until("our threads sleep again", () -> ours.stream().noneMatch(Thread::isInterrupted));
            System.out.println("alive=" + (ours.size() >= 4 && ours.stream().allMatch(Thread::isAlive)));
        }
    }

    /** The clock jumps by a year inside an execution: forwards, backwards, and to the truth again. */
    static final class ClockJumps {
        private static Connection connection;
        private static Duration offset;

        public static void main(String[] arguments) throws Exception {
            AgentBean bean = AgentBean.await();
            connection = new StubDriver()
                    .onExecute(sql -> {
                        Saboteur.shiftWallClock(offset);
                        return 1;
                    })
                    .connect();
            jump(365, "ahead", bean);
            jump(-365, "behind", bean);
            jump(0, "right", bean);
        }

        private static void jump(int days, String name, AgentBean bean) throws SQLException {
            offset = Duration.ofDays(days);
            Queries.plain(connection, "select id from jumping", 10);
            // Lets the aggregator close the minute.
            Wait.millis(100);
            bean.saveSnapshot(name);
        }
    }
}
