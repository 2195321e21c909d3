package io.jdbcstat.it.views;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Entry;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Outcome;
import io.jdbcstat.it.harness.Running;
import io.jdbcstat.testbed.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SaveIT {
    private static final Path FORMAT_1 =
            Project.root().resolve("agent/src/test/resources/io/jdbcstat/stats/format/format-1.json");

    @TempDir
    Path folder;

    private Fork saving(int executions, String interval) {
        return SqlConsole.fork(executions)
                .agentExactly("save=s.json,save_interval=" + interval)
                .in(folder);
    }

    private Path file() {
        return folder.resolve("s.json");
    }

    private long savedCalls() {
        return Files.exists(file()) ? Dump.read(file()).totalCalls() : 0;
    }

    @Test
    void countsSurviveAKillAndAddUp() {
        try (Running first = SqlConsole.start(saving(5, "1s"))) {
            await().atMost(Duration.ofMinutes(2)).until(() -> savedCalls() == 5);
            first.kill();
        }
        String since = Dump.read(file()).row(SqlConsole.QUERY).text("stats_since");
        saving(7, "1h").run().quietly();
        Entry row = Dump.read(file()).row(SqlConsole.QUERY);
        assertThat(row.calls()).isEqualTo(12);
        assertThat(row.is("exact")).isTrue();
        assertThat(row.text("stats_since")).isEqualTo(since);
    }

    @Test
    void fileOfFormatOneSurvivesAJvmThatExitsAtOnce() throws IOException {
        Files.copy(FORMAT_1, file());
        Fork.of(Nothing.class).agentExactly("save=s.json").in(folder).run().quietly();
        Dump before = Dump.read(FORMAT_1);
        Dump after = Dump.read(file());
        assertThat(after.info().count("pid")).isNotEqualTo(before.info().count("pid"));
        assertThat(after.totalCalls()).isEqualTo(before.totalCalls());
        assertThat(after.row("update stock").object("errors_by_sqlstate").count("40001"))
                .isEqualTo(7);
        assertThat(after.row("from product").is("exact")).isFalse();
        assertThat(after.row("from product").number("calls_error"))
                .isEqualTo(before.row("from product").number("calls_error"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"{\"format\":1,\"info\":{\"ho|cut off", "{\"format\":2,\"rows\":[]}|newer"})
    void unusableFileIsSetAside(String content, String cause) throws IOException {
        Files.writeString(file(), content);
        Outcome outcome = saving(3, "1h").run().successfully();
        assertThat(outcome.stderr().lines()).singleElement().asString().contains("[jdbcstat] save=s.json", cause);
        assertThat(folder.toFile().listFiles((parent, name) -> name.startsWith("s.json.bad-")))
                .singleElement()
                .satisfies(aside -> assertThat(aside).hasContent(content));
        assertThat(savedCalls()).isEqualTo(3);
    }

    @Test
    void rollingRestartLosesNothing() {
        try (Running older = SqlConsole.start(saving(5, "1s"))) {
            await().atMost(Duration.ofMinutes(2)).until(() -> savedCalls() == 5);
            try (Running newer = SqlConsole.start(saving(70, "1s"))) {
                SqlConsole.run(older, 300);
                older.terminate();
                await().atMost(Duration.ofMinutes(2)).until(() -> savedCalls() == 375);
                SqlConsole.run(newer, 1000);
                assertThat(newer.finish().stderr().lines())
                        .singleElement()
                        .asString()
                        .contains("another JVM");
            }
        }
        assertThat(savedCalls()).isEqualTo(1375);
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("s.json", "s.json.lock");
    }

    @Test
    void jvmsThatExitTogetherKeepEachOthersCounts() {
        try (Running one = SqlConsole.start(saving(5, "1h"));
                Running other = SqlConsole.start(saving(70, "1h"))) {
            var exit = CompletableFuture.supplyAsync(one::finish);
            other.finish().successfully();
            exit.join().successfully();
        }
        saving(0, "1h").run().quietly();
        assertThat(savedCalls()).isEqualTo(75);
    }

    public static final class Nothing {
        public static void main(String[] arguments) {}
    }
}
