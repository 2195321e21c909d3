package io.jdbcstat.it.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.jdbcstat.it.cli.Cli;
import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Entry;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Installed;
import io.jdbcstat.it.harness.Running;
import io.jdbcstat.testbed.Database;
import io.jdbcstat.testbed.Ports;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real locks and a real pool on PostgreSQL, read as a user would after the trouble is over. */
class IncidentsIT {
    private final Database database = Installed.postgres();

    @TempDir
    Path folder;

    @BeforeEach
    void fill() {
        database.execute(
                "create table stock (id int primary key, units int, reserved int)",
                "create table notes (text text)",
                "insert into stock values (1, 100, 0)");
    }

    @Test
    void aLockStallIsKeptWithTheWriteThatTookTheLock() throws Exception {
        try (App app = new App("save=" + folder.resolve("saved.json"))) {
            app.obey("audit", "ship", "reserve", "reserve", "reserve", "reserve");
            app.awaitIncident("pool_exhausted", any -> true);
            Entry open = app.awaitIncident("blocked", blocked -> blocked.count("waiter_count") == 3);
            assertThat(open.isNull("end")).isTrue();
            assertThat(open.list("holders")).singleElement().satisfies(holder -> {
                assertThat(holder.count("server_pid")).isEqualTo(blockerOnServer());
                assertThat(holder.text("endpoint")).endsWith("#onShip");
                assertThat(holder.list("writes").get(1).text("call_site")).contains("takeFromShelf(");
            });
            assertThat(app.get("/metrics"))
                    .contains("jdbcstat_incident_waiters{kind=\"blocked\"} 3")
                    .containsPattern("jdbcstat_incident_seconds\\{kind=\"blocked\"\\} [1-9]");
            assertThat(text("dump", app.address))
                    .containsSubsequence(
                            "Blocked for", "likely held by", "locked update stock", "Pool stock exhausted");
            assertThat(text("activity", app.address)).contains("server pid " + blockerOnServer(), "wrote update stock");
            app.obey("answer");
            app.awaitIncident("blocked", blocked -> !blocked.isNull("end"));
            app.process.finish().quietly();
        }
        try (App restarted = new App("save=" + folder.resolve("saved.json"))) {
            restarted.awaitIncident("blocked", blocked -> !blocked.is("cut_short"));
            assertThat(text("incidents", restarted.address))
                    .containsSubsequence(
                            "Blocked for",
                            "waiting 3 executing",
                            "#onReserve at Warehouse.onReserve:",
                            "likely held by server pid ",
                            "wrote insert into notes",
                            "locked update stock set units = units - ? where id = ?  at Warehouse.takeFromShelf:",
                            "last ran select count(*) from notes",
                            "its thread stood at Warehouse.callCarrier:")
                    .doesNotContain("s3cret", "so far");
        }
    }

    @Test
    @Tag("wide")
    void aHolderInAnotherJvmIsFoundInTheMergeAndNeverMadeUp() throws Exception {
        Path victims = folder.resolve("victims.json");
        try (App holder = new App("label=shipping");
                App waiter = new App("label=shop")) {
            holder.obey("ship");
            waiter.obey("reserve");
            assertThat(waiter.awaitIncident("blocked", any -> true).list("holders"))
                    .isEmpty();
            holder.awaitIncident("idle_in_transaction", any -> true);
            assertThat(text("incidents", waiter.address)).contains("Blocked or slow", "another client", "not over at");
            Files.writeString(victims, waiter.get("/snapshot.json"));
            Path last = waiter.process.finish().directory().resolve("exit.json");
            assertThat(incidents(last)).isNotEmpty().allMatch(cut -> cut.is("cut_short") && !cut.isNull("end"));
            Path merged = folder.resolve("merged.json");
            Cli.CURRENT
                    .fork("merge", victims, holder.address, "-o", merged)
                    .run()
                    .successfully();
            assertThat(text("incidents", merged))
                    .containsSubsequence(
                            "Blocked for", "in shop", "likely held by", "takeFromShelf", "was in shipping");
        }
    }

