package io.jdbcstat.publish.file;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.stats.Info;
import io.jdbcstat.stats.SampleSnapshots;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SnapshotNamesTest {
    private static final int KEEP = 3;

    private final List<String> folder = new ArrayList<>(List.of("jdbcstat-99999999T999999.999Z-a-1.json"));

    private String write(String host, Duration sinceStart) {
        Instant at = SampleSnapshots.START.plus(sinceStart);
        Info info = new Info(at, 1, host, 1, null, "1", 1, "auto", "top", at, 0, 0, 0, 0, List.of());
        folder.add(SnapshotNames.of(info));
        folder.removeAll(SnapshotNames.outdated(folder, info, KEEP));
        return SnapshotNames.of(info);
    }

    @Test
    void aNewHostAtEachRestartLeavesTheLastFilesOfTwoDays() {
        List<String> lastFiles = new ArrayList<>();
        for (int pod = 0; pod < 100; pod++) {
            for (int minute = 0; minute < 5; minute++) {
                write("shop-" + pod, Duration.ofHours(6L * pod).plusMinutes(minute));
            }
            lastFiles.add(folder.get(folder.size() - 1));
        }

        assertThat(folder).containsAll(lastFiles.subList(91, 100)).hasSize(1 + 8 + KEEP);
    }

    @Test
    void aHostThatWritesSeldomKeepsItsFiles() {
        List<String> daily = List.of(write("daily", Duration.ZERO), write("daily", Duration.ofDays(1)));
        write("shop", Duration.ofDays(2));

        assertThat(folder).containsAll(daily);
    }

    @Test
    void theLastFewEndedJvmsStayHoweverOld() {
        String ended = write("old", Duration.ZERO);
        write("shop", Duration.ofDays(400));

        assertThat(folder).contains(ended);
    }
}
