package io.jdbcstat.publish.prometheus;

import io.jdbcstat.stats.Succession;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Tells what each row of a table gained between two snapshots, although rows vanish and start again. A row is the same
 * one while the time at which it began stays.
 *
 * @param <K> a row's key
 */
final class RowGains<K> {
    /** @param since null when a restore moves it to a time that is not known yet */
    record Seen(@Nullable Instant since, boolean other, SeriesTotals figures) {
        Seen plus(Seen more) {
            return new Seen(null, other, figures.plus(more.figures));
        }

        boolean isPartOf(Seen later) {
            // <other> may take on the older start of a row that is folded into it.
            return since == null
                    || since.equals(later.since)
                    || (other && later.since != null && later.since.isBefore(since));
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
     * @param evicted whether rows were folded into {@code <other>} since then
     */
    Map<K, SeriesTotals> advance(Map<K, Seen> now, boolean evicted) {
        Map<K, Seen> pasts = succession.pasts(seen, now, evicted);
        Map<K, SeriesTotals> gains = new HashMap<>();
        now.forEach((key, row) -> {
            Seen past = pasts.get(key);
            gains.put(key, past == null ? row.figures() : row.figures().minus(past.figures()));
        });
        seen = new HashMap<>(now);
        return gains;
    }

    void forget(Predicate<K> removed) {
        seen.keySet().removeIf(removed);
    }

    /** The saved figures were added to the table; they are no gain. */
    void discount(Map<K, Seen> saved) {
        saved.forEach((key, row) -> seen.merge(key, new Seen(null, row.other(), row.figures()), Seen::plus));
    }
}
