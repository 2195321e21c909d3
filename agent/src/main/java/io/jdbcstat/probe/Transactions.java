package io.jdbcstat.probe;

import io.jdbcstat.handoff.Database;
import io.jdbcstat.handoff.Detail;
import io.jdbcstat.handoff.Series;
import io.jdbcstat.handoff.Session;
import io.jdbcstat.handoff.Ticker;
import org.jspecify.annotations.Nullable;

/** Follows transactions from the calls that open and end them, and charges the gaps inside them. */
record Transactions(Ticker ticker, Recorder recorder) {
    private static final long REPORTED_GAP_NANOS = 1_000_000;

    /** With auto-commit off, the first statement opens a transaction; with it on, only a {@code BEGIN} does. */
    void statementComing(Frame frame) {
        Session session = frame.session;
        if (!session.inTransaction && (session.manualCommit || frame.series.boundary == Series.Boundary.BEGIN)) {
            session.inTransaction = true;
            session.transactionStatements = 0;
            session.unit++;
        }
    }

    void statementStarts(Frame frame, long now) {
        Session session = frame.session;
        if (session.transactionStatements++ == 0) {
            session.transactionStartedAt = frame.timed ? now : ticker.nanoTime();
            session.lastSite = null;
        } else {
            chargeGap(frame.caller, session, now, frame.timed);
        }
    }

    /** A statement such as {@code COMMIT} has run. */
    void boundaryPassed(Frame frame, @Nullable Throwable failure) {
        Series.Boundary boundary = frame.series.boundary;
        Session session = frame.session;
        if (boundary == Series.Boundary.ENDS_WITHIN) {
            forget(session);
        } else if (boundary != Series.Boundary.BEGIN) {
            long start = frame.timed ? frame.startNanos : ticker.nanoTime();
            ended(frame.caller, session, boundary == Series.Boundary.COMMIT, start, failure);
        } else if (failure != null && !session.manualCommit && session.transactionStatements == 1) {
            forget(session);
        }
    }

    /** Charges the time since the connection was last in use to its last statement. */
    void chargeGap(Caller caller, Session session, long now, boolean nowIsExact) {
        long gap = now - session.idleSince;
        if (!nowIsExact || !session.idleSinceIsExact) {
            // A tick falls into a gap as often as the gap is long. The cap keeps a stalled clock from inventing one.
            long cap = 2 * Ticker.SLOW_PERIOD_NANOS * (ticker.tick - session.idleSinceTick);
            gap = Math.min(ticker.coarseNanos - session.idleSinceCoarse, cap);
        }
        session.idleNanosOwed += Math.max(0, gap);
        Series before = session.series;
        if (session.idleNanosOwed >= REPORTED_GAP_NANOS && before != null) {
            recorder.sendIdleGap(caller, before, session.idleNanosOwed, session.lastSite);
            session.idleNanosOwed = 0;
        }
        session.lastSite = null;
    }

    /** A commit or rollback that began at {@code start} has just returned. */
    void ended(Caller caller, Session session, boolean committed, long start, @Nullable Throwable failure) {
        long now = ticker.nanoTime();
        Database database = Executions.databaseOf(session);
        Detail detail = failure == null ? null : Failures.detailOf(Failures.sqlstate(failure));
        recorder.measured(caller, committed ? database.commits() : database.rollbacks(), now - start, 0, detail);
        if (session.inTransaction) {
            long length = now - session.transactionStartedAt;
            recorder.measured(caller, database.transactions(), length, session.transactionStatements, null);
        }
        session.idleSince = now;
        forget(session);
    }

    static void forget(Session session) {
        session.inTransaction = false;
        session.unit++;
    }
}
