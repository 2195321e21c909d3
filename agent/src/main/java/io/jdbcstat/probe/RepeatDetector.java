package io.jdbcstat.probe;

import io.jdbcstat.handoff.Repeats;
import io.jdbcstat.handoff.Series;
import io.jdbcstat.handoff.Session;
import io.jdbcstat.handoff.Switchboard;
import io.jdbcstat.sql.StatementKind;
import org.jspecify.annotations.Nullable;

/**
 * Sees every statement of one thread, and notices when one repeats within a unit of work: a transaction, a borrow, or
 * with auto-commit an unbroken run. Where each borrow holds a single statement, the run goes on across the borrows;
 * that is weaker evidence, which is kept apart.
 */
final class RepeatDetector {
    private static final int MIN_REPEATS = 10;
    private static final int SLOTS = 8;

    /** Longer runs are looked at only when they double. */
    private static final int EXACT_UP_TO = 1024;

    private static final int MAX_COUNT = (1 << 29) + 1;

    /** Outside a transaction, a pause this long ends the run. */
    private static final long PAUSE_NANOS = 500_000_000;

    /** The unit's distinct statements, in order of first appearance. */
    private final long[] keys = new long[SLOTS];

    private final int[] counts = new int[SLOTS];
    private final Switchboard switchboard;
    private int epoch;
    private int size;
    private int last;

    long unit;
    private boolean unitIsTransaction;
    private boolean unitHasSeveral;
    private boolean acrossBorrows;
    private long lastAt;
    private long lastKey;

    /** Repeats of the last statement that may pass before it needs another look. */
    int quietLeft;

    RepeatDetector(Switchboard switchboard) {
        this.switchboard = switchboard;
    }

    /** The last statement again, with nothing to decide, is the common case and only counts down. */
    void executed(Session session, Series series, long now, CostlyProbes probes) {
        if (series.key == lastKey && session.unit == unit && now == lastAt && quietLeft > 0) {
            quietLeft--;
        } else if (series.statementKind != StatementKind.UTILITY) {
            look(session, series, now, probes);
        }
    }

    private void look(Session session, Series series, long now, CostlyProbes probes) {
        counts[last] -= quietLeft;
        if (epoch != switchboard.epoch) {
            epoch = switchboard.epoch;
            size = 0;
        }

        if (session.unit != unit || now - lastAt > PAUSE_NANOS) {
            crossBoundary(session, now);
        } else if (!unitHasSeveral) {
            continueUnit();
        }
        lastAt = now;
        if (last >= size || keys[last] != series.key) {
            last = slotOf(series.key);
        }
        int count = Math.min(MAX_COUNT, counts[last] + 1);
        counts[last] = count;
        if (count >= MIN_REPEATS && (count <= EXACT_UP_TO || (count & (count - 1)) == 0)) {
            report(series, count, probes);
        }
        lastKey = series.key;
        // Counted in advance, and taken back at the next look.
        quietLeft = !unitHasSeveral
                ? 0
                : count < MIN_REPEATS
                        ? MIN_REPEATS - 1 - count
                        : count < EXACT_UP_TO ? 0 : 2 * Integer.highestOneBit(count) - 1 - count;
        counts[last] += quietLeft;
    }

    private void crossBoundary(Session session, long now) {
        if (session.unit == unit && session.inTransaction) {
            continueUnit();
            return;
        }
        acrossBorrows = !unitIsTransaction && !session.inTransaction && !unitHasSeveral && now - lastAt <= PAUSE_NANOS;
        if (!acrossBorrows) {
            size = 0;
        }
        unit = session.unit;
        unitIsTransaction = session.inTransaction;
        unitHasSeveral = false;
    }

    private void continueUnit() {
        unitHasSeveral = true;
        if (acrossBorrows) {
            acrossBorrows = false;
            keepLastOnly();
        }
    }

    private int slotOf(long key) {
        int count = 0;
        for (int slot = 0; slot < size; slot++) {
            if (keys[slot] == key && counts[slot] != 1) {
                return slot;
            }
            if (keys[slot] == key) {
                // A second run may start a loop, which then comes after all that ran since the first.
                count = 1;
                remove(slot, 1);
                break;
            }
        }
        if (size == SLOTS) {
            remove(0, 2);
        }
        keys[size] = key;
        counts[size] = count;
        return size++;
    }

    private void remove(int first, int slots) {
        size -= slots;
        for (int slot = first; slot < size; slot++) {
            keys[slot] = keys[slot + slots];
            counts[slot] = counts[slot + slots];
        }
    }

    private void keepLastOnly() {
        if (size == 0) {
            return;
        }
        keys[0] = keys[last];
        counts[0] = 1;
        size = 1;
        last = 0;
    }

    private void report(Series series, int count, CostlyProbes probes) {
        Repeats known = acrossBorrows ? series.repeatsAcrossBorrows : series.repeatsInUnit;
        if (known != null && count <= known.longest) {
            return;
        }
        if (series.statementKind == StatementKind.WRITE && !acrossBorrows) {
            raise(series, known, 0, count, probes);
        } else if (series.statementKind == StatementKind.SELECT) {
            // The nearest earlier statement that is not a part of the same loop; else one that comes back between
            // loops.
            for (int back = 1; back < size; back++) {
                int slot = Math.floorMod(last - back, size);
                if (counts[slot] >= (slot < last ? 1 : 2) && counts[slot] <= count / MIN_REPEATS) {
                    raise(series, known, keys[slot], count / counts[slot], probes);
                    return;
                }
            }
        }
    }

    private void raise(Series series, @Nullable Repeats known, long precedingKey, int repeats, CostlyProbes probes) {
        if (known != null && (repeats <= known.longest || known.precedingKey == precedingKey)) {
            known.longest = Math.max(known.longest, repeats);
            return;
        }
        Repeats found = new Repeats(precedingKey, CostlyProbes.siteOf(probes.evidence(true)), repeats);
        if (acrossBorrows) {
            series.repeatsAcrossBorrows = found;
        } else {
            series.repeatsInUnit = found;
        }
    }
}
