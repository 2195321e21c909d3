package io.jdbcstat.stats;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of trouble, with who waited and who held what they waited for.
 *
 * @param end null while it lasts
 */
public record Incident(
        String kind,
        Instant start,
        @Nullable Instant end,
        @Nullable String pool,
        List<Activity> holders,
        List<Activity> waiters) {

    public boolean overlaps(Span span) {
        return start.isBefore(span.to()) && (end == null || !end.isBefore(span.from()));
    }
}
