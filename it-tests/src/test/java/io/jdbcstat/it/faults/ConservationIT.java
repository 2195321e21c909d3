package io.jdbcstat.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.fixture.AgentBean;
import io.jdbcstat.fixture.Wait;
import io.jdbcstat.fixture.stub.StubDriver;
import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Jdk;
import io.jdbcstat.it.harness.OnEachJdk;
import io.jdbcstat.it.harness.Outcome;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Nothing is counted twice or lost unseen, while producers race with everything that a reader can do. */
class ConservationIT {
    @Test
    void countsSurviveRaces() {
        assertConserved(Jdk.current(), 1);
    }

    @Tag("wide")
    @OnEachJdk
    void countsSurviveLongerRaces(Jdk jdk) {
        assertConserved(jdk, 6);
    }

    private static void assertConserved(Jdk jdk, int seconds) {
        Outcome outcome = Fork.of(Race.class, seconds)
                .libraries("jackson-databind")
                .on(jdk)
                .agent("sample_rate=1", "max=100")
                .run()
                .quietly();
        Dump dump = outcome.snapshot();
        assertThat(dump.totalCalls() + dump.info().count("dropped")).isEqualTo(outcome.printedLong("executed"));
        assertThat(dump.info().count("dealloc")).isPositive();
        assertThat(dump.info().count("agent_errors")).isZero();
    }

    /** Each read must lie between what had surely and what had possibly run since the last reset. */
    static final class Race {
        private static final AtomicLong STARTED = new AtomicLong();
        private static final AtomicLong ENDED = new AtomicLong();
        private static final AgentBean BEAN = AgentBean.await();
        private static volatile boolean racing;

        public static void main(String[] arguments) throws Exception {
            int seconds = Integer.parseInt(arguments[0]);
            race(seconds, true);
            BEAN.invoke("reset");
            STARTED.set(0);
            ENDED.set(0);
            race(seconds, false);
            System.out.println("executed=" + ENDED);
        }

        private static void race(int seconds, boolean withResets) throws Exception {
            racing = true;
            FutureTask<?> producers = Queries.inBackground(() -> {
                Queries.inParallel(4, Race::produce);
                return null;
            });
            Wait.until("the producers run", () -> ENDED.get() > 1000);
            Random random = new Random(seconds);
            long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds);
            long endedBeforeReset = 0;
            long startedByReset = 0;
            for (int round = 0; round < 3 || System.nanoTime() - end < 0; round++) {
                if (withResets && random.nextBoolean()) {
                    endedBeforeReset = ENDED.get();
                    BEAN.invoke("reset");
                    startedByReset = STARTED.get();
                }
                // Both count every execution, by different means.
                BEAN.set("SampleRate", random.nextBoolean() ? "1" : "auto");
                BEAN.invoke("resetMinMax");
                long least = ENDED.get() - startedByReset;
                String json = BEAN.dumpJson();
                long most = STARTED.get() - endedBeforeReset;
                Dump dump = Dump.parse(json);
                long counted = dump.totalCalls() + dump.info().count("dropped");
                if (counted < least || counted > most) {
                    throw new AssertionError("round " + round + ": " + counted + " is not in " + least + ".." + most);
                }
            }
            racing = false;
            producers.get();
        }

        private static Object produce() throws SQLException {
            Connection connection = new StubDriver().connect();
            ThreadLocalRandom random = ThreadLocalRandom.current();
            while (racing) {
                STARTED.addAndGet(21);
                Queries.prepared(connection, "select id from hot" + random.nextInt(3), 20);
                Queries.plain(connection, "select id from cold" + random.nextInt(1000), 1);
                ENDED.addAndGet(21);
                // Pauses let the queues empty as well as overflow.
                if (random.nextInt(100) == 0) {
                    LockSupport.parkNanos(2_000_000);
                }
            }
            return null;
        }
    }
}
