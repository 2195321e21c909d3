package io.jdbcstat.publish.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.jdbcstat.common.log.CapturedLog;
import io.jdbcstat.publish.FakeControls;
import io.jdbcstat.stats.SampleSnapshots;
import io.jdbcstat.stats.SlowExecution;
import io.jdbcstat.stats.StatementStats;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SlowLogTest {
    private final FakeControls controls =
            new FakeControls("slow_log_max_per_second=3,slow_log_max_mb=1", SampleSnapshots.of());
    private final long start = System.nanoTime();

    @TempDir
    Path folder;

    private SlowLog open(Path file) {
        return new SlowLog(file, controls, new CapturedLog().log());
    }

    private void slow(int count, String query) {
        StatementStats row = SampleSnapshots.row(query).slow(1500.5, "worker").build();
        for (int i = 0; i < count; i++) {
            controls.slow.add(
                    new SlowExecution(row.key(), query, row.slowExamples().get(0)));
        }
    }

    private long hour(int hours) {
        return start + TimeUnit.HOURS.toNanos(hours);
    }

    @Test
    void lineHoldsTheExecution() throws IOException {
        Path file = folder.resolve("slow");
        slow(1, "select \"a\nb\"");
        open(file).finish();
        assertThat(Files.readAllLines(file))
                .singleElement()
                .asString()
                .startsWith("{\"at\":\"2026-03-02T10:14:00Z\",\"exec_time\":1500.5,\"thread\":\"worker\"")
                .contains("\"query\":\"select \\\"a\\nb\\\"\"", "\"stack\":[\"com.shop.Checkout.pay");
    }

    @Test
    void whatTheRateOrTheQueueLeavesOutIsCounted() throws IOException {
        Path file = folder.resolve("slow");
        SlowLog log = open(file);
        slow(10, "a");
        log.drain(hour(1));
        slow(2, "a");
        controls.slowLost = 100;
        log.drain(hour(1) + 1);
        slow(4, "b");
        log.drain(hour(2));
        log.finish();
        List<String> lines = Files.readAllLines(file);
        assertThat(lines).hasSize(8);
        assertThat(lines.get(3)).endsWith("\"lost\":109}");
        assertThat(lines.get(7)).endsWith("\"lost\":1}");
    }

    @Test
    void fullFileMovesAsideOnce() throws IOException {
        Path file = folder.resolve("slow");
        SlowLog log = open(file);
        for (int i = 1; i <= 30; i++) {
            slow(1, "x".repeat(100_000) + i);
            log.drain(hour(i));
        }
        assertThat(folder.toFile().listFiles()).hasSize(2).allMatch(part -> part.length() <= 1 << 20);
        assertThat(Files.readAllLines(file)).hasSize(10).last().asString().contains("x30\"");
    }

    @Test
    void failedWritesAreCountedAndHalfALineIsEnded() throws IOException {
        Path file = folder.resolve("later/slow");
        SlowLog log = open(file);
        slow(2, "a");
        assertThatIOException().isThrownBy(() -> log.drain(hour(1)));
        Files.createDirectory(file.getParent());
        Files.writeString(file, "{\"at\":");
        log.drain(hour(2));
        assertThat(Files.readAllLines(file)).hasSize(2).last().asString().matches("\\{\"at\":\"[^\"]+\",\"lost\":2}");
    }
}
