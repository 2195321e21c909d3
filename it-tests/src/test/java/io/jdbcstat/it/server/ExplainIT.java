package io.jdbcstat.it.server;

import static io.jdbcstat.it.cli.Cli.CURRENT;
import static io.jdbcstat.it.cli.Cli.errorOf;
import static io.jdbcstat.it.server.Release.cli;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Installed;
import io.jdbcstat.it.harness.Outcome;
import io.jdbcstat.testbed.Database;
import io.jdbcstat.testbed.PgBouncer;
import io.jdbcstat.testbed.Ports;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The command {@code explain} from the jar, and how every command with {@code --server} logs in. */
class ExplainIT {
    private static final String SCAN = "select count(*) from orders where total = ?";

    private static Database shop;
    private static Dump dump;
    private static Path snapshot;
    private static String scanId;

    @TempDir
    private Path folder;

    @BeforeAll
    static void runTheApplication() {
        shop = Release.DEBIAN.newShop();
        Outcome outcome = Fork.of(Workload.class, shop.url())
                .libraries("postgresql")
                .agent("sample_rate=1")
                .run()
                .quietly();
        dump = outcome.snapshot();
        snapshot = outcome.directory().resolve("exit.json");
        scanId = dump.row(SCAN).text("queryid");
    }

    @Test
    void printsThePlanWithItsNoteAndItsLimits() {
        String typed = scanId.substring(0, 8).toUpperCase(Locale.ROOT);

        assertThat(cli(shop, "explain", snapshot, typed).run().quietly().stdout())
                .contains("total = $1", "Seq Scan on orders", "Sequential scan of public.orders, about 200")
                .containsIgnoringWhitespaces("planning takes table locks and may call stable functions");
    }

    @Test
    @Tag("wide")
    void withoutTheRightToUseHypoPgTheAdviceIsUnproven() throws SQLException {
        Database closed = Release.DEBIAN.newDatabaseWithHypoPg();
        closed.execute(
                "create table t as select generate_series(1, 20000) as id",
                "analyze t",
                "grant select on t to monitor",
                "revoke execute on function hypopg_create_index from public");
        Path sent = Sender.send(closed.url(), "postgresql", List.of("select * from t where id = 7"));

        assertThat(cli(closed, "advise", sent).run().quietly().stdout())
                .contains("CREATE INDEX CONCURRENTLY ON public.t (id);", "Unproven. To prove it, GRANT");
    }

    @Test
    void aForgedSnapshotChangesNothing() throws IOException, SQLException {
        String before = Release.contents(shop);
        Path forged = Files.writeString(
                folder.resolve("forged.json"),
                Files.readString(snapshot).replace(SCAN, "select 1; commit; delete from orders"));

        assertThat(errorOf(cli(shop, "explain", forged, scanId).run())).contains("semicolon");
        assertThat(Release.contents(shop)).isEqualTo(before);
    }

    @Test
    void aCutTextIsRefused() {
        String id = dump.row("id as c1,").text("queryid");

        assertThat(errorOf(cli(shop, "explain", snapshot, id).run())).contains("was cut");
    }

    @Test
    void aStatementOfAnotherDatabaseIsRefused() {
        assertThat(errorOf(cli(Release.DEBIAN.newShop(), "explain", snapshot, scanId)
                        .run()))
                .contains("does not use", shop.name());
    }

    @Test
    @Tag("wide")
    void aPoolerIsLeftAsItWasFound() throws Exception {
        Installed.program(PgBouncer.PROGRAM);
        try (PgBouncer pooler = PgBouncer.before(shop, Release.MONITOR)) {
            String db = dump.row(SCAN).text("db");

            assertThat(errorOf(
                            cli(pooler.database(), "explain", snapshot, scanId).run()))
                    .contains("--server-db " + db);
            assertThat(cli(pooler.database(), "explain", snapshot, scanId, "--server-db", db)
                            .run()
                            .quietly()
                            .stdout())
                    .contains("Seq Scan on orders");
            String left = "select (select count(*) from pg_prepared_statements) || current_setting('lock_timeout')";
            assertThat(Release.askAt(Release.monitorUrl(pooler.database()) + "&password=" + Database.PASSWORD, left))
                    .isEqualTo("00");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "PGSSLMODE, require, does not support SSL",
        "PGSSLMODE, requir, Invalid sslmode",
        "PGREQUIRESSL, 1, does not support SSL",
        "PGCHANNELBINDING, require, Channel binding",
        "PGREQUIREAUTH, gss, not allowed"
    })
    void aServerWithLessProtectionThanAVariableAsksForIsRefused(String variable, String value, String reason) {
        assertThat(errorOf(cli(shop, "explain", snapshot, scanId)
                        .env(variable, value)
                        .run()))
                .containsIgnoringCase(reason);
    }

    @Test
    void thePasswordCanComeFromPgpass() throws IOException {
        Fork explain = CURRENT.fork("explain", snapshot, scanId, "--server", Release.monitorUrl(shop))
                .env("HOME", folder.toString());
        assertThat(errorOf(explain.run())).contains("wants a password", "PGPASSWORD", ".pgpass");

        Path file = Files.writeString(folder.resolve(".pgpass"), "*:*:*:monitor:" + Database.PASSWORD + "\r\n");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));

        assertThat(explain.run().quietly().stdout()).contains("Seq Scan");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--server=jdbc:postgresql://ADDRESS/postgres?user=monitor&password=s3cret",
                "--server=jdbc:postgresql://ADDRESS/postgres?user=monitor;password=s3cret&password=x",
                "--server=jdbc:postgresql://monitor:s3cret@ADDRESS/postgres",
                "--server=postgres://monitor:s3cret@ADDRESS/postgres",
                "--sever=jdbc:postgresql://ADDRESS/postgres?password=s3cret"
            })
    @Tag("wide")
    void aPasswordInTheUrlIsNeverPrinted(String argument) {
        String option = argument.replace("ADDRESS", Database.HOST + ":" + shop.port());

        assertThat(CURRENT.error("explain", snapshot, scanId, option)).doesNotContain("s3cret");
    }

    @Test
    @Tag("wide")
    void aServerThatIsDownOrSilentCostsOnlyItsPart() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            for (int port : new int[] {Ports.free(), silent.getLocalPort()}) {
                Outcome outcome = cli(new Database("postgresql", port, shop.name()), "activity", snapshot)
                        .run()
                        .successfully();

                assertThat(outcome.stdout()).contains("no open connection");
                assertThat(outcome.stderr()).hasLineCount(1).contains("does not answer");
            }
        }
    }
}
