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
 * The way of a prepared statement that a thread runs again within one tick, outside a transaction. The checks of its
 * last execution still hold, so a few comparisons stand for them. A skipped execution takes no clock, no object and a
 * few stores; a recorded one, or anything unusual, ends in {@link Executions#finish}.
 *
 * <p>The JIT inlines this into the driver, and compiles that again for each branch that is taken for the first time. So
 * the conditions that change when a statement turns hot are folded into numbers that share a branch.
 */
@SuppressWarnings("ReferenceEquality")
record Shortcut(Switchboard switchboard, Ticker ticker) {

    /** The frame, if the execution takes this way. If not, nothing has changed, and the draw is still to be made. */
    @Nullable
    Frame enter(StatementFields fields) {
        Policy policy = switchboard.policy;
        if (policy.off
                || !(fields.jdbcstat$text() instanceof Series series)
                || !(fields.jdbcstat$owner() instanceof Session session)
                || !(session.worker instanceof Caller caller)) {
            return null;
        }
        Frame frame = caller.frame;
        int recordedLast = frame.permit ^ policy.id;
        if ((recordedLast >>> 1 | changeSinceLast(caller, session)) != 0
                || !isSame(caller, session, series)
                || fields.jdbcstat$pending() != null) {
            return null;
        }
        long threshold = policy.auto ? series.threshold : policy.threshold;
        long random = caller.peekRandom();
        if ((recordedLast | (Caller.drawOf(random) - threshold) >>> 63) == 0) {
            start(caller, session);
            frame.role = Frame.SHORTCUT;
            session.startedAt = frame.startCoarseNanos;
            return frame;
        }
        if (((recordedLast ^ 1) | (threshold ^ Policy.ALWAYS) | series.probes.due(random)) != 0) {
            return null;
        }
        start(caller, session);
        frame.random = (int) random;
        frame.fillIn(true, threshold);
        frame.startNanos = ticker.nanoTime();
        session.startedAt = frame.startNanos;
        return frame;
    }

    /** 0 if the tick and the unit of work are the same, and the repeats need no look. */
    private long changeSinceLast(Caller caller, Session session) {
        RepeatDetector repeats = caller.repeats;
        return (caller.frame.startTick ^ ticker.tick) | (repeats.quietLeft - 1) >>> 31 | (session.unit ^ repeats.unit);
    }

    private static boolean isSame(Caller caller, Session session, Series series) {
        Frame frame = caller.frame;
        return caller.refersTo(Thread.currentThread())
                && !frame.open
                && frame.series == series
                && frame.session == session
                && session.series == series
                && !session.manualCommit;
    }

    private static void start(Caller caller, Session session) {
        caller.nextRandom();
        caller.repeats.quietLeft--;
        session.state = Session.EXECUTING;
    }

    /** 0 if the execution was skipped this way and has seen no tick. */
    int obstacleToExit(Frame frame) {
        return (frame.role ^ Frame.SHORTCUT) | (ticker.tick ^ frame.startTick);
    }

    static void exit(Frame frame, @Nullable ResultFields result) {
        Tally tally = frame.tally;
        if (tally != null) {
            tally.executed++;
        }
        Session session = frame.session;
        session.state = Session.IDLE;
        if (result != null) {
            Fetches.follow(result, session, frame.series);
        }
    }
}
