package io.jdbcstat.it.views;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import io.jdbcstat.fixture.stub.StubDriver;
import io.jdbcstat.it.cli.Cli;
import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Entry;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Outcome;
import io.jdbcstat.it.harness.Running;
import io.jdbcstat.testbed.MavenArtifacts;
import io.jdbcstat.testbed.Ports;
import io.jdbcstat.testbed.Project;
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
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Scanner;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code history}, and periods of a running JVM. */
class HistoryIT {
    private static final Cli CLI = Cli.CURRENT;

    /** The Spring Boot application's lock stall, as the first version of the format has it. */
    private static final Path NIGHT =
            Project.root().resolve("it-tests/src/test/resources/io/jdbcstat/it/views/history-1");

    private static final String STALL = "2026-12-31T03:00:00Z";
    private static final String AFTER_STALL = "2026-12-31T03:01:00Z";

    @TempDir
    Path folder;

    private Fork console(int executions, String... more) {
        return SqlConsole.fork(executions).in(folder).agentExactly("history=history," + String.join(",", more));
    }

    private static Dump period(Object source, Object... options) {
        return Dump.parse(CLI.output(Stream.concat(Stream.of("dump", source, "--format", "json"), Stream.of(options))
                .toArray()));
    }

    @Test
    void everySourceReachesBackPastARestart() {
        console(3, "label=v1").run().quietly();
        int port = Ports.free();
        try (Running second = SqlConsole.start(console(4, "label=v2", "http=" + port))) {
            for (Object source : List.of(second.pid(), "http://localhost:" + port)) {
                assertThat(period(source, "--last", "6h").row(SqlConsole.QUERY).calls())
                        .isEqualTo(7);
            }
            assertThat(period(second.pid(), "--last", "5m")
                            .row(SqlConsole.QUERY)
                            .calls())
                    .isEqualTo(7);
            assertThat(CLI.dump(second.pid()).row(SqlConsole.QUERY).calls()).isEqualTo(4);
            assertThat(CLI.output("dump", second.pid(), "--from", "6h"))
                    .startsWith("Not all kept: ")
                    .contains("2 JVMs", "v2 " + second.pid() + "@", "SqlConsole.java:");
            second.finish().quietly();
        }

        Dump all = CLI.dump(folder.resolve("history"));
        assertThat(all.row(SqlConsole.QUERY).calls()).isEqualTo(7);
        assertThat(all.root().list("sources"))
                .map(source -> source.object("info").text("label") + " " + source.calls())
                .containsExactly("v1 3", "v2 4");
        assertThat(all.toString()).doesNotContain("secret-literal");
    }

    @Test
    void aDiffTellsOfALockStallAndFailsOnIt() {
        Outcome diff = CLI.fork("diff", NIGHT, "--from", STALL, "--to", AFTER_STALL, "--fail-on", "total=50%")
                .run();

        assertThat(diff.exitCode()).isOne();
        assertThat(diff.stdout())
                .contains("7.62s +346%", "The later period has 4 incidents")
                .containsPattern("mean +err +change");
        assertThat(diff.stdout() + diff.stderr()).contains("for all statements together");
    }

    @Test
    void aPeriodHasNoColumnOfDashesAndOneMeanForAStatement() {
        assertThat(CLI.output("endpoints", NIGHT)).containsPattern("sql/req +mean");
        assertThat(CLI.output("dump", NIGHT, "--filter", "renew", "--detail"))
                .containsPattern("calls/req +endpoint")
                .containsPattern("calls +frame");
        assertThat(CLI.output("endpoints", NIGHT, "--endpoint", "renewals", "--from", STALL, "--to", AFTER_STALL))
                .containsPattern(" 31s .*update loan")
                .contains("some requests began before this period");
    }

    @Test
    void aPlainFrameOfTopFitsTheVariableColumns() {
        assertThat(CLI.fork("top", NIGHT, "-n", 1)
                        .env("COLUMNS", "100")
                        .run()
                        .quietly()
                        .stdout()
                        .lines()
                        .mapToInt(String::length)
                        .max()
                        .orElseThrow())
                .isBetween(81, 100);
    }

    @Test
    void aStoredFolderOpensWhole() {
        Dump night = CLI.dump(NIGHT);

        assertThat(night.row("set reminders = ?").calls()).isEqualTo(174);
        assertThat(night.row("set reminders = ?").list("call_sites").get(0).text("frame"))
                .contains("LetterController.java:32");
        assertThat(night.root().list("windows")).hasSize(5);
        assertThat(night.root().list("pools").get(0).count("timeouts")).isEqualTo(6);
        assertThat(night.root().list("incidents"))
                .map(incident -> incident.text("kind"))
                .containsExactlyInAnyOrder("idle_in_transaction", "blocked", "pool_exhausted", "pool_exhausted");
        assertThat(night.root().object("coverage").texts("unreadable")).isEmpty();
    }