    @Test
    void aLeakedPoolIsTroubleBeforeAnybodyWaits() throws Exception {
        try (App app = new App("label=leaky", 1000)) {
            app.process.awaitLine("ready");
            assertThat(Dump.parse(app.get("/snapshot.json")).activity())
                    .hasSize(5)
                    .allMatch(free -> "stock".equals(free.text("free_in")) && free.isNull("pool"));
            app.obey("leak", "leak", "leak", "leak", "leak");
            assertThat(app.awaitIncident("pool_exhausted", any -> true).count("waiter_count"))
                    .isZero();
            assertThat(text("dump", app.address))
                    .containsSubsequence("Pool stock with no free connection", "held by 5 held but idle", "onLeak:");
            app.obey("time out", "time out");
            app.awaitIncident("pool_exhausted", pool -> pool.count("timeouts") == 2);
            assertThat(text("dump", app.address)).contains("0 errors, 2 pool timeouts");
            Cli.CURRENT.output("reset", app.process.pid());
            assertThat(text("activity", app.address))
                    .containsOnlyOnce("5 connections")
                    .containsPattern("Borrow sites.*\n.*\n +5 +- +- .*onLeak")
                    .doesNotContain("<other>");
        }
    }

    @Test
    @Tag("wide")
    void historyKeepsAnIncidentInWhichItsJvmWasKilled() throws Exception {
        Path history = folder.resolve("history");
        try (App app = new App("history=" + history)) {
            app.obey("ship", "reserve");
            app.awaitIncident("blocked", any -> true);
            await().atMost(Duration.ofMinutes(3))
                    .pollInterval(Duration.ofSeconds(10))
                    .until(() -> Cli.CURRENT
                            .fork("incidents", history)
                            .run()
                            .stdout()
                            .contains("Blocked for"));
        }
        try (App restarted = new App("history=" + history)) {
            restarted.process.awaitLine("ready");
            assertThat(incidents(restarted.address))
                    .isNotEmpty()
                    .allMatch(cut -> cut.is("cut_short") && !cut.isNull("end"));
            assertThat(Cli.CURRENT.output("incidents", restarted.process.pid(), "--last", "1h"))
                    .containsSubsequence("Not all kept", "Blocked for at least", "its JVM ended", "takeFromShelf");
        }
    }

    private long blockerOnServer() throws SQLException {
        try (Connection connection = DriverManager.getConnection(database.url());
                ResultSet row = connection.createStatement().executeQuery("""
                        select pid from pg_stat_activity holder where datname = current_database() and state <> 'active'
                        and exists (select from pg_stat_activity where holder.pid = any (pg_blocking_pids(pid)))""")) {
            assertThat(row.next()).isTrue();
            return row.getLong(1);
        }
    }

    private static String text(String command, Object source) {
        return Cli.CURRENT
                .fork(command, source)
                .env("COLUMNS", "100")
                .run()
                .quietly()
                .stdout();
    }

    private static List<Entry> incidents(Object source) {
        Entry answer = Dump.parse(Cli.CURRENT.output("incidents", source, "--format", "json"))
                .root();
        assertThat(answer.json().fieldNames()).toIterable().containsExactly("info", "period", "incidents");
        return answer.list("incidents");
    }

    private final class App implements AutoCloseable {
        final int port = Ports.free();
        final String address = "http://127.0.0.1:" + port;
        final Running process;

        App(String setting) {
            this(setting, 600_000);
        }

        App(String setting, int poolTimeoutMs) {
            process = Fork.of(Warehouse.class, database.url(), poolTimeoutMs)
                    .libraries("postgresql", "HikariCP")
                    .flags("-XX:TieredStopAtLevel=1")
                    .agent(Warehouse.SETTINGS, "http=" + port, setting)
                    .start();
        }

        void obey(String... commands) {
            for (String command : commands) {
                process.send(command);
                process.awaitLine("did " + command);
            }
        }

        String get(String path) throws IOException {
            try (InputStream in = URI.create(address + path).toURL().openStream()) {
                return new String(in.readAllBytes(), StandardCharsets.UTF_8);
            }
        }

        Entry awaitIncident(String kind, Predicate<Entry> wanted) {
            return await().atMost(Duration.ofMinutes(1))
                    .pollInterval(Duration.ofMillis(500))
                    .ignoreExceptions()
                    .until(
                            () -> Dump.parse(get("/snapshot.json")).root().list("incidents").stream()
                                    .filter(incident -> incident.text("kind").equals(kind) && wanted.test(incident))
                                    .toList(),
                            found -> found.size() == 1)
                    .get(0);
        }

        @Override
        public void close() {
            process.close();
        }
    }
}
