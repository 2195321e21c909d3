package io.jdbcstat.probe;

import io.jdbcstat.handoff.Database;
import io.jdbcstat.handoff.Policy;
import io.jdbcstat.handoff.Series;
import io.jdbcstat.handoff.Session;
import io.jdbcstat.handoff.Switchboard;
import io.jdbcstat.handoff.Ticker;
import io.jdbcstat.hook.ConnectionFields;
import org.jspecify.annotations.Nullable;

/** The calls on a connection that make no statement: commit, rollback, close and the driver's housekeeping. */
@SuppressWarnings("ReferenceEquality")
record ConnectionCalls(
        Switchboard switchboard,
        Ticker ticker,
        Callers callers,
        Connections connections,
        Transactions transactions,
        Borrows borrows) {

    @Nullable
    Frame before(Object connection, ConnectionFields fields, String method) {
        Session session = connections.sessionOf(connection, fields);
        Caller caller = callers.at(session);
        if (closes(method)) {
            borrows.release(caller, connection);
        }
        Policy policy = switchboard.policy;
        Frame frame = session == Session.IGNORED ? null : Nesting.forHousekeeping(caller, session, false, policy);
        if (frame == null) {
            return null;
        }
        boolean ends = method.equals("commit") || method.equals("rollback");
        frame.timed =
                !policy.off && (ends || (session.inTransaction && (method.equals("setAutoCommit") || closes(method))));
        frame.ownsSession = frame.timed && ends;
        if (frame.timed) {
            frame.startNanos = ticker.nanoTime();
            if (session.inTransaction) {
                transactions.chargeGap(caller, session, frame.startNanos, true);
            }
        }
        if (frame.ownsSession) {
            showRunning(frame, method.equals("commit"));
        }
        return frame;
    }

    /** A commit that waits shows as such; the frame keeps the last statement meanwhile. */
    private static void showRunning(Frame frame, boolean commit) {
        Session session = frame.session;
        Database database = Executions.databaseOf(session);
        Series running = commit ? database.commits() : database.rollbacks();
        frame.series = session.series != null ? session.series : running;
        session.series = running;
        session.startedAt = frame.startNanos;
        session.state = Session.EXECUTING;
    }

    void after(Frame frame, Object connection, String method, @Nullable Object argument, @Nullable Throwable failure) {
        Session session = frame.session;
        if (frame.ownsSession) {
            session.state = Session.IDLE;
            session.series = frame.series;
        }
        if (frame.delegated) {
            connections.markWrapper(connection, session);
        } else if (method.equals("commit") || (method.equals("rollback") && argument == null)) {
            end(frame, method.equals("commit"), failure);
        } else if (method.equals("setAutoCommit") && failure == null && argument instanceof Boolean autoCommit) {
            if (autoCommit && session.manualCommit && session.inTransaction) {
                end(frame, true, null);
            }
            session.manualCommit = !autoCommit;
        } else if (closes(method)) {
            if (session.inTransaction) {
                end(frame, false, null);
            }
            session.closed = true;
        }
        if (frame.timed && session.inTransaction) {
            session.touch(ticker);
            session.idleSince = ticker.nanoTime();
        }
    }

    private void end(Frame frame, boolean committed, @Nullable Throwable failure) {
        if (frame.timed) {
            transactions.ended(frame.caller, frame.session, committed, frame.startNanos, failure);
        } else {
            Transactions.forget(frame.session);
        }
    }

    private static boolean closes(String method) {
        return method.equals("close") || method.equals("abort");
    }
}
