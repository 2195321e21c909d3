package io.jdbcstat.publish.prometheus;

import io.jdbcstat.stats.Succession;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Tells what each row of a table gained between two snapshots, although rows vanish and start again. A row is the same
 * one while the time at which it began stays.
 *
 * @param <K> a row's key
 */
final class RowGains<K> {
    /**
     * @param mayBeOlder whether the row may show an earlier start next time: a restored one takes that of the saved row,
     *     and {@code <other>} that of a row that is folded into it
     */
    record Seen(Instant since, boolean mayBeOlder, SeriesTotals figures) {
        Seen plus(Seen more) {
            return new Seen(since.isAfter(more.since) ? since : more.since, true, figures.plus(more.figures));
        }

        boolean isPartOf(Seen later) {
            return since.equals(later.since) || (mayBeOlder && later.since.isBefore(since));
        }
    }

    private final Succession<K, Seen> succession;
    private Map<K, Seen> seen = new HashMap<>();

    RowGains(K other) {
        succession = new Succession<>(other, Seen::isPartOf, Seen::plus);
    }

    /**
     * The gain of every row since the last call.
     *
     * @param now is kept, and changed later
     * @param evicted whether rows were folded into {@code <other>} since then
     */
    Map<K, SeriesTotals> advance(Map<K, Seen> now, boolean evicted) {
        Map<K, Seen> pasts = succession.pasts(seen, now, evicted);
        Map<K, SeriesTotals> gains = new HashMap<>();
        now.forEach((key, row) -> {
            Seen past = pasts.get(key);
            gains.put(key, past == null ? row.figures() : row.figures().minus(past.figures()));
        });
        seen = now;
        return gains;
    }

    boolean follows(K key) {
        return seen.containsKey(key) && !key.equals(succession.other());
    }

    int size() {
        return seen.size();
    }

    void forget(Predicate<K> removed) {
        seen.keySet().removeIf(removed);
    }

    /** The saved figures were added to the table; they are no gain. */
    void discount(Map<K, Seen> saved, Instant savedAt) {
        saved.forEach((key, row) -> seen.merge(key, new Seen(savedAt, true, row.figures()), Seen::plus));
    }
}
