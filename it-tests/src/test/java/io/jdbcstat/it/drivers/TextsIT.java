package io.jdbcstat.it.drivers;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.fixture.stub.StubDriver;
import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What becomes of awkward SQL texts and URLs. The stub accepts every URL and connects to nothing. */
class TextsIT {
    /** Every execution also goes to the slow log. */
    private static final String[] ALL_FILES = {"slow_ms=0", "slow_log=slow.jsonl", "save=saved.json"};

    @Test
    void noSanitiserLeakInAnyOutput() throws IOException {
        Outcome outcome = Audit.unharmed(() -> scenario("literals"), ALL_FILES);

        assertNoMarker(outcome);
        Dump dump = outcome.snapshot();
        assertThat(dump.totalCalls()).isEqualTo(outcome.printedLong("executed"));
        assertThat(dump.queries()).contains("select * from \"Users\"", "select * from \"Orders\"");
        assertThat(dump.row("insert into t").object("errors_by_sqlstate").count("23505"))
                .isOne();
    }

    @Test
    void noCredentialLeakInAnyOutput() throws IOException {
        Outcome outcome = Audit.unharmed(() -> scenario("credentials"), ALL_FILES);

        assertNoMarker(outcome);
        assertThat(outcome.snapshot().rows())
                .extracting(row -> row.text("db"))
                .containsExactlyInAnyOrder(
                        "mysql://db:3306/shop",
                        "postgresql://db:5432/shop",
                        "sqlserver://db:1433/shop",
                        "oracle://db:1521/shop",
                        "other");
    }

    @Test
    void noMisParseOrLogNoise() {
        Outcome outcome = Audit.unharmed(() -> scenario("oddTexts")).quietly();

        Dump dump = outcome.snapshot();
        assertThat(dump.rows())
                .filteredOn(row -> !row.text("db").startsWith("h2"))
                .hasSize(8)
                .allMatch(row -> row.calls() == 3);
        assertThat(outcome.stdout()).contains("null text=90008", "null prepared=90008");
        assertThat(dump.row("<unknown>").count("errors")).isOne();
    }

    private static Fork scenario(String name) {
        return Product.H2.scenario(App.class, name);
    }

    private static void assertNoMarker(Outcome outcome) throws IOException {
        assertThat(outcome.stderr()).isEmpty();
        try (Stream<Path> listing = Files.list(outcome.directory())) {
            List<Path> files = listing.toList();
            assertThat(files).extracting(file -> file.getFileName().toString()).contains("slow.jsonl", "saved.json");
            for (Path file : files) {
                assertThat(Files.readString(file)).as("%s", file).doesNotContainIgnoringCase("marker");
            }
        }
    }

    static final class App {
        static void literals(String url, Ledger ledger) throws Exception {
            Map<String, List<String>> byProduct = Map.of(
                    "mysql",
                    List.of("select \"marker\"", "select 'a\\'marker'", "select 1 # marker"),
                    "postgresql",
                    List.of(
                            "select $t$marker$t$",
                            "select E'\\'marker'",
                            "select 'a\\', 'marker'",
                            "select 1 /* marker */",
                            "select 'marker",
                            "select * from \"Users\"",
                            "select * from \"Orders\""),
                    "oracle",
                    List.of("select q'{it's marker}' from dual", "ALTER USER u IDENTIFIED BY marker"),
                    "other",
                    List.of(
                            "select \"marker\"",
                            "select 'a\\'marker'",
                            "select $t$marker$t$",
                            "select q'{it's marker}'"));
            int executed = 0;
            for (var product : byProduct.entrySet()) {
                Connection connection = stub("jdbc:" + product.getKey() + "://db/shop");
                for (String sql : product.getValue()) {
                    connection.createStatement().execute(sql);
                    connection.prepareStatement(sql).execute();
                    executed += 2;
                }
            }
            String insert = "insert into t values ('marker')";
            ledger.execute(DriverManager.getConnection(url), "create table t (v varchar primary key)", insert, insert);
            System.out.println("executed=" + (executed + 3));
        }

        static void credentials(String url, Ledger ledger) throws Exception {
            for (String secretive : List.of(
                    "jdbc:mysql://ann:marker@db/shop",
                    "jdbc:postgresql://db/shop?user=ann&password=marker",
                    "jdbc:sqlserver://db;password={a;marker};databaseName=shop",
                    "jdbc:oracle:thin:ann/marker@db:1521:shop",
                    "jdbc:other:ann/marker")) {
                ledger.execute(stub(secretive), "select 1");
            }
        }

        static void oddTexts(String url, Ledger ledger) throws Exception {
            Connection postgres = stub("jdbc:postgresql://db/shop");
            Connection sqlServer = stub("jdbc:sqlserver://db");
            for (int i = 0; i < 3; i++) {
                ledger.execute(
                        postgres,
                        "select '" + i + "'::int",
                        "select doc ?? 'key" + i + "' from t",
                        "insert into t values (" + i + ") on conflict (id) do update set v = excluded.v",
                        "merge into t using s on t.id = s.id when matched then update set v = " + i,
                        "delete from t where id = " + i + "; select " + i,
                        "select 'unclosed" + i,
                        "");
                ledger.execute(sqlServer, "select [a b] from #tmp where id = " + i);
            }
            Connection h2 = DriverManager.getConnection(url);
            Statement statement = h2.createStatement();
            Ledger.attempt("null text", () -> statement.execute(null));
            Ledger.attempt("null prepared", () -> h2.prepareStatement(null));
        }

        private static Connection stub(String url) {
            Properties login = new Properties();
            login.setProperty("password", "marker");
            return new StubDriver().accepting("jdbc:").connect(url, login);
        }
    }
}
