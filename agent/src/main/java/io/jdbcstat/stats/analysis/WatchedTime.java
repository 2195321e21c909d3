package io.jdbcstat.stats.analysis;

import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.Span;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;

/** The wall clock's time during which at least one JVM of a snapshot was watched. */
final class WatchedTime {
    private WatchedTime() {}

    static Duration in(Snapshot snapshot, Span asked) {
        List<Span> runs = snapshot.jvms().stream()
                .map(jvm -> new Span(jvm.takenAt().minusMillis(jvm.observedMs()), jvm.takenAt()))
                .sorted(Comparator.comparing(Span::from))
                .toList();
        Duration watched = Duration.ZERO;
        Instant reached = asked.from();
        for (Span run : runs) {
            Span more = run.within(new Span(reached, asked.to()));
            watched = watched.plus(more.length());
            reached = more.to();
        }
        return watched;
    }
}
