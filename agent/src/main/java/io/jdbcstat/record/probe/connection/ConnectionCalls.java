package io.jdbcstat.record.probe.connection;

import io.jdbcstat.event.queue.Clock;
import io.jdbcstat.event.queue.Status;
import io.jdbcstat.hook.ConnectionFields;
import io.jdbcstat.hook.ConnectionMethods;
import io.jdbcstat.record.probe.state.ConnectionState;
import io.jdbcstat.record.probe.state.Frame;
import io.jdbcstat.record.probe.state.Nesting;
import io.jdbcstat.record.probe.state.ThreadState;
import io.jdbcstat.record.probe.state.ThreadTable;
import io.jdbcstat.sql.Dialect;
import org.jspecify.annotations.Nullable;

/** The calls on a connection that make no statement: commit, rollback, close and the driver's housekeeping. */
@SuppressWarnings("ReferenceEquality")
public record ConnectionCalls(
        Status status,
        Clock clock,
        ThreadTable threads,
        Connections connections,
        Transactions transactions,
        Borrows borrows) {

    /** {@code method}: one of {@link ConnectionMethods}. */
    public @Nullable Frame before(Object connection, ConnectionFields fields, int method) {
        ConnectionState state = connections.stateOf(connection, fields);
        if (method == ConnectionMethods.CLOSE) {
            borrows.release(connection, null);
        }
        if (state == ConnectionState.IGNORED) {
            return null;
        }
        ThreadState thread = threads.at(state);
        Frame frame = Nesting.forHousekeeping(thread, state, false);
        if (frame == null) {
            return null;
        }
        boolean ends = method == ConnectionMethods.COMMIT || method == ConnectionMethods.ROLLBACK;
        frame.timed = (ends || (state.inTransaction && method != ConnectionMethods.OTHER)) && !status.policy.off;
        frame.ownsConnection = frame.timed && ends;
        if (frame.timed) {
            frame.startNanos = clock.nanoTime();
            if (state.inTransaction) {
                transactions.chargeGap(thread, state, frame.startNanos);
            }
        }
        if (frame.ownsConnection) {
            state.startedAt = frame.startNanos;
            state.state =
                    method == ConnectionMethods.COMMIT ? ConnectionState.COMMITTING : ConnectionState.ROLLING_BACK;
        }
        state.usedBy(thread);
        return frame;
    }

    public void after(
            Frame frame, Object connection, int method, @Nullable Object argument, @Nullable Throwable failure) {
        ConnectionState state = frame.connection;
        if (frame.ownsConnection) {
            state.state = ConnectionState.IDLE;
        }
        if (frame.delegated) {
            connections.markWrapper(connection, state);
        } else if (method == ConnectionMethods.COMMIT) {
            end(frame, true, failure != null);
            // An application that commits has auto-commit off, as by a driver's default.
            Connections.readAutoCommit(connection, state);
        } else if (method == ConnectionMethods.ROLLBACK && argument == null) {
            // A JTA pool rolls back at each return, after the transaction manager has ended the work.
            if (state.inTransaction || !state.managed) {
                end(frame, false, failure != null);
            }
        } else if (method == ConnectionMethods.SET_AUTO_COMMIT && failure == null && argument instanceof Boolean on) {
            if (on && state.manualCommit && state.inTransaction) {
                end(frame, true, false);
            }
            state.manualCommit = !on;
            state.autoCommitKnown = true;
        } else if (method == ConnectionMethods.CLOSE && failure == null) {
            if (state.inTransaction && !state.inBranch) {
                // Oracle's driver commits at close, though not at abort, which has an argument.
                end(frame, argument == null && state.database().dialect == Dialect.ORACLE, false);
            }
            state.closed = true;
        } else if ((method == ConnectionMethods.SET_CATALOG || method == ConnectionMethods.SET_SCHEMA)
                && failure == null
                && argument instanceof String name) {
            connections.introduce(connection, state);
            CurrentDatabase.set(state, name, method == ConnectionMethods.SET_SCHEMA);
        }
        if (frame.timed && state.inTransaction) {
            state.idleSince = clock.nanoTime();
        }
    }

    private void end(Frame frame, boolean committed, boolean failed) {
        if (frame.timed) {
            transactions.ended(frame.thread, frame.connection, committed, frame.startNanos, failed);
        } else {
            frame.connection.inTransaction = false;
        }
    }
}
