package io.jdbcstat.it.server;

import static io.jdbcstat.it.server.Release.cli;
import static io.jdbcstat.it.server.Workload.ROUNDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.jdbcstat.it.cli.Cli;
import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Entry;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Installed;
import io.jdbcstat.it.harness.Outcome;
import io.jdbcstat.testbed.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** pg_stat_statements and plans beside our rows, in {@code dump} and {@code report}. */
class StatementsIT {
    @TempDir
    private Path folder;

    @ParameterizedTest
    @EnumSource(Release.class)
    void everyRowFindsItsEntriesWhateverWasRewritten(Release release) throws SQLException, IOException {
        Database shop = release.newShop();
        Path snapshot = run(shop);
        for (int i = 0; i < 3 * ROUNDS; i++) {
            shop.execute(Workload.LOOKUP + 2);
        }
        String before = Release.contents(shop);

        Dump dump = json(shop, snapshot);

        assertThat(dump.rows()).hasSize(11).noneMatch(row -> row.isNull("server"));
        Entry lookup = dump.row(Workload.LOOKUP);
        Entry batch = dump.row("insert into events");
        assertThat(dump.rows())
                .filteredOn(row -> !List.of(lookup, batch).contains(row))
                .allSatisfy(row ->
                        assertThat(row.object("server").calls()).as(row.query()).isEqualTo(ROUNDS));
        assertThat(lookup.object("server").calls()).isEqualTo(4 * ROUNDS);
        assertThat(lookup.object("server").number("our_call_share")).isEqualTo(0.25);
        assertThat(batch.object("server").count("rows")).isEqualTo(ROUNDS * Workload.BATCH);
        assertThat(batch.object("server").count("wal_bytes")).isPositive();
        assertThat(batch.object("server").isNull("our_call_share")).isTrue();

        Entry scan = dump.row("count(*) from orders");
        Entry server = scan.object("server");
        String onServer = Release.askAt(
                shop.url(),
                "select total_exec_time from pg_stat_statements s join pg_database d on d.oid = dbid"
                        + " where datname = current_database() and query like 'select count(*) from orders where%'");
        assertThat(server.number("total_exec_time")).isEqualTo(Double.parseDouble(onServer));
        assertThat(server.number("mean_exec_time") + server.number("mean_gap_time"))
                .isCloseTo(scan.number("mean_exec_time"), within(1e-6));
        assertThat(server.count("shared_blks_hit")).isGreaterThan(100);

        assertThat(cli(shop, "dump", snapshot).run().quietly().stdout())
                .containsPattern("mean .*server .*gap")
                .contains("another period", "25%", "wal: ");
        assertThat(cli(shop, "dump", snapshot)
                        .env("COLUMNS", "80")
                        .run()
                        .quietly()
                        .stdout())
                .contains("gap: ")
                .doesNotContain("wal");
        assertThat(cli(shop, "dump", snapshot, "--format", "csv")
                        .run()
                        .quietly()
                        .stdout())
                .contains(",server_calls,");

        Path report = folder.resolve("report.html");
        cli(shop, "report", snapshot, "-o", report).run().quietly();
        assertThat(Files.readString(report)).contains("Seq Scan on orders", "Sequential scan of public.orders");
        assertThat(Release.contents(shop)).isEqualTo(before);
    }

    @Test
    void rowsOfAnotherDatabaseAreNotJoined() {
        Database shop = Release.DEBIAN.newShop();
        Path snapshot = run(shop, Release.DEBIAN.newShop());

        Dump dump = json(shop, snapshot);

        assertThat(dump.rows())
                .hasSize(22)
                .allMatch(row -> row.isNull("server") != row.text("db").endsWith("/" + shop.name()));
        assertThat(dump.rows("count(*) from orders"))
                .filteredOn(row -> !row.isNull("server"))
                .map(row -> row.object("server").calls())
                .containsExactly((long) ROUNDS);
    }

    @Test
    void aMissingExtensionCostsOnlyItsFigures() throws IOException {
        Database shop = Release.DEBIAN.newShop();
        shop.execute("drop extension pg_stat_statements");
        Path snapshot = run(shop);
        Path report = folder.resolve("report.html");

        Outcome outcome = cli(shop, "report", snapshot, "-o", report).run().successfully();

        assertThat(outcome.stderr()).hasLineCount(1).contains("CREATE EXTENSION pg_stat_statements");
        assertThat(Files.readString(report)).contains("Seq Scan on orders");
    }

    @Test
    void whatIsSavedWithTheServersFiguresIsStillASnapshot() throws IOException {
        Database shop = Release.DEBIAN.newShop();
        shop.execute("create schema \"odd schema\"", "alter extension pg_stat_statements set schema \"odd schema\"");
        shop.execute("grant usage on schema \"odd schema\" to " + Release.MONITOR);
        Path snapshot = run(shop);
        Dump joined = json(shop, snapshot);
        Path saved = Files.writeString(folder.resolve("saved.json"), joined.toString());

        assertThat(joined.rows()).noneMatch(row -> row.isNull("server"));
        assertThat(Cli.CURRENT.dump(saved).queries()).isEqualTo(joined.queries());
    }

    @Test
    void theAgentLoadsNoneOfThisAndLendsNoDriver() {
        Outcome outcome = Fork.of(WithoutPgjdbc.class, Installed.postgres().url())
                .libraries("h2")
                .flags("-Xlog:class+load:file=classes.log")
                .agentExactly("dump_on_exit=exit.html")
                .run()
                .quietly();

        assertThat(outcome.printed("drivers")).isEqualTo("[org.h2.Driver]");
        assertThat(outcome.printed("connect")).startsWith("No suitable driver");
        assertThat(outcome.directory().resolve("exit.html")).exists();
        assertThat(outcome.directory().resolve("classes.log"))
                .content()
                .contains("io.jdbcstat.agent.")
                .doesNotContain("org.postgresql.");
    }

    /** Lets DriverManager start with the agent's loader as the context loader, as it would on an agent's thread. */
    public static final class WithoutPgjdbc {
        private WithoutPgjdbc() {}

        public static void main(String[] arguments) throws Exception {
            Thread agents = Thread.getAllStackTraces().keySet().stream()
                    .filter(thread -> thread.getName().startsWith("jdbcstat"))
                    .findFirst()
                    .orElseThrow();
            Thread.currentThread().setContextClassLoader(agents.getContextClassLoader());
            DriverManager.getDrivers();
            Class.forName("org.h2.Driver");
            System.out.println("drivers="
                    + DriverManager.drivers()
                            .map(driver -> driver.getClass().getName())
                            .toList());
            try (var h2 = DriverManager.getConnection("jdbc:h2:mem:")) {
                h2.createStatement().execute("select 1");
                DriverManager.getConnection(arguments[0]).close();
            } catch (SQLException expected) {
                System.out.println("connect=" + expected.getMessage());
            }
        }
    }

    private static Path run(Database... databases) {
        Object[] urls = Arrays.stream(databases).map(Database::url).toArray();
        return Fork.of(Workload.class, urls)
                .libraries("postgresql")
                .agent("sample_rate=1")
                .run()
                .quietly()
                .directory()
                .resolve("exit.json");
    }

    private static Dump json(Database server, Path snapshot) {
        return Dump.parse(cli(server, "dump", snapshot, "--format", "json")
                .run()
                .quietly()
                .stdout());
    }
}
