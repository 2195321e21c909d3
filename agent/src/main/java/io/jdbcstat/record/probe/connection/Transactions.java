package io.jdbcstat.record.probe.connection;

import io.jdbcstat.event.Boundary;
import io.jdbcstat.event.Database;
import io.jdbcstat.event.IdleGap;
import io.jdbcstat.event.StatementHandle;
import io.jdbcstat.event.TransactionEnd;
import io.jdbcstat.event.queue.Clock;
import io.jdbcstat.record.probe.state.ConnectionState;
import io.jdbcstat.record.probe.state.Frame;
import io.jdbcstat.record.probe.state.Outbox;
import io.jdbcstat.record.probe.state.ThreadState;
import org.jspecify.annotations.Nullable;

/** Follows transactions from the calls that open and end them, and measures the gaps inside them. */
public record Transactions(Clock clock, Outbox outbox) {
    private static final long SENT_GAP_NANOS = 1_000_000;

    /** With auto-commit off, the first statement opens a transaction; with it on, only a {@code BEGIN} does. */
    public void statementStarts(Frame frame, StatementHandle handle) {
        ConnectionState connection = frame.connection;
        if (connection.inTransaction) {
            connection.transactionStatements++;
            chargeGap(frame.thread, connection, frame.startNanos, frame.timed);
        } else if (connection.manualCommit || handle.boundary == Boundary.BEGIN) {
            begin(connection, frame.timed ? frame.startNanos : clock.nanoTime());
        }
    }

    private static void begin(ConnectionState connection, long now) {
        connection.transactionStartedAt = now;
        connection.transactionStatements = 1;
        connection.inTransaction = true;
    }

    /** A statement such as {@code COMMIT} has run. */
    public void boundaryPassed(Frame frame, Boundary boundary, @Nullable Throwable failure) {
        ConnectionState connection = frame.connection;
        if (boundary == Boundary.USE) {
            CurrentDatabase.afterUse(connection, failure != null);
        } else if (boundary.endsTransaction() && boundary != Boundary.ENDS_WITHIN) {
            long start = frame.timed ? frame.startNanos : clock.nanoTime();
            boolean commits = boundary == Boundary.COMMIT || boundary == Boundary.COMMIT_AND_CHAIN;
            ended(frame.thread, connection, commits, start, failure != null);
            if (failure == null && (boundary == Boundary.COMMIT_AND_CHAIN || boundary == Boundary.ROLLBACK_AND_CHAIN)) {
                begin(connection, connection.idleSince);
            }
        } else if (boundary == Boundary.ENDS_WITHIN
                || (failure != null && !connection.manualCommit && connection.transactionStatements == 1)) {
            connection.inTransaction = false;
        }
    }

    /** Charges the time since the connection was last in use to its last statement. */
    void chargeGap(ThreadState thread, ConnectionState connection, long now, boolean nowIsExact) {
        long gap = now - connection.idleSince;
        if (!nowIsExact || !connection.idleSinceIsExact) {
            // A tick falls into a gap as often as the gap is long. The cap keeps a stalled clock from inventing one.
            long cap = 2 * Clock.SLOW_PERIOD_NANOS * (clock.tick - connection.idleSinceTick);
            gap = Math.min(clock.coarseNanos - connection.idleSinceCoarse, cap);
        }
        long owed = connection.idleNanosOwed + Math.max(0, gap);
        connection.idleNanosOwed = owed < SENT_GAP_NANOS ? (int) owed : 0;
        StatementHandle before = connection.statement;
        if (owed >= SENT_GAP_NANOS && before != null && outbox.hasRoom(thread)) {
            outbox.add(thread, new IdleGap(before, connection.context, owed));
        }
    }

    /** A commit or rollback that began at {@code start} has just returned. */
    void ended(ThreadState thread, ConnectionState connection, boolean committed, long start, boolean failed) {
        long now = clock.nanoTime();
        Database database = connection.database();
        int statements = connection.inTransaction ? connection.transactionStatements : 0;
        long length = connection.inTransaction ? now - connection.transactionStartedAt : 0;
        connection.idleSince = now;
        connection.inTransaction = false;
        send(thread, new TransactionEnd(database, committed, failed, now - start, length, statements));
    }

    void send(ThreadState thread, TransactionEnd end) {
        if (outbox.hasRoom(thread)) {
            outbox.add(thread, end);
            outbox.sendIfShortLived(thread);
        } else {
            outbox.countInstead(thread, end.database, end.committed ? Database.COMMITS : Database.ROLLBACKS);
            outbox.count(thread, end.database, Database.FAILURES, end.failed ? 1 : 0);
            outbox.count(thread, end.database, Database.TRANSACTIONS, end.statements > 0 ? 1 : 0);
            outbox.count(thread, end.database, Database.STATEMENTS, end.statements);
        }
    }
}
