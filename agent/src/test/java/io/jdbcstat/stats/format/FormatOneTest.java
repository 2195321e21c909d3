package io.jdbcstat.stats.format;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.stats.SampleSnapshots;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementStats;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Users keep files like this one, so it must open in every release. Never write it again. */
class FormatOneTest {
    private static final Path FILE = Path.of("src/test/resources/io/jdbcstat/stats/format/format-1.json");
    private static final Pattern FIELD = Pattern.compile("\"\\w+\":(\"[^\"]*\"|\\[[0-9,]+]|[\\w.-]*)");

    private static List<String> fields(String json) {
        return FIELD.matcher(json).results().map(MatchResult::group).toList();
    }

    @Test
    void everySectionOpens() throws IOException {
        Snapshot snapshot = SnapshotJson.read(FILE);
        StatementStats update = snapshot.statements().get(1);
        assertThat(update.key().hexId()).isEqualTo("ebe05bf4a6dcd3c0");
        assertThat(update.calls()).isEqualTo(1200);
        assertThat(update.execHistogram().percentile(0.5)).isBetween(13.4, 13.5);
        assertThat(update.callSites().get(0).stacks().get(0).frames())
                .endsWith("com.shop.Server.serve(Server.java:19)");
        assertThat(update.slowExamples().get(0).execTime()).isEqualTo(1500);
        assertThat(snapshot.statements().get(2).exec().count()).isEqualTo(2_000_000.25);
        assertThat(snapshot.info().dropped()).isEqualTo(8);
        assertThat(snapshot.activity())
                .hasSize(3)
                .isEqualTo(snapshot.lastBorrowTimeout().activity());
        assertThat(snapshot.findings().get(0).evidence()).containsEntry("max_repeats", 212.0);
        assertThat(snapshot.transactions().get(0).commits().timing().count()).isEqualTo(1193);
        assertThat(snapshot.pools().get(0).timeouts()).isEqualTo(2);
        assertThat(snapshot.windows().get(1).statements().get(1).calls()).isEqualTo(80);
        assertThat(snapshot.sources().get(0).rows()).isEqualTo(30.25);
    }

    @Test
    void everyFieldIsStillWrittenWithItsValue() throws IOException {
        assertThat(fields(SampleSnapshots.toJson(SnapshotJson.read(FILE)))).containsAll(fields(Files.readString(FILE)));
    }
}
