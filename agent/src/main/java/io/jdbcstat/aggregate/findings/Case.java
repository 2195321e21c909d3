package io.jdbcstat.aggregate.findings;

import io.jdbcstat.stats.Finding;
import io.jdbcstat.stats.StatementKey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a rule has collected about one statement in one endpoint. */
final class Case {
    final StatementKey key;
    final String query;
    final @Nullable String endpoint;

    long occurrences;
    double totalMs;
    long lastSeenMs;

    /** The rule's measure of the worst occurrence, which the rest describes. */
    double worst;

    List<String> path = List.of();

    /** Where the time was spent, if that is not the statement's path. */
    List<String> stack = List.of();

    @Nullable
    Long precedingQueryId;

    /** What else the message needs. */
    String words = "";

    long bits;

    /** Only a part of the worst occurrence was seen. */
    boolean partial;

    /** From a file; it stands while this run has no better. */
    @Nullable
    Finding saved;

    Case(StatementKey key, String query, @Nullable String endpoint) {
        this.key = key;
        this.query = query;
        this.endpoint = endpoint;
    }

    /** Returns whether it is the worst so far. */
    boolean occurred(double measure, double nanos, List<String> from, long nowMs) {
        occurrences++;
        totalMs += nanos / 1e6;
        return seen(measure, from, nowMs);
    }

    /** Likewise for an occurrence that has not ended. */
    boolean seen(double measure, List<String> from, long nowMs) {
        lastSeenMs = nowMs;
        boolean isWorst = measure >= worst;
        worst = Math.max(worst, measure);
        if (!from.isEmpty() && (isWorst || path.isEmpty())) {
            path = from;
        }
        return isWorst;
    }

    /** Such as "up to 25 times". */
    String times() {
        return (partial ? "at least " : occurrences > 1 ? "up to " : "") + (long) worst + " times";
    }

    Case copy() {
        Case copy = new Case(key, query, endpoint);
        copy.occurrences = occurrences;
        copy.totalMs = totalMs;
        copy.lastSeenMs = lastSeenMs;
        copy.worst = worst;
        copy.path = path;
        copy.stack = stack;
        copy.precedingQueryId = precedingQueryId;
        copy.words = words;
        copy.bits = bits;
        copy.partial = partial;
        copy.saved = saved;
        return copy;
    }
}
