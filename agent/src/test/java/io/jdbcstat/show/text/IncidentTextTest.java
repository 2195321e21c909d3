package io.jdbcstat.show.text;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.common.text.PlainText;
import io.jdbcstat.stats.Incident;
import io.jdbcstat.stats.SampleSnapshots;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.analysis.Troubles;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IncidentTextTest {
    @ParameterizedTest
    @ValueSource(ints = {20, 40, 100})
    void everyLineIsPlainAndFits(int width) {
        assertThat(lines(SampleSnapshots.hostile(), width, 10))
                .isNotEmpty()
                .allMatch(line -> line.equals(PlainText.line(line, width)));
    }

    @Test
    void aLimitKeepsTheWorstAndSaysSo() {
        assertThat(String.join("\n", lines(SampleSnapshots.shop(), 100, 1)))
                .contains("Pool shop exhausted for 30s", "These are the worst 1 of 2")
                .doesNotContain("Idle in transaction for");
    }

    private static List<String> lines(Snapshot snapshot, int width, int limit) {
        List<Incident> incidents = new ArrayList<>(Troubles.in(snapshot));
        incidents.add(new Troubles(snapshot.activity(), snapshot.info().takenAt())
                .exhausted(snapshot.activity().get(0).pool(), 1, 30_000));
        Page page = new Page(width);
        IncidentText.list(page, incidents, limit);
        return page.lines();
    }
}
