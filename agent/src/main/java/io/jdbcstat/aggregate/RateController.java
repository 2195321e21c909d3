package io.jdbcstat.aggregate;

import io.jdbcstat.aggregate.table.StatementRow;
import io.jdbcstat.event.Execution;
import io.jdbcstat.event.StatementHandle;
import io.jdbcstat.event.queue.Tallies;
import java.util.Iterator;
import org.agrona.collections.Long2ObjectHashMap;

/**
 * Sets each statement's chance under {@code auto}, from how often it ran in the last window.
 *
 * <p>A statement is thinned after three windows in a row above the limit, so that a short burst or a backlog stays
 * exact; or at once, if a single window holds more than a second's worth. It is exact again after five windows below.
 * The limit is lower while very many statements together would overwhelm the aggregator.
 */
final class RateController {
    private static final double EXACT_PER_SECOND = 10_000;

    /** Shared by all thinned statements, so that the aggregator's work has a bound however many there are. */
    private static final double THINNED_SAMPLES_PER_SECOND = 200_000;

    /** When the statements under their own limit add up to more than this, the busy ones among them are thinned too. */
    private static final double ALL_EXACT_PER_SECOND = 500_000;

    /** Fewer calls in a window need no following. */
    private static final int BUSY_CALLS = 24;

    /** A statement at this share of the limit may have passed the limit late in the window. */
    private static final double ALERT_SHARE = 0.125;

    private static final int WINDOWS_TO_HEAT = 3;
    private static final int WINDOWS_TO_COOL = 5;

    /** How much of the rate survives a quiet window: a pause must not open the gate for the flood after it. */
    private static final double RATE_MEMORY = 0.7;

    /** A statement this slow can afford the real clock every time. */
    private static final long AFFORDS_CLOCK_NANOS = 20_000;

    private static final long TIMED_AFTER_FAILURE_NANOS = 1_000_000_000;

    /** Past this many since the tallies were collected, a statement that has a few keeps no more. */
    private static final int MAX_MODELS = 1 << 15;

    private static final int FEW_MODELS = 8;

    private final Long2ObjectHashMap<BusyStatement> busy = new Long2ObjectHashMap<>();
    private final Tallies tallies;
    private int window;
    private int models;
    private boolean needsFastTicks;
    private boolean alert;

    RateController(Tallies tallies) {
        this.tallies = tallies;
    }

    /** Whether some statement now skips executions without reading the real clock. */
    boolean needsFastTicks() {
        return needsFastTicks;
    }

    /** Whether some statement is thinned, or may be soon. */
    boolean isAlert() {
        return alert;
    }

    void recorded(StatementRow row, Execution execution, long rows, long fetchNanos) {
        if (row.window != window) {
            row.window = window;
            row.windowCalls = 0;
        }
        row.windowCalls++;
        boolean counting = execution.handle.tally() != null;
        boolean failed = Timeline.failed(execution);
        boolean isModel = execution.is(Execution.MODEL);
        // A numeric rate has no models, and following it once in a window is enough.
        if (!counting && (row.windowCalls < BUSY_CALLS || (row.windowCalls > BUSY_CALLS && !isModel && !failed))) {
            return;
        }
        BusyStatement statement = follow(row, execution.handle.key);
        if (failed) {
            statement.failedAt = execution.startNanos | 1;
        } else if (isModel) {
            statement.lastNanos = execution.elapsedNanos;
            if (counting && (models++ < MAX_MODELS || statement.freshModels() < FEW_MODELS)) {
                statement.addModel(execution, rows, fetchNanos);
            }
        }
    }

    @SuppressWarnings("ReferenceEquality")
    BusyStatement follow(StatementRow row, long key) {
        BusyStatement statement = busy.get(key);
        if (statement == null || statement.row != row) {
            statement = new BusyStatement(row);
            busy.put(key, statement);
        }
        return statement;
    }

    /** The tallies have been collected. */
    void retireModels() {
        if (models > 0) {
            models = 0;
            for (BusyStatement statement : busy.values()) {
                statement.retireModels();
            }
        }
    }

    void endWindow(boolean auto, double seconds, long now) {
        double wanted = 0;
        int thinned = 0;
        for (BusyStatement statement : busy.values()) {
            statement.calls += statement.row.window == window ? statement.row.windowCalls : 0;
            wanted += Math.min(EXACT_PER_SECOND, statement.calls / seconds);
            thinned += statement.thinned ? 1 : 0;
        }
        window++;
        double share = THINNED_SAMPLES_PER_SECOND / Math.max(1, busy.size());
        double limit = wanted > ALL_EXACT_PER_SECOND ? Math.min(EXACT_PER_SECOND, share) : EXACT_PER_SECOND;
        double target = Math.min(limit, THINNED_SAMPLES_PER_SECOND / Math.max(1, thinned));
        needsFastTicks = false;
        alert = false;
        for (Iterator<BusyStatement> all = busy.values().iterator(); all.hasNext(); ) {
            BusyStatement statement = all.next();
            StatementHandle handle = statement.row.handle;
            if (handle != null) {
                heatOrCool(statement, handle, auto, statement.calls > limit * seconds);
                steer(statement, handle, statement.calls / seconds, target, now);
            }
            alert |= statement.thinned || statement.calls > ALERT_SHARE * limit * seconds;
            if (statement.calls < 1 && (handle == null || !statement.thinned)) {
                all.remove();
            }
            statement.calls = 0;
        }
    }

    private void heatOrCool(BusyStatement statement, StatementHandle handle, boolean auto, boolean aboveLimit) {
        statement.streak = aboveLimit != statement.thinned ? statement.streak + 1 : 0;
        boolean thin = statement.thinned
                ? statement.streak < WINDOWS_TO_COOL
                : statement.streak >= WINDOWS_TO_HEAT || (aboveLimit && statement.calls > EXACT_PER_SECOND);
        // Without a tally the skipped executions would go uncounted.
        thin = thin && auto && tallies.of(handle) != null;
        if (thin != statement.thinned) {
            statement.thinned = thin;
            statement.streak = 0;
            statement.rate = 0;
            handle.threshold = StatementHandle.ALWAYS;
        }
    }

    private void steer(BusyStatement statement, StatementHandle handle, double rate, double target, long now) {
        if (!statement.thinned) {
            return;
        }
        statement.rate = Math.max(rate, statement.rate * RATE_MEMORY);
        // The lesser of two samples, since any one may have been preempted.
        handle.alwaysTimed = Math.min(statement.lastNanos, statement.earlierNanos) >= AFFORDS_CLOCK_NANOS
                || (statement.failedAt != 0 && now - statement.failedAt < TIMED_AFTER_FAILURE_NANOS);
        statement.earlierNanos = statement.lastNanos;
        handle.threshold = Math.max(1, (long) (StatementHandle.ALWAYS * Math.min(1, target / statement.rate)));
        needsFastTicks |= !handle.alwaysTimed;
    }
}
