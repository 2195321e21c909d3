package io.jdbcstat.it.pipeline;

import static io.jdbcstat.it.pipeline.Work.execute;
import static io.jdbcstat.it.pipeline.Work.prepared;
import static io.jdbcstat.it.pipeline.Work.query;
import static io.jdbcstat.it.pipeline.Work.repeat;
import static io.jdbcstat.it.pipeline.Work.spin;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.jdbcstat.fixture.stub.StubDriver;
import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Entry;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Installed;
import io.jdbcstat.it.harness.Jdk;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

class ClientCpuIT {
    private static final int CALLS = 10;
    private static final int EACH_MS = 30;

    @Test
    void computingInTheDriverIsToldFromWaitingForTheServer() {
        Dump dump = Fork.of(BurnsAndSleeps.class, Installed.postgres().url())
                .libraries("h2", "postgresql")
                .agent()
                .run()
                .quietly()
                .snapshot();
        Entry burning = dump.row("select burn");
        Entry sleeping = dump.row("select pg_sleep");

        assertThat(burning.number("total_cpu_time")).isCloseTo(CALLS * EACH_MS, withinPercentage(50));
        assertThat(sleeping.number("total_exec_time")).isGreaterThan(CALLS * EACH_MS);
        assertThat(sleeping.number("total_cpu_time")).isLessThan(CALLS * EACH_MS * 0.2);
    }

    @Test
    void onAVirtualThreadItIsUnknownAndNotZero() {
        Dump dump = Fork.of(OnAVirtualThread.class)
                .on(Jdk.atLeast(21))
                .agent()
                .run()
                .quietly()
                .snapshot();

        assertThat(dump.row("from virtual").calls()).isEqualTo(CALLS);
        assertThat(dump.row("from virtual").isNull("total_cpu_time")).isTrue();
    }

    public static final class BurnsAndSleeps {
        public static void main(String[] arguments) throws SQLException {
            try (Connection h2 = DriverManager.getConnection("jdbc:h2:mem:");
                    Connection postgres = DriverManager.getConnection(arguments[0])) {
                execute(h2, "create alias burn for '" + BurnsAndSleeps.class.getName() + ".burn'");
                // Loading the drivers' classes takes CPU too.
                prepared(h2, "select ?, burn(0)", 0);
                prepared(postgres, "select ?, pg_sleep(0)", 0);
                repeat(CALLS, () -> prepared(h2, "select burn(?)", EACH_MS));
                repeat(CALLS, () -> prepared(postgres, "select pg_sleep(?)", EACH_MS / 1000.0));
            }
        }

        public static int burn(int millis) {
            ThreadMXBean threads = ManagementFactory.getThreadMXBean();
            long end = threads.getCurrentThreadCpuTime() + millis * 1_000_000L;
            while (threads.getCurrentThreadCpuTime() < end) {
                spin(100_000);
            }
            return millis;
        }
    }

    static final class OnAVirtualThread {
        public static void main(String[] arguments) throws Exception {
            Connection connection = new StubDriver().connect();
            FutureTask<?> task = new FutureTask<>(() -> {
                repeat(CALLS, () -> query(connection, "select n from virtual"));
                return null;
            });
            Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, task);
            task.get();
        }
    }
}
