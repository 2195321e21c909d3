package io.jdbcstat.record.probe;

import io.jdbcstat.event.Detail;
import io.jdbcstat.event.Execution;
import io.jdbcstat.event.Parcel;
import io.jdbcstat.event.StatementHandle;
import io.jdbcstat.event.queue.Clock;
import io.jdbcstat.event.queue.Policy;
import io.jdbcstat.event.queue.Status;
import io.jdbcstat.hook.StatementFields;
import io.jdbcstat.record.probe.connection.Transactions;
import io.jdbcstat.record.probe.state.ConnectionState;
import io.jdbcstat.record.probe.state.Draws;
import io.jdbcstat.record.probe.state.Frame;
import io.jdbcstat.record.probe.state.Nesting;
import io.jdbcstat.record.probe.state.ThreadState;
import io.jdbcstat.record.probe.state.ThreadTable;
import io.jdbcstat.record.probe.statement.HandleCache;
import org.jspecify.annotations.Nullable;

/** The start and the end of an execute call: one draw, at most two clock reads, and an event or a count. */
@SuppressWarnings("ReferenceEquality")
record Executions(
        Status status,
        Clock clock,
        ThreadTable threads,
        HandleCache handles,
        Recorder recorder,
        Transactions transactions) {

    /** The whole cost of an execution while recording is off. */
    void miss(@Nullable StatementFields fields) {
        if (!status.missedWhileOff.get()) {
            status.missedWhileOff.set(true);
        }
        if (fields != null) {
            takePending(fields);
            if (fields.jdbcstat$owner() instanceof ConnectionState connection && connection.inTransaction) {
                // This may be its COMMIT.
                connection.inTransaction = false;
            }
        }
    }

    /** The frame for an execution that counts, not yet started; else null. */
    @Nullable
    Frame claim(Object statement, StatementFields fields, Policy policy) {
        ConnectionState connection = (ConnectionState) fields.jdbcstat$owner();
        if (connection == ConnectionState.IGNORED) {
            return null;
        }
        if (connection == null) {
            status.noteUse();
            ThreadState thread = threads.current();
            return Nesting.forExecution(thread, statement, thread.stray(), policy.tracksNested);
        }
        return Nesting.forExecution(threads.at(connection), statement, connection, policy.tracksNested);
    }

    /** @param sql null for a prepared statement */
    StatementHandle handleOf(Frame frame, StatementFields fields, @Nullable String sql) {
        if (sql != null) {
            return handles.ofText(frame.thread, sql, frame.connection);
        }
        if (fields.jdbcstat$handle() instanceof StatementHandle known
                && !known.retired
                && frame.connection.stillRuns(known)) {
            return known;
        }
        String prepared = fields.jdbcstat$sql();
        if (prepared == null) {
            return handles.unknown(frame.connection.database());
        }
        StatementHandle handle = handles.ofPrepared(frame.thread, prepared, frame.connection);
        fields.jdbcstat$handle(handle == handles.other() ? null : handle);
        return handle;
    }

    /** The handle that a text is recorded under in this frame. */
    StatementHandle atLevel(Frame frame, StatementHandle text) {
        return frame.toplevel ? text : handles.nested(text);
    }

    /** @param batchEntries 0 unless it is a batch */
    void start(Frame frame, StatementFields fields, StatementHandle text, long batchEntries, Policy policy) {
        ThreadState thread = frame.thread;
        StatementHandle handle = atLevel(frame, text);
        if (frame.handle != handle) {
            frame.handle = handle;
        }
        frame.batchEntries = batchEntries;
        frame.fetchSize = fields.jdbcstat$fetchSize();
        frame.literals = thread.literals;
        thread.literals = 0;
        draw(frame, handle, takePending(fields), policy);

        frame.startTick = clock.tick;
        frame.startNanos = frame.timed ? clock.nanoTime() : clock.coarseNanos;
        if (frame.ownsConnection) {
            ConnectionState connection = frame.connection;
            if (connection.manualCommit || connection.inTransaction || handle.boundary != null) {
                transactions.statementStarts(frame, handle);
            }
            connection.startedAt = frame.startNanos;
            connection.context = thread.contextOf(handle);
            if (connection.statement != handle) {
                connection.statement = handle;
            }
            connection.usedBy(thread);
            connection.state = ConnectionState.EXECUTING;
        }
    }

    private void draw(Frame frame, StatementHandle handle, @Nullable Object pending, Policy policy) {
        long random = frame.thread.nextRandom();
        long threshold = policy.thresholdOf(handle);
        boolean drawn = Draws.isUnder(random, threshold);
        if (!policy.auto && (pending != null || !frame.toplevel)) {
            drawn = sharedDraw(frame, pending, threshold, drawn);
        }
        frame.auto = policy.auto;
        frame.threshold = threshold;
        frame.random = (int) random;
        frame.drawn = drawn;
        frame.traced = threshold == StatementHandle.ALWAYS || frame.thread.mayTrace(clock.coarseNanos);
        frame.timedEvenIfSkipped = frame.traced || handle.alwaysTimed || frame.batchEntries != 0;
        frame.timed = drawn || frame.timedEvenIfSkipped;
        frame.stackWeight = drawn ? Draws.stackWeight(handle, (int) random) : 0;
        if (frame.stackWeight != 0) {
            // A system call, which a flood that is refused its stacks would otherwise pay at each execution.
            frame.startCpuNanos = recorder.expectsStack(frame.thread, handle, frame.stackWeight)
                    ? clock.cpuNanos()
                    : Detail.NO_CPU_TIME;
        }
    }

    /** At a numeric rate, a statement follows the one that it runs inside, or the draw of its prepare. */
    private static boolean sharedDraw(Frame frame, @Nullable Object pending, long threshold, boolean ownDraw) {
        Frame outer = frame.outer;
        while (outer != null && outer.role != Frame.EXECUTE) {
            outer = outer.outer;
        }
        if (!frame.toplevel && outer != null && !outer.auto && outer.threshold == threshold) {
            return outer.drawn;
        }
        return (pending instanceof Prepares.Draw earlier && earlier.threshold() == threshold)
                ? earlier.drawn()
                : ownDraw;
    }

    /**
     * Ends an execution and records it.
     *
     * @return its event; null if it sent none
     */
    @Nullable
    Execution finish(Frame frame, StatementHandle handle, long rows, @Nullable Throwable failure) {
        if (frame.timed) {
            prefetch(frame, handle);
        }
        long elapsed = stop(frame);
        if (frame.delegated) {
            return null;
        }
        Policy policy = status.policy;
        Execution event = policy.mutes(handle) ? null : recorder.record(frame, handle, elapsed, rows, failure, policy);
        if (handle.boundary != null && frame.ownsConnection) {
            transactions.boundaryPassed(frame, handle.boundary, failure);
        }
        return event;
    }

    /**
     * Starts to load what is needed next. A call to a server pushes that out of the cache, and the clock's code too.
     * The processor waits for both at once, which it cannot do across a reading of the clock.
     */
    private void prefetch(Frame frame, StatementHandle handle) {
        StatementHandle follower = handle.follower();
        Parcel parcel = frame.thread.unqueued();
        frame.prefetched = (follower == null ? 0 : follower.prefetch())
                + (parcel == null ? 0 : parcel.size())
                + frame.connection.context
                + handle.costlyMicros
                + (int) status.policy.slowNanos;
    }

    /** Returns the elapsed time, or {@link Execution#UNTIMED}. */
    long stop(Frame frame) {
        long end = frame.timed ? clock.nanoTime() : 0;
        if (frame.ownsConnection) {
            ConnectionState connection = frame.connection;
            connection.state = ConnectionState.IDLE;
            connection.touch(clock);
            connection.idleSinceIsExact = frame.timed;
            if (frame.timed) {
                connection.idleSince = end;
            }
        }
        return frame.timed ? end - frame.startNanos : Execution.UNTIMED;
    }

    static @Nullable Object takePending(StatementFields fields) {
        Object pending = fields.jdbcstat$pending();
        if (pending != null) {
            fields.jdbcstat$pending(null);
        }
        return pending;
    }
}
