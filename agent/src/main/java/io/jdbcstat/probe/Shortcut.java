package io.jdbcstat.probe;

import io.jdbcstat.handoff.Policy;
import io.jdbcstat.handoff.Series;
import io.jdbcstat.handoff.Session;
import io.jdbcstat.handoff.Switchboard;
import io.jdbcstat.handoff.Tally;
import io.jdbcstat.handoff.Ticker;
import io.jdbcstat.hook.ResultFields;
import io.jdbcstat.hook.StatementFields;
import org.jspecify.annotations.Nullable;

/**
 * The way of a prepared statement that a thread runs again and does not draw, outside a transaction: no clock, no
 * object, and a few stores. It fills in only a part of its frame; anything unusual makes {@link Frame#expand} fill in
 * the rest, and {@link Executions} carries on.
 *
 * <p>It is small, so that the JIT inlines it into the driver, and flat: a helper with a branch of its own would keep the
 * profile from before the statement turned hot, and cost one more recompilation when it does.
 */
@SuppressWarnings("ReferenceEquality")
record Shortcut(Switchboard switchboard, Ticker ticker, Callers callers) {

    /** The frame, if the execution takes this way. If not, nothing has changed, and the draw is still to be made. */
    @Nullable
    Frame enter(StatementFields fields) {
        Policy policy = switchboard.policy;
        if (policy.off || !(fields.jdbcstat$text() instanceof Series series)) {
            return null;
        }
        long threshold = policy.auto ? series.threshold : policy.threshold;
        if (threshold == Policy.ALWAYS) {
            return null;
        }
        Caller caller = callers.get();
        Frame frame = caller.frame;
        Session session = frame.session;
        RepeatDetector repeats = caller.repeats;
        int tick = ticker.tick;
        // The last execution's checks still hold if nothing has changed since. The next tick renews them.
        // What changes now and then shares one branch, so that the JIT has seen it taken.
        long changed =
                (frame.repeatableAtTick ^ tick) | (frame.repeatableUnder ^ policy.id) | (session.unit ^ repeats.unit);
        long drawnOrDue = ((Caller.drawOf(caller.peekRandom()) - threshold) | (repeats.quietLeft - 1L)) >>> 63;
        if ((changed | drawnOrDue) != 0
                || frame.open
                || frame.series != series
                || fields.jdbcstat$owner() != session
                || fields.jdbcstat$pending() != null
                || session.series != series
                || session.worker != caller.worker
                || session.manualCommit) {
            return null;
        }
        caller.nextRandom();
        repeats.quietLeft--;
        frame.role = Frame.SHORTCUT;
        frame.startTick = tick;
        session.startedAt = frame.startCoarseNanos;
        session.state = Session.EXECUTING;
        return frame;
    }

    /** Whether the execution ended on this way too. If not, nothing has changed. */
    boolean exit(Frame frame, @Nullable ResultFields result) {
        if (((frame.role ^ Frame.SHORTCUT) | (ticker.tick ^ frame.startTick)) != 0) {
            return false;
        }
        Tally tally = frame.tally;
        if (tally != null) {
            tally.executed++;
        }
        Session session = frame.session;
        session.state = Session.IDLE;
        if (result != null) {
            Fetches.follow(result, session, frame.series);
        }
        return true;
    }
}
