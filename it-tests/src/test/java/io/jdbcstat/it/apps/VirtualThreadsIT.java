package io.jdbcstat.it.apps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.zaxxer.hikari.HikariDataSource;
import io.jdbcstat.fixture.AgentBean;
import io.jdbcstat.fixture.Wait;
import io.jdbcstat.fixture.stub.StubDriver;
import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Entry;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Jdk;
import io.jdbcstat.it.harness.Outcome;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class VirtualThreadsIT {
    private static final int THREADS = 1_000_000;

    @Test
    @Tag("wide")
    void aMillionThreadsAreSampledFairlyAndNeverPinned() {
        Outcome outcome = million("sample_rate=0.01");
        Entry row = outcome.snapshot().row("from short_lived");
        // Five standard deviations.
        assertThat(row.count("samples")).isCloseTo(THREADS / 100, within(500L));
        assertThat(row.calls()).isCloseTo(THREADS, withinPercentage(5));
    }

    @Test
    @Tag("wide")
    void aMillionThreadsAreCountedInFullAtRateOne() {
        Dump dump = million("sample_rate=1").snapshot();
        assertThat(dump.totalCalls() + dump.info().count("dropped")).isEqualTo(THREADS);
    }

    @Test
    void aThreadKeepsNoBuffer() {
        Outcome outcome = Fork.of(Parked.class)
                .on(Jdk.atLeast(21))
                .flags(Heap.flags())
                // A parked thread's stack is on the heap, and compiled frames are smaller.
                .flags("-Xint")
                .agent("sample_rate=1")
                .run()
                .quietly();
        // A normaliser's buffers are 4 kB. Most of this is the tasks' open requests, which have a bound.
        assertThat(outcome.printedLong("bytes")).isBetween(1L, 2048L);
        assertThat(outcome.snapshot().totalCalls()).isEqualTo(2L * Parked.THREADS + 2);
    }

    private static Outcome million(String rate) {
        Outcome outcome = Fork.of(ShortLived.class, THREADS)
                .libraries("HikariCP")
                .on(Jdk.atLeast(21))
                .flags("-Xmx256m", "-Xmn16m", "-Djdk.virtualThreadScheduler.parallelism=2")
                .agent(rate)
                .run()
                .quietly();
        assertThat(outcome.printedLong("rows")).isEqualTo(THREADS);
        assertThat(outcome.stdout()).as("a deliberate pin is seen").contains("PinsItself");
        // Our wrapper is under every task, also where the application pins itself.
        assertThat(outcome.stdout()
                        .replaceAll("ThreadPerTaskExecutor\\$\\w+, jdbcstat/[\\w.]+OwnThreadTask", "")
                        .lines())
                .noneMatch(pin -> pin.contains("jdbcstat/"));
        assertThat(outcome.snapshot().info().count("agent_errors")).isZero();
        return outcome;
    }

    /** By reflection, since this compiles for Java 17. */
    static final class Virtual {
        static ExecutorService executor() throws ReflectiveOperationException {
            return (ExecutorService)
                    Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
        }
    }

    /** Parking in a class's initialiser pins on every JDK. */
    static final class PinsItself {
        static {
            LockSupport.parkNanos(1_000_000);
        }
    }

    /** Prints the stack of each pinning, with the loader of each frame. */
    static final class ShortLived {
        public static void main(String[] arguments) throws Exception {
            new StubDriver().register();
            Path events = Path.of("pinned.jfr");
            try (Recording recording = new Recording();
                    HikariDataSource pool = PooledLedger.pool(StubDriver.URL, 10)) {
                pool.getConnection().close();
                Wait.until("the agent has settled", LateSetUpIT.Late::beanExists);
                recording
                        .enable("jdk.VirtualThreadPinned")
                        .withThreshold(Duration.ZERO)
                        .withStackTrace();
                recording.start();
                System.out.println("rows=" + run(pool, Integer.parseInt(arguments[0])));
                recording.dump(events);
            }
            for (RecordedEvent event : RecordingFile.readAllEvents(events)) {
                System.out.println(event.getStackTrace().getFrames().stream()
                        .map(frame -> frame.getMethod().getType())
                        .map(type -> (type.getClassLoader() == null
                                        ? ""
                                        : type.getClassLoader().getName()) + "/" + type.getName())
                        .toList());
            }
        }

        private static long run(HikariDataSource pool, int threads) throws Exception {
            ExecutorService executor = Virtual.executor();
            executor.submit(PinsItself::new).get();
            Semaphore alive = new Semaphore(1000);
            AtomicLong rows = new AtomicLong();
            for (int i = 0; i < threads; i++) {
                alive.acquire();
                executor.execute(() -> {
                    try (Connection connection = pool.getConnection();
                            PreparedStatement statement = connection.prepareStatement("select id from short_lived");
                            ResultSet result = statement.executeQuery()) {
                        rows.addAndGet(result.next() ? 1 : 0);
                    } catch (SQLException e) {
                        throw new IllegalStateException(e);
                    } finally {
                        alive.release();
                    }
                });
            }
            alive.acquire(1000);
            return rows.get();
        }
    }

    /** Prints what a parked thread holds after a plain and a prepared statement, beyond one that ran neither. */
    static final class Parked {
        static final int THREADS = 10_000;

        public static void main(String[] arguments) throws Exception {
            Connection connection = new StubDriver().connect();
            Callable<?> queries = () -> connection
                            .createStatement()
                            .executeQuery("select a from plain where b in (1, 2)")
                            .next()
                    && connection
                            .prepareStatement("select a from prepared")
                            .executeQuery()
                            .next();
            queries.call();
            AgentBean bean = AgentBean.await();
            long idle = heapWhileParked(() -> null, bean);
            System.out.println("bytes=" + (heapWhileParked(queries, bean) - idle) / THREADS);
        }

        private static long heapWhileParked(Callable<?> work, AgentBean bean) throws Exception {
            ExecutorService executor = Virtual.executor();
            CountDownLatch parked = new CountDownLatch(THREADS);
            CountDownLatch release = new CountDownLatch(1);
            List<Future<?>> threads = new ArrayList<>();
            for (int i = 0; i < THREADS; i++) {
                threads.add(executor.submit(() -> {
                    work.call();
                    parked.countDown();
                    release.await();
                    return null;
                }));
            }
            parked.await();
            // A read empties the queues.
            bean.dumpJson();
            long bytes = Heap.liveBytes();
            release.countDown();
            for (Future<?> thread : threads) {
                thread.get();
            }
            return bytes;
        }
    }
}
