package io.jdbcstat.record.probe;

import io.jdbcstat.event.Context;
import io.jdbcstat.event.Detail;
import io.jdbcstat.event.Event;
import io.jdbcstat.event.Parcel;
import io.jdbcstat.event.Tally;
import io.jdbcstat.event.queue.Clock;
import io.jdbcstat.event.queue.Status;
import io.jdbcstat.hook.ResultFields;
import io.jdbcstat.hook.StatementFields;
import io.jdbcstat.record.probe.state.ConnectionState;
import io.jdbcstat.record.probe.state.Failures;
import io.jdbcstat.record.probe.state.Frame;
import io.jdbcstat.record.probe.state.Nesting;
import io.jdbcstat.record.probe.state.Outbox;
import io.jdbcstat.record.probe.state.ThreadState;
import io.jdbcstat.record.probe.state.ThreadTable;
import org.jspecify.annotations.Nullable;

/**
 * Follows an execution's results as the application receives them: rows, update counts and the time inside {@code
 * next}.
 *
 * <p>Most drivers have all the rows in memory by then, and timing each would cost more than delivering it. So a call is
 * timed only if it may go to the server, or its execution was drawn for that.
 */
record Fetches(Status status, Clock clock, ThreadTable threads, Outbox outbox) {
    private static final long NOT_FOLLOWED = 0;
    private static final long UNTIMED = 2;

    /** Set in a time that is passed on, so that it is neither of the values above. */
    private static final long TIME_MARK = 1;

    long beforeNext(ResultFields result) {
        Execution execution = (Execution) result.jdbcstat$execution();
        if (execution == null || execution.insideNext) {
            return NOT_FOLLOWED;
        }
        execution.insideNext = true;
        execution.connection.state = ConnectionState.INSIDE_NEXT;
        boolean timed = (execution.fetchWeight != 0 || execution.rowsRead >= execution.fetchSize) && execution.recorded;
        return timed ? clock.nanoTime() | TIME_MARK : UNTIMED;
    }

    void afterNext(ResultFields result, long entry, boolean hasRow, @Nullable Throwable failure) {
        Execution execution = (Execution) result.jdbcstat$execution();
        if (execution == null) {
            return;
        }
        execution.insideNext = false;
        ConnectionState connection = execution.connection;
        connection.state = hasRow ? ConnectionState.BETWEEN_ROWS : ConnectionState.IDLE;
        if (entry != UNTIMED) {
            connection.idleSince = clock.nanoTime();
            long nanos = Math.max(0, connection.idleSince - (entry & ~TIME_MARK));
            add(
                    execution,
                    execution.rowsRead >= execution.fetchSize ? nanos : nanos * execution.fetchWeight,
                    hasRow ? 1 : 0);
        } else if (hasRow) {
            connection.idleSince = execution.rowsRead == 0 ? connection.idleSince : ConnectionState.NOT_TIMED;
            add(execution, 0, 1);
        }
        if (hasRow) {
            execution.rowsRead++;
        } else {
            end(result, execution, failure);
        }
    }

    private void add(Execution execution, long nanos, long rows) {
        Parcel parcel = execution.parcel;
        boolean grown = parcel != null
                && (nanos == 0 || execution.fetchEvent)
                && parcel.grow(execution.parcelSize, nanos, rows);
        if (!grown && execution.recorded) {
            addElsewhere(execution, nanos, rows);
        }
    }

    /** For an execution whose event can no longer change, or that has none. */
    private void addElsewhere(Execution execution, long nanos, long rows) {
        Tally tally = execution.tally;
        if (tally == null || tally.retired) {
            ThreadState thread = threads.at(execution.connection);
            long header = Event.FETCH | (tally == null ? execution.header & ~Event.FAILED : Event.ALONE);
            Parcel parcel = outbox.add(thread, header, execution.context, 0, nanos, rows);
            if (parcel != null) {
                execution.parcel = parcel;
                execution.parcelSize = parcel.size();
                execution.fetchEvent = true;
                return;
            }
            tally = Event.is(header, Event.SCALED)
                    ? null
                    : outbox.tallyOf(thread, Event.EXECUTION, execution.context.subject);
            execution.tally = tally;
        }
        if (tally == null) {
            execution.context.noteMissed(1);
        } else {
            tally.add(execution.thread.stripe, Tally.AMOUNT, rows);
            tally.add(execution.thread.stripe, Tally.SECOND, nanos);
        }
    }