    @Test
    void aFolderThatCannotBeMadeCostsOneLineAndLeavesTheDayInMemory() throws IOException {
        Files.writeString(folder.resolve("history"), "a file");
        try (Running app = SqlConsole.start(console(2))) {
            assertThat(period(app.pid(), "--last", "1h").row(SqlConsole.QUERY).calls())
                    .isEqualTo(2);

            assertThat(app.finish().successfully().stderr()).hasLineCount(1).contains("history=history: cannot write");
        }
    }

    @Test
    void prometheusCountsTheTimeOfAStatementWhileItHangs() throws Exception {
        int port = Ports.free();
        try (Running app = Fork.of(Hanging.class).agentExactly("http=" + port).start()) {
            app.awaitLine("hangs");
            await().atMost(Duration.ofMinutes(1)).ignoreExceptions().until(() -> seconds(port) > 0);
            double first = seconds(port);
            await().atMost(Duration.ofMinutes(1)).until(() -> seconds(port) > first + 0.2);
            double hanging = seconds(port);

            app.send("go on");
            double measured = Double.parseDouble(app.awaitLine("ended after "));

            assertThat(seconds(port)).isBetween(hanging, measured);
        }
    }

    private static double seconds(int port) throws IOException {
        try (InputStream page =
                URI.create("http://localhost:" + port + "/metrics").toURL().openStream()) {
            return new String(page.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .filter(line ->
                            line.startsWith("jdbcstat_statement_exec_seconds_total{") && !line.contains("other"))
                    .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                    .sum();
        }
    }

    @Test
    @Tag("wide")
    void aKillLosesOnlyTheOpenMinute() {
        Path history = folder.resolve("history");
        try (Running app = SqlConsole.start(console(5))) {
            Instant ran = Instant.now();
            await().atMost(Duration.ofMinutes(2))
                    .pollInterval(Duration.ofSeconds(2))
                    .until(() -> Instant.now()
                                    .isAfter(ran.truncatedTo(ChronoUnit.MINUTES).plusSeconds(60))
                            && CLI.fork("dump", history).run().stdout().contains(" 5 "));
            SqlConsole.run(app, 100);
            app.kill();
        }

        Dump kept = CLI.dump(history);
        assertThat(kept.row(SqlConsole.QUERY).calls()).isEqualTo(5);
        assertThat(kept.root().object("coverage").texts("unreadable")).isEmpty();
    }

    @Test
    @Tag("wide")
    void theManualsQueryRunsInDuckDb() throws IOException {
        try (Running app = SqlConsole.start(console(50))) {
            // Each reset closes a record, so the file has several.
            CLI.output("reset", app.pid());
            CLI.output("reset", app.pid());
            SqlConsole.run(app, 50);
            app.finish().quietly();
        }
        String manual = Files.readString(Project.root().resolve("docs/history.md"));
        int start = manual.indexOf("```sql") + "```sql".length();

        String rows = Fork.of(InDuckDb.class, manual.substring(start, manual.indexOf("```", start)))
                .classPath(MavenArtifacts.jar("org.duckdb:duckdb_jdbc:1.5.6.0"))
                .in(folder)
                .run()
                .successfully()
                .stdout();

        Entry row = CLI.dump(folder.resolve("history")).row(SqlConsole.QUERY);
        assertThat(rows.lines()).isNotEmpty().allMatch(line -> line.endsWith(" " + row.query()));
        assertThat(rows.lines()
                        .mapToDouble(line -> Double.parseDouble(line.substring(0, line.indexOf(' '))))
                        .sum())
                .isCloseTo(row.number("total_exec_time"), within(1.0));
    }

    static final class Hanging {
        public static void main(String[] arguments) throws IOException, SQLException {
            Connection connection = new StubDriver()
                    .onExecute(sql -> {
                        System.out.println("hangs");
                        return new Scanner(System.in, StandardCharsets.UTF_8)
                                .nextLine()
                                .length();
                    })
                    .connect();
            long start = System.nanoTime();
            connection.createStatement().executeUpdate("update stock set n = 0");
            System.out.println("ended after " + (System.nanoTime() - start) / 1e9);
            System.in.readAllBytes();
        }
    }

    static final class InDuckDb {
        public static void main(String[] arguments) throws SQLException {
            try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                    ResultSet rows = duckDb.createStatement().executeQuery(arguments[0])) {
                while (rows.next()) {
                    System.out.println(rows.getDouble("ms") + " " + rows.getString("query"));
                }
            }
        }
    }
}
