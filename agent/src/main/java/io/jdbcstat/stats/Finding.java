package io.jdbcstat.stats;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A likely misuse of JDBC.
 *
 * @param precedingQueryId for {@code n_plus_one}, the statement that came before the repeats
 * @param evidence the figures behind the message, by snake_case name
 * @param endpoint null outside a request
 * @param occurrences how often it happened, such as the requests that ran the loop
 * @param totalTime what all occurrences cost
 * @param stack innermost first; empty if none was taken
 */
public record Finding(
        String kind,
        StatementKey key,
        String query,
        @Nullable String callSite,
        String message,
        String cure,
        @Nullable Long precedingQueryId,
        Map<String, Double> evidence,
        @Nullable String endpoint,
        long occurrences,
        double totalTime,
        @Nullable Instant lastSeen,
        List<String> stack) {

    public Finding {
        message = Credentials.removedFrom(message); // it may name a pool
    }

    /** True also where a stored finding does not tell when it was last seen. */
    public boolean isSeenSince(Instant from) {
        return lastSeen == null || !lastSeen.isBefore(from);
    }

    /** The costliest first, but after all others those that occurred only once or not recently. */
    public static Comparator<Finding> ranking(Instant now) {
        Instant border = now.minus(Window.RECENT);
        return Comparator.comparing((Finding finding) -> finding.occurrences == 1 || !finding.isSeenSince(border))
                .thenComparingDouble(finding -> -finding.totalTime);
    }
}
