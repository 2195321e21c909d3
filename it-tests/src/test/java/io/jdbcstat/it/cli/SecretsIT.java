package io.jdbcstat.it.cli;

import static io.jdbcstat.it.cli.PlantedSecrets.WORD;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Outcome;
import io.jdbcstat.it.harness.Running;
import io.jdbcstat.testbed.Database;
import io.jdbcstat.testbed.Ports;
import io.jdbcstat.testbed.Project;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Searches every output for the word of {@link PlantedSecrets}, and for what must be there in its place. */
class SecretsIT {
    private static final Cli CLI = Cli.CURRENT;
    private static final String THREAD = "dw-24";
    private static final String POOL = "h2:mem:shop";
    private static final String SETTING = "set app.user = ?";

    /** What commit 261e991 wrote for that application. Never write them again. */
    private static final Path OLDER =
            Project.root().resolve("it-tests/src/test/resources/io/jdbcstat/it/cli/with-secrets");

    @TempDir
    Path folder;

    private final Map<String, String> outputs = new TreeMap<>();

    @Test
    void noOutputOfARunningAgentHasTheWord() throws IOException {
        int port = Ports.free();
        try (Running app = app("slow_ms=0,slow_log=slow.log,save=save.json,snapshot_dir=snapshots"
                        + ",dump_on_exit=report.html,http=" + port)
                .start()) {
            app.awaitLine("ready");
            for (String page : List.of("/", "/metrics", "/snapshot.json")) {
                try (InputStream in = URI.create("http://" + Database.HOST + ":" + port + page)
                        .toURL()
                        .openStream()) {
                    outputs.put(page, new String(in.readAllBytes(), StandardCharsets.UTF_8));
                }
            }
            outputs.put("jmx", CLI.output("dump", app.pid(), "--format", "json"));
            outputs.put("activity", CLI.output("activity", app.pid()));
            Outcome end = app.finish().successfully();
            outputs.put("log", end.stdout() + end.stderr());
        }
        for (String format : List.of("text", "csv")) {
            outputs.put(format, CLI.output("dump", folder.resolve("save.json"), "--format", format));
        }
        CLI.output("baseline", folder.resolve("save.json"), "-o", folder.resolve("baseline.txt"));

        assertNoOutputHasTheWord();
        for (String name : List.of("/", "/snapshot.json", "jmx", "slow.log", "save.json", "report.html")) {
            assertThat(outputs.get(name)).as(name).contains(THREAD, POOL, "app.user");
        }
        for (String name : List.of("/metrics", "text", "csv", "baseline.txt")) {
            assertThat(outputs.get(name)).as(name).contains(SETTING);
        }
        assertThat(outputs.get("activity")).contains(THREAD);
        assertThat(outputs.get("save.json")).contains("from " + POOL + " timed out");
    }

    @Test
    void filesOfAnOlderReleaseLoseTheWordAndNothingElse() throws IOException {
        for (String name : List.of("save.json", "baseline.txt")) {
            assertThat(OLDER.resolve(name)).content().contains(WORD);
        }
        Files.copy(OLDER.resolve("save.json"), folder.resolve("save.json"));

        outputs.put("dump", CLI.output("dump", OLDER.resolve("save.json"), "--format", "json"));
        CLI.output("report", OLDER.resolve("save.json"), "-o", folder.resolve("report.html"));
        app("dump_on_exit=today.json").run().successfully();
        app("save=save.json").run().successfully();
        outputs.put("check", CLI.output("check", OLDER.resolve("baseline.txt"), folder.resolve("today.json")));

        assertNoOutputHasTheWord();
        assertThat(outputs.get("dump")).contains(THREAD, SETTING);
        assertThat(outputs.get("check")).containsIgnoringCase("passed");
        var once = CLI.dump(folder.resolve("today.json"));
        var twice = CLI.dump(folder.resolve("save.json"));
        assertThat(twice.queries()).containsExactlyInAnyOrderElementsOf(once.queries());
        assertThat(twice.totalCalls()).isEqualTo(2 * once.totalCalls());
        assertThat(twice.root().json().get("pools")).hasSize(1);
    }

    private Fork app(String settings) {
        return Fork.of(PlantedSecrets.class)
                .libraries("h2", "HikariCP", "sqlite-jdbc")
                .flags("-XX:TieredStopAtLevel=1")
                .agentExactly(settings + "," + PlantedSecrets.SETTINGS)
                .in(folder);
    }

    private void assertNoOutputHasTheWord() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                outputs.put(folder.relativize(file).toString(), Files.readString(file));
            }
        }
        outputs.forEach((name, text) -> assertThat(name + text).as(name).doesNotContain(WORD));
    }
}
