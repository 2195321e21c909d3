package io.jdbcstat.probe;

import io.jdbcstat.handoff.Policy;
import io.jdbcstat.handoff.Series;
import io.jdbcstat.handoff.Session;
import io.jdbcstat.handoff.Switchboard;
import io.jdbcstat.handoff.Ticker;
import io.jdbcstat.hook.ResultFields;
import io.jdbcstat.hook.StatementFields;
import org.jspecify.annotations.Nullable;

/**
 * The way of a prepared statement's execution that is not drawn, outside a transaction: no clock, no object, and a few
 * stores. It fills in only a part of its frame, and anything unusual makes {@link Frame#expand} fill in the rest, after
 * which {@link Executions} carries on. It is small so that the JIT can inline all of it into the driver.
 */
@SuppressWarnings("ReferenceEquality")
record Shortcut(Switchboard switchboard, Ticker ticker, Callers callers, CostlyProbes probes) {

    /** The frame, if the execution takes this way. If not, nothing has changed, and the draw is still to be made. */
    @Nullable
    Frame enter(StatementFields fields) {
        Policy policy = switchboard.policy;
        if (policy.off || !(fields.jdbcstat$text() instanceof Series series)) {
            return null;
        }
        long threshold = policy.auto ? series.threshold : policy.threshold;
        if (threshold == Policy.ALWAYS
                || !series.allowsShortcut(policy)
                || !(fields.jdbcstat$owner() instanceof Session session)
                || session.manualCommit
                || session.inTransaction) {
            return null;
        }
        Caller caller = callers.get();
        Frame frame = caller.frame;
        if (frame.open || Caller.isDrawn(caller.peekRandom(), threshold)) {
            return null;
        }
        caller.nextRandom();
        Executions.takePending(fields);
        frame.role = Frame.SHORTCUT;
        frame.startTick = ticker.tick;
        long now = ticker.coarseNanos;
        if (frame.series != series || frame.session != session || frame.policy != policy) {
            frame.retarget(series, session, policy);
        }
        caller.repeats.executed(session, series, now, probes);
        session.startExecuting(series, caller.worker, now);
        return frame;
    }

    /** Whether the execution ended on this way too. If not, nothing has changed. */
    boolean exit(Frame frame, @Nullable ResultFields result) {
        if (frame.role != Frame.SHORTCUT || ticker.tick != frame.startTick) {
            return false;
        }
        Series series = frame.series;
        Policy policy = frame.policy;
        boolean accounted = policy.auto
                ? Recorder.countInOpenTally(frame.caller, series)
                : series.skippedEpoch == switchboard.epoch && series.skippedWeight >= policy.weight;
        if (!accounted) {
            return false;
        }
        Session session = frame.session;
        session.state = Session.IDLE;
        session.touch(ticker);
        if (result != null) {
            Fetches.follow(result, session, series);
        }
        return true;
    }
}
