package io.jdbcstat.stats.analysis;

import io.jdbcstat.stats.Snapshot;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;

/** The wall clock's time during which at least one JVM of a snapshot was watched. */
final class WatchedTime {
    private record Span(long fromMs, long toMs) {}

    private final List<Span> spans;

    WatchedTime(Snapshot snapshot) {
        spans = snapshot.jvms().stream()
                .map(jvm -> new Span(
                        jvm.takenAt().toEpochMilli() - jvm.observedMs(),
                        jvm.takenAt().toEpochMilli()))
                .sorted(Comparator.comparingLong(Span::fromMs))
                .toList();
    }

    long watchedMs(Instant from, Instant to) {
        long watched = 0;
        long reached = from.toEpochMilli();
        for (Span span : spans) {
            long end = Math.min(span.toMs, to.toEpochMilli());
            watched += Math.max(0, end - Math.max(reached, span.fromMs));
            reached = Math.max(reached, end);
        }
        return watched;
    }
}
