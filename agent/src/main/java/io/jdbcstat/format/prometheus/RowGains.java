package io.jdbcstat.format.prometheus;

import io.jdbcstat.snapshot.Snapshot;
import io.jdbcstat.snapshot.StatementKey;
import io.jdbcstat.snapshot.StatementStats;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Tells what each row of the table gained between two snapshots, although rows vanish and start again.
 *
 * <p>A row is the same one while its {@code statsSince} stays. An evicted row takes its totals to {@code <other>}: the
 * part that was already reported is taken off that row's gain, and the rest, which ran after the last look, stays in.
 */
final class RowGains {
    /** @param since null when a restore moves it to a time that is not known yet */
    private record Seen(@Nullable Instant since, Tally tally) {}

    private Map<StatementKey, Seen> seen = new HashMap<>();
    private long evictions;

    /** The gain of every row in the snapshot since the last call. */
    Map<StatementKey, Tally> advance(Snapshot snapshot) {
        Map<StatementKey, Seen> gone = seen;
        Map<StatementKey, Tally> gains = new HashMap<>();
        seen = new HashMap<>();
        for (StatementStats row : snapshot.statements()) {
            Tally now = Tally.of(row);
            seen.put(row.key(), new Seen(row.statsSince(), now));
            Seen before = gone.get(row.key());
            if (before != null && continues(before, row)) {
                gone.remove(row.key());
                gains.put(row.key(), now.since(before.tally()));
            } else {
                gains.put(row.key(), now);
            }
        }
        if (snapshot.info().dealloc() > evictions) {
            gone.remove(StatementKey.OTHER);
            Tally moved = gone.values().stream().map(Seen::tally).reduce(Tally.ZERO, Tally::plus);
            gains.computeIfPresent(StatementKey.OTHER, (key, gain) -> gain.since(moved));
        }
        evictions = snapshot.info().dealloc();
        return gains;
    }

    private static boolean continues(Seen before, StatementStats row) {
        // <other> may take on the older start of a row that is folded into it.
        return before.since() == null
                || row.statsSince().equals(before.since())
                || (row.key().equals(StatementKey.OTHER) && row.statsSince().isBefore(before.since()));
    }

    void forgetAll() {
        seen.clear();
        evictions = 0;
    }

    void forget(long queryId) {
        seen.keySet().removeIf(key -> key.queryId() == queryId);
    }

    /** The saved figures were added to the table; they are no gain. */
    void discount(Snapshot saved) {
        for (StatementStats row : saved.statements()) {
            seen.merge(
                    row.key(),
                    new Seen(null, Tally.of(row)),
                    (running, added) -> new Seen(null, running.tally().plus(added.tally())));
        }
    }
}
