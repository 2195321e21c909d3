package io.jdbcstat.aggregate.findings;

import io.jdbcstat.event.Keys;
import io.jdbcstat.stats.StatementKey;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** One rule's cases, bounded: those that cost least give way. */
final class Cases {
    private static final int CASE_BYTES = 250;

    private final Long2ObjectHashMap<Case> cases = new Long2ObjectHashMap<>();

    private final int maxCases;

    /** Those that never give way; null if all may. */
    private final @Nullable Predicate<Case> kept;

    /** How many of those there were at the last look. They come on top of the bound. */
    private int keptCases;

    Cases(int maxCases, @Nullable Predicate<Case> kept) {
        this.maxCases = maxCases;
        this.kept = kept;
    }

    Case at(Place place) {
        Case known = cases.get(keyOf(place.statement().key, place.endpoint()));
        return known != null ? known : at(place.statement().statementKey(), place.statement().text, place.endpoint());
    }

    /** The one case of a statement, whichever endpoint it was first seen in; null if there is none. */
    @Nullable
    Case ofStatement(long statement) {
        return cases.get(statement);
    }

    Case addForStatement(StatementKey key, String query, @Nullable String endpoint) {
        return add(Keys.ofStatement(key), new Case(key, query, endpoint));
    }

    Case at(StatementKey statement, String query, @Nullable String endpoint) {
        long key = keyOf(Keys.ofStatement(statement), endpoint);
        Case known = cases.get(key);
        return known != null ? known : add(key, new Case(statement, query, endpoint));
    }

    private Case add(long key, Case added) {
        if (cases.size() - keptCases >= maxCases) {
            double[] costs = cases.values().stream()
                    .filter(this::mayGo)
                    .mapToDouble(Cases::weightOf)
                    .sorted()
                    .toArray();
            keptCases = cases.size() - costs.length;
            double least = costs.length == 0 ? 0 : costs[costs.length / 4];
            removeIf(known -> weightOf(known) <= least && cases.size() - keptCases > maxCases / 2 && mayGo(known));
        }
        cases.put(key, added);
        return added;
    }

    private boolean mayGo(Case known) {
        return kept == null || !kept.test(known);
    }

    private static double weightOf(Case known) {
        return known.totalMs + Long.bitCount(known.bits) + (known.saved == null ? 0 : known.saved.totalTime());
    }

    private static long keyOf(long statement, @Nullable String endpoint) {
        return endpoint == null ? statement : statement ^ Keys.mix(Keys.ofNames(endpoint, null));
    }

    void removeIf(Predicate<Case> unwanted) {
        for (Iterator<Case> all = cases.values().iterator(); all.hasNext(); ) {
            if (unwanted.test(all.next())) {
                all.remove();
            }
        }
    }

    List<Case> all() {
        return new ArrayList<>(cases.values());
    }

    Cases copy() {
        Cases copy = new Cases(maxCases, kept);
        copy.keptCases = keptCases;
        cases.forEachLong((key, known) -> copy.cases.put(key, known.copy()));
        return copy;
    }

    long bytes() {
        return (long) cases.size() * CASE_BYTES;
    }
}
