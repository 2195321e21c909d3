package io.jdbcstat.it.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.zaxxer.hikari.HikariDataSource;
import io.jdbcstat.fixture.AgentBean;
import io.jdbcstat.fixture.stub.StubDriver;
import io.jdbcstat.it.apps.Heap;
import io.jdbcstat.it.apps.PooledLedger;
import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Outcome;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Ten minutes, unless {@code -Dsoak.seconds} says otherwise. */
@Tag("wide")
class SoakIT {
    private static final int READINGS = 30;

    /** For the last 15 minutes' windows, which are still filling up, and for whatever is queued at a reading. */
    private static final long SLACK_BYTES = 3 << 20;

    @Test
    void heapStaysFlatUnderChurnOfThreadsConnectionsAndTexts() {
        long seconds = Long.getLong("soak.seconds", 600);
        Outcome outcome = Fork.of(Churn.class, seconds)
                .libraries("h2", "HikariCP")
                .flags(Heap.flags())
                .flags("-Xmx128m")
                .agent("max=1000", "save=saved.json", "slow_log=slow.log", "slow_ms=5")
                .timeout(Duration.ofSeconds(seconds).plusMinutes(3))
                .run()
                .quietly();
        System.out.print(outcome.stdout());
        List<Long> heap = outcome.stdout()
                .lines()
                .filter(line -> line.startsWith("heap="))
                .map(line -> Long.parseLong(line.substring("heap=".length())))
                .toList();
        assertThat(median(heap.subList(READINGS * 4 / 5, READINGS)))
                .isLessThan(median(heap.subList(READINGS / 5, READINGS * 2 / 5)) + SLACK_BYTES);
        Dump dump = outcome.snapshot();
        assertThat(dump.totalCalls() + dump.info().count("dropped"))
                .isCloseTo(outcome.printedLong("executed"), withinPercentage(1));
        assertThat(dump.info().count("agent_errors")).isZero();
    }

    private static long median(List<Long> values) {
        return values.stream().sorted().toList().get(values.size() / 2);
    }

    static final class Churn {
        private static final AtomicLong EXECUTED = new AtomicLong();
        private static final AtomicLong TEXTS = new AtomicLong();

        public static void main(String[] arguments) throws Exception {
            long period = TimeUnit.SECONDS.toNanos(Long.parseLong(arguments[0])) / READINGS;
            AgentBean bean = AgentBean.await();
            long threads = 0;
            try (Connection keepsDatabase = DriverManager.getConnection("jdbc:h2:mem:soak")) {
                for (int reading = 0; reading < READINGS && !keepsDatabase.isClosed(); reading++) {
                    long end = System.nanoTime() + period;
                    do {
                        try (HikariDataSource pool = PooledLedger.pool("jdbc:h2:mem:soak", 2)) {
                            Queries.inParallel(4, () -> work(pool));
                        }
                        threads += 4;
                    } while (System.nanoTime() - end < 0);
                    bean.dumpJson();
                    System.out.println("heap=" + Heap.liveBytes());
                }
            }
            System.out.println("executed=" + EXECUTED + "\nthreads=" + threads + "\ntexts=" + TEXTS);
        }

        private static Object work(HikariDataSource pool) throws SQLException {
            try (Connection connection = pool.getConnection()) {
                connection.setAutoCommit(false);
                Queries.prepared(connection, "select 1", 20);
                connection.commit();
            }
            // Never closed, and to a database of a new name.
            Connection stub = new StubDriver().connect(StubDriver.URL + TEXTS.get(), new Properties());
            for (int i = 0; i < 20; i++) {
                Queries.plain(stub, "select id from table" + TEXTS.incrementAndGet(), 1);
            }
            Queries.prepared(new StubDriver().connect(), "select id from hot", 2000);
            EXECUTED.addAndGet(2040);
            return null;
        }
    }
}
