package io.jdbcstat.aggregator;

import io.jdbcstat.handoff.Policy;
import io.jdbcstat.handoff.Series;
import java.util.ArrayList;
import java.util.List;

/**
 * Sets each statement's chance under {@code auto}, from how often it ran in the last window.
 *
 * <p>A statement is thinned after three windows in a row above the limit, so that a short burst or a backlog stays
 * exact; or at once, if a single window holds more than a second's worth. It is exact again after five windows below.
 */
final class RateController {
    private static final double EXACT_PER_SECOND = 10_000;

    /** Shared by all thinned statements, so that the aggregator's work has a bound however many there are. */
    private static final double THINNED_SAMPLES_PER_SECOND = 200_000;

    private static final int WINDOWS_TO_HEAT = 3;
    private static final int WINDOWS_TO_COOL = 5;

    /** How much of the rate survives a quiet window: a pause must not open the gate for the flood after it. */
    private static final double RATE_MEMORY = 0.7;

    /** A statement this slow can afford the real clock every time. */
    private static final long AFFORDS_CLOCK_NANOS = 20_000;

    private static final long TIMED_AFTER_FAILURE_NANOS = 1_000_000_000;

    private final List<Entry> thinned = new ArrayList<>();
    private long window;
    private boolean needsFastTicks;

    /** Whether some statement now skips executions without reading the real clock. */
    boolean needsFastTicks() {
        return needsFastTicks;
    }

    /** Ends a window: reads and clears the counts of the rows that ran in it. Returns whether some statement cooled. */
    boolean adjust(List<Entry> active, boolean auto, double seconds, long now) {
        window++;
        for (Entry entry : active) {
            Series series = entry.series;
            if (series != null && isSteered(entry, auto) && !entry.thinned && turnsHot(entry, seconds)) {
                series.probes.startThinned();
                entry.thinned = true;
                entry.streak = 0;
                entry.rate = 0;
                thinned.add(entry);
            }
        }
        double target = Math.min(EXACT_PER_SECOND, THINNED_SAMPLES_PER_SECOND / Math.max(1, thinned.size()));
        needsFastTicks = false;
        int kept = 0;
        for (Entry entry : thinned) {
            if (steer(entry, auto, entry.windowCalls / seconds, target, now)) {
                thinned.set(kept++, entry);
            }
        }
        boolean cooled = kept < thinned.size();
        thinned.subList(kept, thinned.size()).clear();
        for (Entry entry : active) {
            entry.active = false;
            entry.windowCalls = 0;
            entry.windowCallsUsed = 0;
        }
        active.clear();
        return cooled;
    }

    /** Lets a statement that has stopped failing skip the clock again. */
    static void relax(Entry entry, long now) {
        Series series = entry.series;
        if (series != null && series.timed && !entry.thinned && !failedLately(entry, now)) {
            series.timed = false;
        }
    }

    /** Commits, borrows and the like are steered at any rate. */
    private static boolean isSteered(Entry entry, boolean auto) {
        return auto || entry.kind != Series.Kind.STATEMENT;
    }

    private boolean turnsHot(Entry entry, double seconds) {
        if (entry.windowCalls <= EXACT_PER_SECOND * seconds) {
            return false;
        }
        entry.streak = entry.streakWindow == window - 1 ? entry.streak + 1 : 1;
        entry.streakWindow = window;
        return entry.streak >= WINDOWS_TO_HEAT || entry.windowCalls > EXACT_PER_SECOND;
    }

    /** Returns whether the statement is still thinned. */
    private boolean steer(Entry entry, boolean auto, double rate, double target, long now) {
        Series series = entry.series;
        if (series == null) {
            return false;
        }
        entry.streak = rate <= EXACT_PER_SECOND ? entry.streak + 1 : 0;
        if (!isSteered(entry, auto) || entry.streak >= WINDOWS_TO_COOL) {
            entry.thinned = false;
            series.threshold = Policy.ALWAYS;
            return false;
        }
        entry.rate = Math.max(rate, entry.rate * RATE_MEMORY);
        // The lesser of two samples, since any one may have been preempted.
        boolean timed =
                Math.min(entry.lastNanos, entry.earlierNanos) >= AFFORDS_CLOCK_NANOS || failedLately(entry, now);
        entry.earlierNanos = entry.lastNanos;
        series.timed = timed;
        series.threshold = Math.max(1, (long) (Policy.ALWAYS * Math.min(1, target / entry.rate)));
        needsFastTicks |= !timed && entry.kind == Series.Kind.STATEMENT;
        return true;
    }

    private static boolean failedLately(Entry entry, long now) {
        return entry.failedAt != 0 && now - entry.failedAt < TIMED_AFTER_FAILURE_NANOS;
    }
}
