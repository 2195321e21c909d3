package io.jdbcstat.record.probe;

import io.jdbcstat.event.Execution;
import io.jdbcstat.event.Fetch;
import io.jdbcstat.event.Results;
import io.jdbcstat.event.StatementHandle;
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
 * timed only if it may go to the server, or its execution was drawn for that; see {@link Results}.
 */
record Fetches(Status status, Clock clock, ThreadTable threads, Outbox outbox) {
    private static final long NOT_FOLLOWED = 0;
    private static final long UNTIMED = 2;

    /** Set in a time that is passed on, so that it is neither of the values above. */
    private static final long TIME_MARK = 1;

    static void follow(
            ResultFields result, ConnectionState connection, @Nullable Execution event, StatementHandle handle) {
        result.jdbcstat$source(connection);
        result.jdbcstat$execution(event != null ? event : handle);
        result.jdbcstat$insideNext(false);
    }

    long beforeNext(ResultFields result) {
        ConnectionState connection = (ConnectionState) result.jdbcstat$source();
        if (connection == null || result.jdbcstat$insideNext()) {
            return NOT_FOLLOWED;
        }
        result.jdbcstat$insideNext(true);
        connection.state = ConnectionState.INSIDE_NEXT;
        return result.jdbcstat$execution() instanceof Results event && event.timesNext()
                ? clock.nanoTime() | TIME_MARK
                : UNTIMED;
    }

    void afterNext(ResultFields result, long entry, boolean hasRow, @Nullable Throwable failure) {
        result.jdbcstat$insideNext(false);
        ConnectionState connection = (ConnectionState) result.jdbcstat$source();
        if (connection == null) {
            return;
        }
        connection.state = hasRow ? ConnectionState.BETWEEN_ROWS : ConnectionState.IDLE;
        connection.touch(clock);
        if ((hasRow || entry != UNTIMED) && result.jdbcstat$execution() instanceof Results event) {
            long nanos = entry == UNTIMED ? 0 : Math.max(0, clock.nanoTime() - (entry & ~TIME_MARK));
            ThreadState thread = threads.at(connection);
            Results open = Outbox.isOpen(thread, event) ? event : goOn(thread, event, hasRow ? 1 : 0, nanos);
            if (open == event) {
                open.addFetchTime(nanos);
                open.addRows(hasRow ? 1 : 0);
            } else if (open != null) {
                result.jdbcstat$execution(open);
            }
        }
        if (!hasRow) {
            end(result, connection, failure);
        }
    }

    /** Sends further results of an event that can no longer change; null if there is no room. */
    private @Nullable Fetch goOn(ThreadState thread, Results earlier, long rows, long nanos) {
        if (!outbox.hasRoom(thread)) {
            earlier.handle.noteMissed(1);
            return null;
        }
        Fetch more = new Fetch(earlier);
        more.addFetchTime(nanos);
        more.addRows(rows);
        outbox.add(thread, more);
        return more;
    }

    void closed(ResultFields result) {
        ConnectionState connection = (ConnectionState) result.jdbcstat$source();
        if (connection == null) {
            return;
        }
        // A driver closes the last result set from inside the next call.
        boolean stillFetching =
                connection.state == ConnectionState.BETWEEN_ROWS || connection.state == ConnectionState.INSIDE_NEXT;
        if (stillFetching) {
            connection.state = ConnectionState.IDLE;
        }
        if (connection.state == ConnectionState.IDLE && !result.jdbcstat$insideNext()) {
            end(result, connection, null);
        } else if (!result.jdbcstat$insideNext()) {
            result.jdbcstat$source(null);
            result.jdbcstat$execution(null);
        }
    }

    private void end(ResultFields result, ConnectionState connection, @Nullable Throwable failure) {
        Results event = result.jdbcstat$execution() instanceof Results sent ? sent : null;
        if (failure != null) {
            countFailure(event != null ? event.handle : (StatementHandle) result.jdbcstat$execution(), failure);
        }
        if (event != null) {
            if (connection.inTransaction && event.hasManyRows()) {
                // Or the end of a long read would be charged as a gap.
                connection.idleSince = clock.nanoTime();
            }
            outbox.sendIfShortLived(threads.at(connection));
        }
        result.jdbcstat$source(null);
        result.jdbcstat$execution(null);
    }

    private void countFailure(@Nullable StatementHandle handle, Throwable failure) {
        ThreadState thread = threads.current();
        if (handle == null || status.policy.mutes(handle)) {
            return;
        }
        if (outbox.hasReserve(thread)) {
            outbox.add(thread, new Fetch(handle, Failures.sqlstate(failure)));
        } else if (!outbox.count(thread, handle, StatementHandle.ERRORS, 1)) {
            handle.noteMissed(1);
        }
    }

    void resultSetReceived(StatementFields statement, ResultFields result) {
        if (statement.jdbcstat$resultTaken() || statement.jdbcstat$pending() instanceof Prepares.Draw) {
            return;
        }
        statement.jdbcstat$resultTaken(true);
        result.jdbcstat$source(connectionOf(statement));
        result.jdbcstat$execution(statement.jdbcstat$pending());
        result.jdbcstat$insideNext(false);
    }

    void updateCountReceived(StatementFields statement, long count) {
        if (count <= 0
                || statement.jdbcstat$resultTaken()
                || !(statement.jdbcstat$pending() instanceof Results event)) {
            return;
        }
        statement.jdbcstat$resultTaken(true);
        ThreadState thread = threads.at(connectionOf(statement));
        if (Outbox.isOpen(thread, event)) {
            event.addRows(count);
        } else {
            goOn(thread, event, count, 0);
        }
    }

    @Nullable
    Frame beforeMoreResults(StatementFields statement) {
        ConnectionState connection = connectionOf(statement);
        Frame frame = statement.jdbcstat$pending() instanceof Prepares.Draw
                ? null
                : Nesting.forHousekeeping(threads.at(connection), connection, false);
        if (frame != null) {
            frame.timed = statement.jdbcstat$pending() instanceof Results;
            frame.startNanos = frame.timed ? clock.nanoTime() : 0;
            // Not a state of fetching, which the driver would end by closing the last result set.
            connection.state = ConnectionState.EXECUTING;
        }
        return frame;
    }

    void afterMoreResults(Frame frame, StatementFields statement, @Nullable Throwable failure) {
        ConnectionState connection = frame.connection;
        connection.state = ConnectionState.IDLE;
        connection.touch(clock);
        Object pending = statement.jdbcstat$pending();
        if (frame.timed && pending instanceof Results event) {
            connection.idleSince = clock.nanoTime();
            addWait(frame.thread, event, connection.idleSince - frame.startNanos);
        }
        if (failure != null) {
            // SQL Server can fail again in each further result, but a call is one error at most.
            statement.jdbcstat$pending(null);
            countFailure(pending instanceof Results event ? event.handle : (StatementHandle) pending, failure);
        }
        outbox.sendIfShortLived(frame.thread);
    }

    private void addWait(ThreadState thread, Results event, long nanos) {
        if (Outbox.isOpen(thread, event)) {
            event.addWait(nanos);
        } else if (outbox.hasRoom(thread)) {
            Fetch more = new Fetch(event);
            more.addWait(nanos);
            outbox.add(thread, more);
        } else {
            event.handle.noteMissed(1);
        }
    }

    private ConnectionState connectionOf(StatementFields statement) {
        return statement.jdbcstat$owner() instanceof ConnectionState own
                ? own
                : threads.current().stray();
    }
}
