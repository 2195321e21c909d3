package io.jdbcstat.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.fixture.AgentBean;
import io.jdbcstat.fixture.stub.StubDriver;
import io.jdbcstat.it.apps.Comparison;
import io.jdbcstat.it.apps.Jars;
import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Outcome;
import java.sql.Connection;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import javax.management.JMRuntimeException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The application never waits for the aggregator, whatever becomes of it. */
class AggregatorFaultsIT {
    @ParameterizedTest
    @ValueSource(strings = {"auto", "1"})
    void stallCostsSamplesAndNoSums(String rate) {
        Outcome outcome = sabotaged(Stall.class, "sample_rate=" + rate, 0).quietly();
        Dump dump = outcome.snapshot();
        assertThat(dump.row("from hot").calls()).isEqualTo(outcome.printedLong("hot"));
        assertThat(dump.row("from hot").count("rows")).isEqualTo(outcome.printedLong("hot"));
        assertThat(dump.row("from hot").is("exact")).isFalse();
        assertThat(dump.row("from rare").calls()).isEqualTo(100);
        assertThat(dump.info().count("dropped")).isZero();
    }

    @Test
    @Tag("wide")
    void readOfAStalledAggregatorTimesOutWithAReason() {
        Outcome outcome = sabotaged(ReadWhileStalled.class, "sample_rate=1", 0).quietly();
        assertThat(outcome.printed("refusal"))
                .contains("aggregator did not answer within 10 s", "its thread is waiting");
        Comparison.assertRow(outcome.snapshot(), "from meanwhile", 10, 10);
    }

    @Test
    void killedAggregatorDisturbsNobodyAndIsReplaced() {
        Outcome outcome = sabotaged(Kill.class, "sample_rate=1", 0).successfully();
        assertThat(outcome.stdout()).doesNotContain("uncaught");
        assertThat(outcome.stderr()).hasLineCount(1).startsWith("[jdbcstat] internal error in aggregator");
        Comparison.assertRow(outcome.snapshot(), "from survivor", 20, 20);
    }

    private static Outcome sabotaged(Class<?> main, String rate, int millis) {
        return Fork.of(main, millis)
                .agent(rate)
                .flags(Jars.agentFlag(Saboteur.class))
                .run();
    }

    /** Four threads overfill the queues, for at least the given time; then a rare statement runs. */
    static final class Stall {
        public static void main(String[] arguments) throws Exception {
            CountDownLatch resume = Saboteur.stallAggregator();
            long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(Long.parseLong(arguments[0]));
            AtomicLong hot = new AtomicLong();
            Queries.inParallel(4, () -> {
                do {
                    Queries.prepared(new StubDriver().connect(), "select id from hot", 100_000);
                    hot.addAndGet(100_000);
                } while (System.nanoTime() - end < 0);
                return null;
            });
            Queries.plain(new StubDriver().connect(), "select id from rare", 100);
            resume.countDown();
            System.out.println("hot=" + hot);
        }
    }

    static final class ReadWhileStalled {
        public static void main(String[] arguments) throws Exception {
            AgentBean bean = AgentBean.await();
            CountDownLatch resume = Saboteur.stallAggregator();
            Connection connection = new StubDriver().connect();
            Queries.plain(connection, "select id from meanwhile", 10);
            try {
                bean.invoke("reset");
            } catch (JMRuntimeException refusal) {
                System.out.println("refusal=" + refusal.getMessage());
            }
            // Switching off needs no aggregator, and the reset that failed must not happen later.
            bean.set("SampleRate", "0");
            bean.set("SampleRate", "1");
            resume.countDown();
        }
    }

    /** The aggregator throws, and so does its handler, as when {@code Thread.stop} strikes twice. */
    static final class Kill {
        public static void main(String[] arguments) throws Exception {
            Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> System.out.println("uncaught " + failure));
            Connection connection = new StubDriver().connect();
            Queries.plain(connection, "select id from survivor", 10);
            Thread victim = Saboteur.agentThreads().stream()
                    .filter(thread -> thread.getName().endsWith("aggregator"))
                    .findFirst()
                    .orElseThrow();
            Runnable kill = () -> {
                if (Thread.currentThread().equals(victim)) {
                    StageFaultsIT.Fault.raise();
                }
            };
            Saboteur.before("common.log.Log", "error", kill);
            Saboteur.before("aggregate.Aggregator", "doWork", kill);
            victim.join();
            Queries.plain(connection, "select id from survivor", 10);
        }
    }
}
