package io.jdbcstat.history;

import io.jdbcstat.stats.Span;
import io.jdbcstat.stats.analysis.Steps;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How much time a record has. The longer ones are sums of the shorter, so that a long period opens from few. */
enum Level {
    DAY("1d", Duration.ofDays(1)),
    HOUR("1h", Duration.ofHours(1)),
    TEN_MINUTES("10m", Duration.ofMinutes(10)),
    /** The only one whose volume has several records. */
    MINUTE("1m", Duration.ofMinutes(10));

    static final List<Level> LONGEST_FIRST = List.of(values());

    private final String word;
    private final Duration volumeLength;

    Level(String word, Duration volumeLength) {
        this.word = word;
        this.volumeLength = volumeLength;
    }

    static @Nullable Level named(String word) {
        return LONGEST_FIRST.stream()
                .filter(level -> level.word.equals(word))
                .findFirst()
                .orElse(null);
    }

    /** The time of the volume in which that moment lies. */
    Span around(Instant at) {
        return Span.stepAround(at, volumeLength);
    }

    /** The length of a record's windows. */
    Duration step() {
        return this == DAY ? Steps.HOUR : Steps.MINUTE;
    }

    /** The one that this is summed into; null for a day. */
    @Nullable
    Level longer() {
        return this == DAY ? null : LONGEST_FIRST.get(LONGEST_FIRST.indexOf(this) - 1);
    }

    @Override
    public String toString() {
        return word;
    }
}
