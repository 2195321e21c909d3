package io.jdbcstat.it.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.jdbcstat.fixture.AgentBean;
import io.jdbcstat.fixture.Wait;
import io.jdbcstat.fixture.stub.StubDriver;
import io.jdbcstat.it.apps.Comparison;
import io.jdbcstat.it.apps.Jars;
import io.jdbcstat.it.apps.Ledger;
import io.jdbcstat.it.apps.PooledLedger;
import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Jdk;
import io.jdbcstat.it.harness.Outcome;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import javax.management.JMRuntimeException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** An error thrown anywhere in the agent is counted, and goes no further. */
class StageFaultsIT {
    private static final String SECRET = "hunter2";

    @Test
    void faultsOnTheWayToTheTableAreCountedAndPass() {
        assertHarmless(
                "record.probe.(Executions|Fetches|Prepares|Batches|connection.(Connections|Borrows))|sql.Normaliser"
                        + "|event.queue.ParcelQueues|aggregate.(Intake|SnapshotAssembly|table.BoundedTable)"
                        + "|stats.format.SnapshotWriter",
                12);
    }

    @Test
    @Tag("wide")
    void soAreFaultsInEveryOtherClass() {
        // JdbcProbe holds the handlers themselves.
        assertHarmless("(?!record.probe.JdbcProbe)(record.probe|sql|url|event|stack|aggregate|stats)\\..*", 50);
    }

    private static void assertHarmless(String classes, int atLeast) {
        Outcome outcome = Fork.of(EachStage.class, classes)
                .libraries("h2", "HikariCP")
                .agent("sample_rate=1")
                .flags(Jars.agentFlag(Saboteur.class), "-XX:TieredStopAtLevel=1")
                .run()
                .successfully();
        List<String> runs = outcome.stdout()
                .lines()
                .filter(line -> line.startsWith("ledger="))
                .toList();
        assertThat(runs).containsOnly(runs.get(0));
        assertThat(outcome.stdout().lines().filter(line -> line.startsWith("counted ")))
                .hasSizeGreaterThanOrEqualTo(atLeast);
        Dump dump = outcome.snapshot();
        Comparison.assertRow(dump, "insert into ledger", 21, 20);
        Comparison.assertRow(dump, "select amount", 10, 55);
        assertThat(dump.info().count("agent_errors")).isGreaterThanOrEqualTo(atLeast);
        long minutes = 1 + outcome.printedLong("seconds") / 60;
        assertThat(outcome.stderr().lines())
                .isNotEmpty()
                .hasSizeLessThanOrEqualTo((int) (5 * minutes))
                .allMatch(line -> line.startsWith("[jdbcstat] internal error in ") && !line.contains(SECRET));
    }

    @Test
    void driverThatCannotBeInstrumentedWorksAndIsReported() {
        Outcome outcome = Fork.of(BrokenWeaver.class)
                .libraries("h2")
                .agent("sample_rate=1")
                .flags(Jars.agentFlag(Saboteur.class))
                .run()
                .successfully();
        assertThat(outcome.printed("ledger")).contains("23505");
        assertThat(outcome.stderr()).startsWith("[jdbcstat] internal error in instrument: java.lang.AssertionError");
        assertThat(outcome.snapshot().info().list("drivers"))
                .isNotEmpty()
                .allMatch(driver -> driver.text("reason").startsWith("failed: "));
        assertThat(outcome.snapshot().info().count("agent_errors")).isPositive();
    }

    @Test
    void faultAtExitKeepsTheExitStatus() {
        Outcome outcome = Fork.of(BrokenExit.class)
                .agent()
                .flags(Jars.agentFlag(Saboteur.class))
                .run();
        assertThat(outcome.exitCode()).isEqualTo(7);
        assertThat(outcome.stderr()).hasLineCount(1).startsWith("[jdbcstat] internal error in dump_on_exit");
    }

    @Test
    void faultAtStartCostsOneLine() {
        // The security manager, which denies the agent nearly everything, is gone from JDK 24.
        assumeTrue(Jdk.current().version() < 24);
        Outcome outcome = Fork.of(OnStub.class)
                .flags("-Djava.security.manager")
                .agent()
                .run()
                .successfully();
        assertThat(outcome.printed("ledger")).isNotEmpty();
        assertThat(outcome.stderr().lines().filter(line -> !line.startsWith("WARNING:")))
                .singleElement()
                .asString()
                .startsWith("[jdbcstat] could not start");
    }

    static final class Fault {
        @SuppressWarnings("DoNotCallSuggester") // it is called in order to throw
        static void raise() {
            throw new AssertionError(SECRET);
        }
    }

    /** For each matching class in turn: every third call into it throws, a few times. At the end, one clean run. */
    static final class EachStage {
        private static final int MAX_FAULTS = 6;

        public static void main(String[] arguments) throws Exception {
            long start = System.nanoTime();
            AgentBean bean = AgentBean.await();
            work(bean);
            List<String> types = Saboteur.agentClasses()
                    .map(type -> type.getName().substring("io.jdbcstat.".length()))
                    .filter(type -> type.matches(arguments[0]))
                    .sorted()
                    .toList();
            for (String type : types) {
                long errors = Saboteur.agentErrors();
                AtomicInteger calls = new AtomicInteger();
                Saboteur.tryBefore(type, ".*", () -> {
                    int call = calls.getAndIncrement();
                    if (call % 3 == 0 && call < 3 * MAX_FAULTS) {
                        Fault.raise();
                    }
                });
                work(bean);
                Saboteur.disarm();
                if (calls.get() > 0) {
                    Wait.until("the fault in " + type + " is counted", () -> Saboteur.agentErrors() > errors);
                    System.out.println("counted " + type);
                }
            }
            bean.invoke("reset");
            work(bean);
            System.out.println("seconds=" + TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start));
        }

        private static void work(AgentBean bean) throws SQLException {
            PooledLedger.main(new String[] {"jdbc:h2:mem:ledger"});
            try {
                bean.dumpJson();
            } catch (JMRuntimeException refused) {
                System.out.println("refused " + refused.getMessage());
            }
        }
    }

    static final class BrokenWeaver {
        public static void main(String[] arguments) throws SQLException {
            Saboteur.before("record.instrument.Weaver", "weave", Fault::raise);
            Ledger.main(new String[] {"jdbc:h2:mem:ledger"});
        }
    }

    static final class BrokenExit {
        public static void main(String[] arguments) {
            Saboteur.before("publish.file.WholeFile", "write", Fault::raise);
            System.exit(7);
        }
    }

    static final class OnStub {
        public static void main(String[] arguments) throws SQLException {
            Ledger.run(new StubDriver().connect());
        }
    }
}
