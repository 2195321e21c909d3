package io.jdbcstat.it.views;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Entry;
import io.jdbcstat.it.harness.Outcome;
import io.jdbcstat.it.harness.Running;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class FilesIT {
    /** Controls other than the line ends, and direction overrides. */
    private static final String ACTIVE = "[[\\p{Cc}\\p{Cf}]&&[^\r\n]]";

    @TempDir
    Path folder;

    private String read(String name) throws IOException {
        return Files.readString(folder.resolve(name));
    }

    private List<Entry> slowLog() throws IOException {
        return read("slow.log").lines().map(line -> Dump.parse(line).root()).toList();
    }

    @Test
    void hostileTextStaysTextInJsonAndCsv() throws IOException {
        SqlConsole.hostileFork()
                .agentExactly("dump_on_exit=a.csv,save=a.json,slow_ms=0,slow_log=slow.log")
                .in(folder)
                .run()
                .quietly();
        for (String name : List.of("a.csv", "a.json", "slow.log")) {
            assertThat(read(name)).doesNotContainPattern(ACTIVE).doesNotContain("secret-literal");
        }
        assertThat(read("a.csv")).hasLineCount(2).startsWith("queryid,db,user,").containsIgnoringCase(",'=user,");
        assertThat(Dump.parse(read("a.json")).row(SqlConsole.QUERY).query()).contains("\u001b[2J");
        assertThat(slowLog())
                .singleElement()
                .extracting(line -> line.text("thread"))
                .isEqualTo("?");
    }

    @Test
    void hostileTextStaysTextOnStderr() {
        String text = SqlConsole.hostileFork()
                .agentExactly("dump_on_exit=stderr")
                .run()
                .successfully()
                .stderr();
        assertThat(text)
                .doesNotContainPattern(ACTIVE)
                .containsPattern("100\\.0% .* 1 .*\\\\u001b\\[2J.* (?i)from dual");
    }

    @Test
    void emptyTableSaysWhy() throws IOException {
        SqlConsole.fork(3)
                .agentExactly("sample_rate=0,dump_on_exit=a.txt")
                .in(folder)
                .run()
                .quietly();
        assertThat(read("a.txt")).contains("sample_rate is 0").containsPattern("org\\.h2\\.jdbc +instrumented");
    }

    @Test
    void unwritableDumpIsOneLine() {
        Outcome outcome = SqlConsole.fork(1)
                .agentExactly("dump_on_exit=missing/a.json")
                .run()
                .successfully();
        assertThat(outcome.stderr().lines())
                .singleElement()
                .asString()
                .contains("[jdbcstat] dump_on_exit=", "a.json: cannot write (no such file or folder)");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void fullDiskCostsOneLineForEachFile() throws IOException {
        for (String name : List.of("a.json", "slow.log")) {
            Files.createSymbolicLink(folder.resolve(name), Path.of("/dev/full"));
        }
        Outcome outcome = SqlConsole.fork(500)
                .agentExactly("dump_on_exit=a.json,slow_ms=0,slow_log=slow.log")
                .env("LC_ALL", "C")
                .in(folder)
                .run()
                .successfully();
        assertThat(outcome.stdout()).isEqualToIgnoringNewLines("ran");
        assertThat(outcome.stderr().lines()).hasSize(2).allMatch(line -> line.contains("No space left on device"));
    }

    @Test
    void slowLogWritesOrCountsEverySlowExecution() throws IOException {
        Outcome outcome = SqlConsole.fork(5000)
                .agent("sample_rate=1,slow_ms=0,slow_log=slow.log,slow_log_max_per_second=5")
                .in(folder)
                .run()
                .quietly();
        long written =
                slowLog().stream().filter(line -> line.json().has("query")).count();
        long lost = slowLog().stream()
                .mapToLong(line -> line.json().path("lost").asLong())
                .sum();
        assertThat(written).isBetween(5L, 1000L);
        assertThat(written + lost + outcome.snapshot().info().count("dropped")).isEqualTo(5000);
    }

    @Test
    void periodicSnapshotsKeepTheLastFew() {
        File snapshots = folder.resolve("new/folder").toFile();
        Set<String> seen = new HashSet<>();
        try (Running running = SqlConsole.start(
                SqlConsole.fork(4).agentExactly("snapshot_interval=1s,snapshot_keep=2,snapshot_dir=" + snapshots))) {
            await().atMost(Duration.ofMinutes(2)).until(() -> {
                Stream.ofNullable(snapshots.list((parent, name) -> name.endsWith(".json")))
                        .forEach(names -> seen.addAll(List.of(names)));
                return seen.size() > 2;
            });
            SqlConsole.run(running, 5);
            running.finish().quietly();
        }
        List<File> kept = Stream.of(snapshots.listFiles()).sorted().toList();
        assertThat(kept).hasSize(2);
        assertThat(Dump.read(kept.get(1).toPath()).totalCalls()).isEqualTo(9);
    }
}
