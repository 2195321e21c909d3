package io.jdbcstat.it.apps;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.tools.attach.VirtualMachine;
import com.zaxxer.hikari.HikariDataSource;
import io.jdbcstat.it.cli.Cli;
import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Installed;
import io.jdbcstat.it.harness.Jdk;
import io.jdbcstat.it.harness.OnEachJdk;
import io.jdbcstat.it.harness.OnEachOldJava;
import io.jdbcstat.it.harness.Outcome;
import io.jdbcstat.it.harness.Running;
import io.jdbcstat.testbed.Project;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AttachIT {
    @Tag("wide")
    @OnEachOldJava
    void oldJavasAreAlike(Jdk jdk) throws Exception {
        loadedClassesAndPooledConnectionsAreCounted(jdk);
    }

    @OnEachJdk
    void loadedClassesAndPooledConnectionsAreCounted(Jdk jdk) throws Exception {
        Fork fork = Fork.of(Pooled.class).libraries("h2", "HikariCP").on(jdk);
        String without = fork.run().quietly().stdout();
        try (Running application = fork.start()) {
            application.awaitLine("ready");
            if (jdk.isOld()) {
                new Cli(jdk)
                        .fork("attach", application.pid(), "sample_rate=1,dump_on_exit=exit.json")
                        .in(application.directory())
                        .run()
                        .quietly();
            } else {
                attach(application, "sample_rate=1,dump_on_exit=exit.json");
                attach(application, "");
            }
            Outcome outcome = application.finish().successfully();
            assertThat(outcome.stdout()).isEqualTo(without);
            assertThat(outcome.stderr().lines())
                    .allMatch(line -> jdk.version() >= 21 && line.matches("WARNING: .*(agent|serviceability tool).*"));
            Dump dump = outcome.snapshot();
            Comparison.assertLedger(dump, 1);
            Comparison.assertRow(dump, "<unknown>", 7, 21);
            assertThat(dump.totalCalls()).isEqualTo(34 + 7);
            assertThat(dump.row("insert into ledger").text("db")).isEqualTo("h2:mem:ledger");
            assertThat(dump.info().list("drivers"))
                    .anyMatch(driver -> driver.text("reason").contains("after it was loaded"));
        }
    }

    @Tag("wide")
    @ParameterizedTest
    @ValueSource(strings = {"postgresql", "mariadb-java-client"})
    void busyApplicationNoticesNothing(String driver) throws Exception {
        String url = (driver.equals("postgresql") ? Installed.postgres() : Installed.mariadb()).url();
        try (Running application =
                Fork.of(Busy.class, url).libraries(driver, "HikariCP").start()) {
            application.awaitLine("ready");
            attach(application, "sample_rate=1,dump_on_exit=exit.json");
            Dump dump = application.finish().quietly().snapshot();
            Comparison.assertLedger(dump, 1);
            Comparison.assertRow(dump, "as after_attach", 4 * 100, 4 * 100);
            assertThat(dump.row("as after_attach").text("db")).contains("127.0.0.1");
        }
    }

    static void attach(Running application, String settings) throws Exception {
        VirtualMachine machine = VirtualMachine.attach(Long.toString(application.pid()));
        try {
            machine.loadAgent(Project.agentJar().toString(), settings);
        } finally {
            machine.detach();
        }
    }

    /** Goes on when its input ends. */
    static final class Pooled {
        public static void main(String[] arguments) throws Exception {
            try (HikariDataSource pool = PooledLedger.pool("jdbc:h2:mem:ledger", 2);
                    Connection held = pool.getConnection();
                    PreparedStatement early = held.prepareStatement("select x from system_range(1, 3)")) {
                PooledLedger.run(pool);
                ResultSet halfRead = early.executeQuery();
                System.out.println(halfRead.next() + "\nready");
                System.in.readAllBytes();
                System.out.println(halfRead.next());
                PooledLedger.run(pool);
                for (int i = 0; i < 7; i++) {
                    try (ResultSet rows = early.executeQuery()) {
                        while (rows.next()) {
                            System.out.print(rows.getInt(1));
                        }
                    }
                }
            }
        }
    }

    /** Four threads check every answer until the input ends. */
    static final class Busy {
        private static volatile boolean attached;

        public static void main(String[] arguments) throws Exception {
            ExecutorService threads = Executors.newCachedThreadPool();
            try (HikariDataSource pool = PooledLedger.pool(arguments[0], 4)) {
                CountDownLatch running = new CountDownLatch(4);
                List<Future<?>> clients = new ArrayList<>();
                for (int i = 0; i < 4; i++) {
                    clients.add(threads.submit(() -> {
                        do {
                            echo(pool, "select ? as before_attach");
                            running.countDown();
                        } while (!attached);
                        for (int call = 0; call < 100; call++) {
                            echo(pool, "select ? as after_attach");
                        }
                        return null;
                    }));
                }
                running.await();
                System.out.println("ready");
                System.in.readAllBytes();
                attached = true;
                for (Future<?> client : clients) {
                    client.get();
                }
                PooledLedger.run(pool);
            } finally {
                threads.shutdown();
            }
        }

        private static void echo(HikariDataSource pool, String sql) throws SQLException {
            int value = ThreadLocalRandom.current().nextInt();
            try (Connection connection = pool.getConnection();
                    PreparedStatement statement = connection.prepareStatement(sql)) {
                statement.setInt(1, value);
                ResultSet rows = statement.executeQuery();
                if (!rows.next() || rows.getInt(1) != value) {
                    throw new AssertionError("wrong answer");
                }
            }
        }
    }
}
