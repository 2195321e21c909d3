package io.jdbcstat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.cli.source.Source;
import io.jdbcstat.stats.SampleSnapshots;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.Span;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LastPeriodTest {
    @ParameterizedTest
    @CsvSource({"0, false", "1, true", "900, true", "3600000, true"})
    void historyAnswersIfItBeginsEarlierAtAll(long earlierMs, boolean fromHistory) {
        Duration last = Duration.ofHours(6);
        Snapshot own = SampleSnapshots.shop();
        Span kept = new Span(SampleSnapshots.START.minusMillis(earlierMs), SampleSnapshots.NOW);
        Snapshot history =
                SampleSnapshots.of(own.info().during(kept, kept.length().toMillis(), 0));
        Source jvm = new Source() {
            @Override
            public Snapshot snapshot() {
                return own;
            }

            @Override
            public Snapshot period(Span span) {
                return history;
            }
        };
        Span asked = new Span(SampleSnapshots.NOW.minus(last), SampleSnapshots.NOW);

        assertThat(LastPeriod.of(jvm, own, asked, last).snapshot().info())
                .isEqualTo((fromHistory ? history : own).info());
    }
}
