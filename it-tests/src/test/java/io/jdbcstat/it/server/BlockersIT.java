package io.jdbcstat.it.server;

import static io.jdbcstat.it.server.Release.awaitBlocked;
import static io.jdbcstat.it.server.Release.cli;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.it.cli.Cli;
import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Entry;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Installed;
import io.jdbcstat.it.harness.Outcome;
import io.jdbcstat.it.harness.Running;
import io.jdbcstat.testbed.Database;
import io.jdbcstat.testbed.PgBouncer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A lock incident in a running application, seen with {@code --server}. */
@Tag("wide")
class BlockersIT {
    @ParameterizedTest
    @EnumSource(Release.class)
    void theBlockerIsNamedByItsThreadAndLine(Release release) throws SQLException {
        Database shop = release.newShop();
        String before = Release.contents(shop);
        try (Running application = incident(shop)) {
            awaitBlocked(shop, Incident.BLOCKED);

            Dump dump = Dump.parse(output(shop, "activity", application.pid(), "--format", "json"));
            Entry holder = only(dump, "idle in transaction").get(0);
            long holderPid = Long.parseLong(Release.askAt(
                    shop.url(),
                    "select pid from pg_stat_activity where state = 'idle in transaction'"
                            + " and datname = current_database()"));
            assertThat(holder.count("server_pid")).isEqualTo(holderPid);
            assertThat(holder.text("server_state")).isEqualTo("idle in transaction");
            assertThat(holder.list("blocked_by")).isEmpty();
            assertThat(only(dump, "executing"))
                    .hasSize(Incident.BLOCKED)
                    .allMatch(entry -> entry.text("server_wait").startsWith("Lock:"))
                    .flatMap(entry -> entry.list("blocked_by"))
                    .anyMatch(blocker -> blocker.count("server_pid") == holderPid
                            && blocker.text("thread").equals("holder"));

            assertThat(output(shop, "activity", application.pid(), "--stacks"))
                    .containsSubsequence(
                            "Blocked: 3 connections behind server pid " + holderPid,
                            "ours: thread holder",
                            "server.Incident.",
                            "wrote update customers",
                            "waiting for pool",
                            "2 threads here",
                            "frames of the JDK, com.zaxxer",
                            "held but idle",
                            "blocks others")
                    .doesNotContain("ConcurrentBag");
            assertThat(output(shop, "activity", application.pid(), "--format", "csv"))
                    .contains(",server_state,server_wait,blocked_by", "Lock:transactionid," + holderPid);
            assertThat(output(shop, "top", application.pid(), "-n", 1, "--interval", "100ms", "--width", 100))
                    .contains("3 blocked by pid " + holderPid);
            assertThat(Release.contents(shop)).isEqualTo(before);
        }
    }

    @Test
    void anotherClientIsNamedAndItsLiteralsAreHidden() throws SQLException {
        Database shop = Release.DEBIAN.newShop();
        try (Connection other = DriverManager.getConnection(shop.url() + "&ApplicationName=nightly-report");
                Statement statement = other.createStatement()) {
            other.setAutoCommit(false);
            // So long that the server cuts its text inside the string.
            statement.execute(
                    "update customers set name = 's3cret' where id = 1 and name <> '" + "s3cret".repeat(300) + "'");
            try (Running application = Fork.of(Incident.class, shop.url())
                    .libraries("postgresql", "HikariCP")
                    .agent()
                    .start()) {
                awaitBlocked(shop, 1);

                assertThat(output(shop, "activity", application.pid()))
                        .containsSubsequence(
                                "idle in transaction for ",
                                "another client: user tester, application nightly-report",
                                "last ran update customers set name = ?",
                                "ours: thread holder")
                        .doesNotContain("s3cret");
                assertThat(output(shop, "dump", application.pid(), "--format", "json"))
                        .contains("nightly-report")
                        .doesNotContain("s3cret");
            }
        }
    }

    @Test
    void behindAPoolerNothingIsGuessed() throws Exception {
        Installed.program(PgBouncer.PROGRAM);
        Database shop = Release.DEBIAN.newShop();
        try (PgBouncer pooler = PgBouncer.before(shop, Release.MONITOR);
                Running application = incident(pooler.database())) {
            awaitBlocked(shop, Incident.BLOCKED);
            String db = pooler.database().bareUrl().substring("jdbc:".length());

            for (Fork command : List.of(
                    cli(pooler.database(), "activity", application.pid(), "--format", "json"),
                    cli(shop, "activity", application.pid(), "--format", "json"),
                    cli(shop, "activity", application.pid(), "--format", "json", "--server-db", db))) {
                Outcome outcome = command.run().successfully();

                assertThat(outcome.stderr()).hasLineCount(1).contains("PgBouncer");
                assertThat(Dump.parse(outcome.stdout()).activity())
                        .isNotEmpty()
                        .allMatch(entry -> entry.isNull("server_state")
                                && entry.list("blocked_by").isEmpty());
            }
            assertThat(cli(shop, "activity", application.pid()).run().stdout())
                    .contains("Blocked: 3 connections", "a client: user tester")
                    .doesNotContain("ours:");
        }
    }

    @Test
    void aRoleWithoutPgMonitorIsToldTheCure() {
        Database shop = Release.DEBIAN.newShop();
        Release.createRole(shop, "plain");
        try (Running application = incident(shop)) {
            Outcome outcome = Cli.CURRENT
                    .fork("dump", application.pid(), "--server", shop.bareUrl() + "?user=plain")
                    .env("PGPASSWORD", Database.PASSWORD)
                    .run()
                    .successfully();

            assertThat(outcome.stderr()).hasLineCount(1).contains("GRANT pg_monitor");
            assertThat(outcome.stdout()).contains("update customers");
        }
    }

    private static Running incident(Database database) {
        Running application = Fork.of(Incident.class, database.url() + "&prepareThreshold=0")
                .libraries("postgresql", "HikariCP")
                .agent("sample_rate=1")
                .start();
        application.awaitLine("stuck");
        return application;
    }

    private static String output(Database server, Object... arguments) {
        return cli(server, arguments).run().quietly().stdout();
    }

    private static List<Entry> only(Dump dump, String state) {
        return dump.activity().stream()
                .filter(entry -> entry.text("state").equals(state))
                .toList();
    }
}
