package io.jdbcstat.stats.format;

import static io.jdbcstat.stats.SampleSnapshots.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.stats.Distribution;
import io.jdbcstat.stats.SampleSnapshots;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.Timing;
import org.junit.jupiter.api.Test;

class PercentilesTest {
    @Test
    void singleExecutionIsItsOwnPercentile() {
        StatementStats once = row("a").calls(1, 7).build();
        assertThat(Percentiles.of(once, 0.99)).isEqualTo(once.exec().max());
    }

    @Test
    void extremesOfAnotherPeriodBoundNothing() {
        StatementStats reset =
                row("a").calls(1, 7).minmaxSince(SampleSnapshots.NOW).build();
        double bin = reset.execHistogram().percentile(0.5);
        assertThat(Percentiles.of(reset, 0.5))
                .isEqualTo(bin)
                .isNotEqualTo(reset.exec().max());
        assertThat(Percentiles.of(new Distribution(new Timing(1, 7, 0, 0, 0), reset.execHistogram()), 0.5))
                .isEqualTo(bin);
    }
}
