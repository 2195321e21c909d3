package io.jdbcstat.record.probe.connection;

import io.jdbcstat.event.Boundary;
import io.jdbcstat.event.Context;
import io.jdbcstat.event.Database;
import io.jdbcstat.event.Event;
import io.jdbcstat.event.StatementHandle;
import io.jdbcstat.event.Tally;
import io.jdbcstat.event.queue.Clock;
import io.jdbcstat.event.queue.Status;
import io.jdbcstat.record.probe.state.ConnectionState;
import io.jdbcstat.record.probe.state.Frame;
import io.jdbcstat.record.probe.state.Outbox;
import io.jdbcstat.record.probe.state.Sampler;
import io.jdbcstat.record.probe.state.ThreadState;
import io.jdbcstat.sql.DatabaseSwitch;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Follows transactions from the calls that open and end them, and measures the gaps inside them. */
public record Transactions(Clock clock, Outbox outbox) {
    private static final long SENT_GAP_NANOS = 1_000_000;

    /** With auto-commit off, the first statement opens a transaction; with it on, only a {@code BEGIN} does. */
    public void statementStarts(ThreadState thread, ConnectionState connection, Context context, long now) {
        if (connection.inTransaction) {
            connection.transactionStatements++;
            chargeGap(thread, connection, now);
        } else if (connection.manualCommit || context.statement().boundary == Boundary.BEGIN) {
            begin(connection, timeOr(now));
        }
    }

    private long timeOr(long known) {
        return known == ConnectionState.NOT_TIMED ? clock.nanoTime() : known;
    }

    private static void begin(ConnectionState connection, long now) {
        connection.transactionStartedAt = now;
        connection.transactionStatements = 1;
        connection.writes.clear();
        connection.inTransaction = true;
    }

    /** A statement such as {@code USE} is about to run. Its normalised text will not do: that has lost its values. */
    public static void boundaryStarts(ConnectionState connection, StatementHandle statement, @Nullable String sql) {
        if (statement.boundary == Boundary.USE) {
            CurrentDatabase.beforeUse(connection, sql);
        } else if (statement.boundary == Boundary.SETS_AUTO_COMMIT && sql != null) {
            connection.nextAutoCommit = DatabaseSwitch.autoCommitAfter(sql, connection.database().dialect);
        }
    }

    /** A statement such as {@code COMMIT} has run. */
    public void boundaryPassed(Frame frame, StatementHandle statement, long start, @Nullable Throwable failure) {
        ConnectionState connection = frame.connection;
        Boundary boundary = Objects.requireNonNull(statement.boundary);
        if (boundary == Boundary.USE) {
            CurrentDatabase.afterUse(connection, failure != null);
        } else if (boundary == Boundary.SETS_AUTO_COMMIT) {
            Boolean on = connection.nextAutoCommit;
            if (on != null && failure == null) {
                connection.inTransaction &= !on && connection.transactionStatements > 1;
                connection.manualCommit = !on;
                connection.autoCommitKnown = true;
            }
        } else if (boundary == Boundary.ENDS_WITHIN
                || boundary == Boundary.COMMIT_WITHIN
                || boundary == Boundary.ROLLBACK_WITHIN) {
            endedWithin(frame, boundary, failure);
        } else if (boundary.endsTransaction()) {
            ended(frame.thread, connection, boundary.commits(), timeOr(start), failure != null);
            if (failure == null && (boundary == Boundary.COMMIT_AND_CHAIN || boundary == Boundary.ROLLBACK_AND_CHAIN)) {
                begin(connection, connection.idleSince);
            }
        } else if (failure != null && !connection.manualCommit && connection.transactionStatements == 1) {
            connection.inTransaction = false;
        }
    }

    /** A text or a batch has ended the transaction among other work, whose time includes that of the commit. */
    public void endedWithin(Frame frame, Boundary boundary, @Nullable Throwable failure) {
        // After a failure, nothing tells whether the server got as far as the commit.
        if (boundary != Boundary.ENDS_WITHIN && failure == null) {
            ended(frame.thread, frame.connection, boundary.commits(), clock.nanoTime(), false);
        }
        frame.connection.inTransaction = false;
    }

    /** Charges the time since the connection was last in use to its last statement. */
    void chargeGap(ThreadState thread, ConnectionState connection, long now) {
        long since = connection.idleSince;
        if (since != ConnectionState.NOT_TIMED && thread.mode != Sampler.SKIPS) {
            long owed = connection.idleNanosOwed + Math.max(0, now - since);
            connection.idleNanosOwed = owed < SENT_GAP_NANOS ? (int) owed : 0;
            if (owed >= SENT_GAP_NANOS) {
                sendGap(thread, connection.context, owed, now);
            }
        }
    }

    private void sendGap(ThreadState thread, @Nullable Context after, long nanos, long now) {
        if (nanos >= Status.LONG_GAP_NANOS) {
            outbox.status().longGapAt = now;
            outbox.queues().wakeAggregator();
        }
        long weight = Event.is(thread.weight, Event.SCALED) ? thread.weight : Event.ALONE;
        if (after != null && outbox.add(thread, Event.GAP | weight, after, 0, nanos, 0) == null) {
            Tally tally = outbox.tallyOf(thread, Event.GAP, after.subject);
            if (tally == null) {
                outbox.status().missedAnywhere.raise();
            } else {
                Outbox.count(thread, tally, Math.round(nanos * Event.scale(weight)));
            }
        }
    }

    /** A commit or rollback that began at {@code start} has just returned. */
    void ended(ThreadState thread, ConnectionState connection, boolean committed, long start, boolean failed) {
        long now = clock.nanoTime();
        int statements = connection.inTransaction ? connection.transactionStatements : 0;
        long length = connection.inTransaction ? now - connection.transactionStartedAt : 0;
        connection.idleSince = now;
        connection.inTransaction = false;
        connection.writes.clear();
        send(thread, connection.database(), headerOf(committed, failed), now - start, length, statements);
    }

    static int headerOf(boolean committed, boolean failed) {
        return (committed ? Event.COMMIT : Event.ROLLBACK) | (failed ? Event.FAILED : 0);
    }

    /** {@code statements}: 0 if no transaction was open. */
    void send(ThreadState thread, Database database, int header, long nanos, long length, int statements) {
        Tally tally = outbox.record(thread, header, database, database, length, nanos, statements);
        if (tally != null && statements > 0) {
            tally.add(thread.stripe, Tally.AMOUNT, statements);
            tally.add(thread.stripe, Tally.SECOND, length);
            tally.add(thread.stripe, Tally.THIRD, 1);
        }
        outbox.sendIfShortLived(thread);
    }
}