    void closed(ResultFields result) {
        Execution execution = (Execution) result.jdbcstat$execution();
        if (execution == null) {
            return;
        }
        // A driver closes the last result set from inside the next call.
        ConnectionState connection = execution.connection;
        if (connection.state == ConnectionState.BETWEEN_ROWS || connection.state == ConnectionState.INSIDE_NEXT) {
            connection.state = ConnectionState.IDLE;
        }
        if (connection.state == ConnectionState.IDLE && !execution.insideNext) {
            end(result, execution, null);
        } else if (!execution.insideNext) {
            result.jdbcstat$execution(null);
        }
    }

    private void end(ResultFields result, Execution execution, @Nullable Throwable failure) {
        result.jdbcstat$execution(null);
        ConnectionState connection = execution.connection;
        if (connection.inTransaction && execution.rowsRead > 1 && execution.isTimed()) {
            // The gap begins at the end of a long read.
            connection.idleSince = clock.nanoTime();
        }
        if (failure != null) {
            countFailure(execution.context, failure);
        }
        outbox.sendIfShortLived(threads.at(connection));
    }

    private void countFailure(Context context, Throwable failure) {
        if (status.policy.mutes(context)) {
            return;
        }
        ThreadState thread = threads.current();
        Detail detail = new Detail(context);
        detail.sqlstate = Failures.sqlstate(failure);
        if (outbox.add(thread, Event.FETCH | Event.FAILED | Event.ALONE, detail, 0, 0, 0) == null) {
            Tally tally = outbox.tallyOf(thread, Event.EXECUTION, context.subject);
            if (tally == null) {
                context.noteMissed(1);
            } else {
                tally.add(thread.stripe, Tally.FAILURES, 1);
            }
        }
    }

    void resultSetReceived(StatementFields statement, ResultFields result) {
        if (statement.jdbcstat$pending() instanceof Execution execution && !execution.resultTaken) {
            execution.resultTaken = true;
            execution.insideNext = false;
            execution.rowsRead = 0;
            result.jdbcstat$execution(execution);
        }
    }

    /** A routine may open several, beside its ordinary results. */
    void cursorReceived(StatementFields statement, ResultFields result) {
        if (statement.jdbcstat$pending() instanceof Execution execution) {
            result.jdbcstat$execution(execution);
        }
    }

    /** For a routine that {@code executeUpdate} ran, whose count the application has had. */
    static void awaitCursors(Execution execution) {
        if (execution.statement != null) {
            execution.resultTaken = true;
            execution.statement.jdbcstat$pending(execution);
        }
    }

    void updateCountReceived(StatementFields statement, long count) {
        if (count > 0 && statement.jdbcstat$pending() instanceof Execution execution && !execution.resultTaken) {
            execution.resultTaken = true;
            add(execution, 0, count);
        }
    }

    @Nullable
    Frame beforeMoreResults(StatementFields statement) {
        if (!(statement.jdbcstat$pending() instanceof Execution execution)) {
            return null;
        }
        Frame frame = Nesting.forHousekeeping(threads.at(execution.connection), execution.connection, false);
        if (frame != null) {
            frame.startNanos = clock.nanoTime();
            // Not a state of fetching, which the driver would end by closing the last result set.
            execution.connection.state = ConnectionState.EXECUTING;
        }
        return frame;
    }

    /** {@code frame}: null if the call was a part of another. */
    void afterMoreResults(@Nullable Frame frame, StatementFields statement, @Nullable Throwable failure) {
        if (!(statement.jdbcstat$pending() instanceof Execution execution)) {
            return;
        }
        execution.resultTaken = false;
        if (frame == null) {
            return;
        }
        ConnectionState connection = frame.connection;
        connection.state = ConnectionState.IDLE;
        connection.idleSince = clock.nanoTime();
        add(execution, connection.idleSince - frame.startNanos, 0);
        if (failure != null) {
            // SQL Server can fail again in each further result, but a call is one error at most.
            statement.jdbcstat$pending(null);
            countFailure(execution.context, failure);
        }
        outbox.sendIfShortLived(frame.thread);
    }
}
