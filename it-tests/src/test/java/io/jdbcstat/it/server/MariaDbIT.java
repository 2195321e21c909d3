package io.jdbcstat.it.server;

import static io.jdbcstat.it.cli.Cli.CURRENT;
import static io.jdbcstat.it.cli.Cli.errorOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Entry;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Libraries;
import io.jdbcstat.it.harness.Outcome;
import io.jdbcstat.it.harness.Running;
import io.jdbcstat.testbed.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** {@code --server} on MariaDB. {@link MySqlIT} runs the same on MySQL. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class MariaDbIT {
    private static final int ROWS = 4000;
    private static final String SCAN = "select id from customers where name = ?";
    private static final String WIDE = "select "
            + IntStream.range(0, 100).mapToObj(i -> "c.id as column_" + i).collect(Collectors.joining(", "))
            + " from customers c where ";

    private Database shop;
    private Path snapshot;

    MySqlFamily family() {
        return MySqlFamily.MARIADB;
    }

    @BeforeAll
    void runTheApplication() {
        shop = newShop();
        snapshot = Sender.send(
                shop.url(),
                family().driver,
                List.of(
                        SCAN + " # c7",
                        "select distinct name, born from customers where id in (?, ?) and id <> -1 limit 0, 5 # 1 # 2",
                        "update customers set born = current_date, name = concat('a', 'b', name) where id = ? # 9",
                        "replace into customers (id, name) values (?, ?), (?, null) # 1 # a # 2",
                        "select count(*), cast(max(id) as char) from customers where id = 1 or id = 2 or id = 3 order by 1",
                        WIDE + "id = ? # 1",
                        WIDE + "born = ? # 2030-01-01"));
    }

    @Test
    void eachStatementFindsItsDigest() {
        Dump dump = Dump.parse(output(shop, "dump", snapshot, "--format", "json"));

        assertThat(dump.rows("customers")).hasSize(7).noneMatch(row -> row.isNull("server"));
        Entry scan = dump.row(SCAN).object("server");
        assertThat(scan.calls()).isEqualTo(Sender.ROUNDS);
        assertThat(scan.count("rows")).isEqualTo(Sender.ROUNDS);
        assertThat(scan.count("rows_examined")).isEqualTo((long) Sender.ROUNDS * ROWS);
        assertThat(scan.count("no_index_used")).isEqualTo(Sender.ROUNDS);
        assertThat(scan.number("total_exec_time")).isPositive();
        assertThat(output(shop, "dump", snapshot)).contains("examined", "no-index", "advise");
    }

    @Test
    void adviseNamesTheScanButBlamesNobodyForADigestThatTwoShare() {
        Dump dump = Dump.read(snapshot);
        Entry answer =
                Dump.parse(output(shop, "advise", snapshot, "--format", "json")).root();

        assertThat(answer.list("advice")).singleElement().satisfies(advice -> {
            assertThat(advice.texts("queryids")).containsExactly(dump.row(SCAN).text("queryid"));
            assertThat(advice.text("message")).contains("examines " + ROWS + " rows");
        });
        assertThat(answer.list("not_judged"))
                .hasSize(2)
                .allMatch(each -> each.text("reason").contains("max_digest_length"));
    }

    @Test
    @Tag("wide")
    void theOtherServersDriverWorksTooAndTheReportHasTheAdvice(@TempDir Path folder) throws IOException {
        MySqlFamily other = family() == MySqlFamily.MYSQL ? MySqlFamily.MARIADB : MySqlFamily.MYSQL;
        Path report = folder.resolve("report.html");

        other.cliAt(Release.monitorUrl(shop) + "&allowPublicKeyRetrieval=true", "report", snapshot, "-o", report)
                .run()
                .quietly();

        assertThat(Files.readString(report)).contains("examines " + ROWS + " rows", "no honest plan");
    }

    @Test
    void explainSaysThatThereIsNoHonestPlan() {
        String id = Dump.read(snapshot).row(SCAN).text("queryid");

        assertThat(errorOf(family().cli(shop, "explain", snapshot, id).run())).contains("no honest plan");
    }

    @Test
    @Tag("wide")
    void whatIsMissingCostsItsPartAndIsNamedWithItsCure() {
        String url = Release.monitorUrl(shop);
        Outcome noDriver = CURRENT.fork("dump", snapshot, "--server", url).run().successfully();
        assertThat(noDriver.stderr()).hasLineCount(1).contains("--driver");
        assertThat(noDriver.stdout()).contains(SCAN);
        assertThat(CURRENT.error("advise", snapshot, "--server", url, "--driver", Libraries.jar("h2")))
                .contains("holds no driver");
        assertThat(errorOf(family().cliAt(url + "&password=s3cret", "advise", snapshot)
                        .env("MYSQL_PWD", "")
                        .run()))
                .contains("refused the login")
                .doesNotContain("s3cret");

        MySqlFamily.createUser(shop, "plain");
        assertThat(family().cliAt(shop.bareUrl() + "?user=plain", "dump", snapshot)
                        .run()
                        .successfully()
                        .stderr())
                .hasLineCount(2)
                .contains("GRANT PROCESS", "GRANT SELECT ON performance_schema");
    }

    @Test
    void aRowsLockIsTracedToItsThread() {
        Database database = newShop();
        try (Running application = incident(database)) {
            awaitWaiting(database, "innodb_trx where trx_state = 'LOCK WAIT'", Incident.BLOCKED);

            assertThat(output(database, "activity", application.pid()))
                    .containsSubsequence(
                            "Blocked: 3 connections behind server pid ",
                            "idle in transaction for ",
                            "ours: thread holder",
                            "waits for Lock:row",
                            "update customers set name = ?, born = ?")
                    .doesNotContain("renamed");
            assertThat(output(database, "top", application.pid(), "-n", 1, "--interval", "100ms", "--width", 100))
                    .contains("3 blocked by pid ", "the statement digests over the same");
        }
    }

    /** The holder is in one JVM, and those that queue behind another client's ALTER TABLE are in a second. */
    @Test
    @Tag("wide")
    void aMetadataLockIsTracedAcrossJvms() throws Exception {
        Database database = newShop();
        database.execute("update performance_schema.setup_instruments set enabled = 'YES' where name like '%/mdl'");
        String waiting = "processlist where state like '%metadata lock'";
        try (Running first = incident(database)) {
            CompletableFuture<Void> migration = CompletableFuture.runAsync(
                    () -> database.execute("alter table customers add note varchar(9) default 's3cret'"));
            awaitWaiting(database, waiting, 1);
            try (Running second = Fork.of(Sender.class, database.url(), SCAN + " # c7")
                    .libraries(family().driver)
                    .agent()
                    .start()) {
                awaitWaiting(database, waiting, 2);

                assertThat(output(database, "activity", first.pid(), second.pid()))
                        .containsSubsequence(
                                "ours: thread holder, in " + first.pid() + "@",
                                "waits for Lock:metadata",
                                "another client: user tester",
                                "alter table customers",
                                "ours: thread main, in " + second.pid() + "@",
                                SCAN)
                        .doesNotContain("s3cret");
            }
            first.kill();
            migration.get();
        }
    }

    private Database newShop() {
        Database database = family().newDatabase();
        database.execute(
                "create table customers (id int primary key, name varchar(40), born date)",
                "insert into customers (id, name) values "
                        + IntStream.rangeClosed(1, ROWS)
                                .mapToObj(i -> "(" + i + ", 'c" + i + "')")
                                .collect(Collectors.joining(",")));
        return database;
    }

    private Running incident(Database database) {
        Running application = Fork.of(Incident.class, database.url())
                .libraries(family().driver, "HikariCP")
                .agent()
                .start();
        application.awaitLine("stuck");
        return application;
    }

    /** InnoDB refreshes its table only after 100 ms without a reader. */
    private static void awaitWaiting(Database database, String rows, int count) {
        await().atMost(Duration.ofMinutes(2))
                .pollInterval(Duration.ofMillis(300))
                .until(() -> Release.askAt(database.url(), "select count(*) from information_schema." + rows)
                        .equals(Integer.toString(count)));
    }

    private String output(Database server, Object... arguments) {
        return family().cli(server, arguments).run().quietly().stdout();
    }
}
