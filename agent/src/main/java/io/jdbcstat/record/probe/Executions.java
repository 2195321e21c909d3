package io.jdbcstat.record.probe;

import io.jdbcstat.event.Context;
import io.jdbcstat.event.Database;
import io.jdbcstat.event.Event;
import io.jdbcstat.event.StatementHandle;
import io.jdbcstat.event.queue.Clock;
import io.jdbcstat.event.queue.Policy;
import io.jdbcstat.event.queue.Status;
import io.jdbcstat.hook.StatementFields;
import io.jdbcstat.record.probe.connection.Transactions;
import io.jdbcstat.record.probe.state.ConnectionState;
import io.jdbcstat.record.probe.state.Frame;
import io.jdbcstat.record.probe.state.Nesting;
import io.jdbcstat.record.probe.state.Sampler;
import io.jdbcstat.record.probe.state.Stacks;
import io.jdbcstat.record.probe.state.ThreadState;
import io.jdbcstat.record.probe.state.ThreadTable;
import io.jdbcstat.record.probe.statement.Contexts;
import io.jdbcstat.record.probe.statement.HandleCache;
import org.jspecify.annotations.Nullable;

/**
 * The start and the end of an execute call. An ordinary one reads its context, reads the clock twice and adds four
 * numbers to its thread's parcel.
 */
@SuppressWarnings("ReferenceEquality")
record Executions(
        Status status,
        Clock clock,
        ThreadTable threads,
        HandleCache handles,
        Contexts contexts,
        Stacks stacks,
        Recorder recorder,
        Transactions transactions) {

    /** The whole cost of an execution while recording is off. */
    void miss(@Nullable StatementFields fields) {
        status.missedAnywhere.raise();
        if (fields != null) {
            dropPending(fields);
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
    Context contextOf(Frame frame, StatementFields fields, @Nullable String sql) {
        if (sql != null) {
            Database database = frame.connection.databaseOfPlain(fields.jdbcstat$context());
            return contextOf(frame, handles.ofText(frame.thread, sql, database));
        }
        int where = frame.thread.where(frame.connection.databaseHash());
        String prepared = fields.jdbcstat$sql();
        Context last = fields.jdbcstat$context() instanceof Context known ? known : null;
        if (last != null && last.where == where && !last.retired && frame.toplevel) {
            return last;
        }
        Database database = frame.connection.databaseOfPrepared(fields.jdbcstat$context());
        boolean ordinary = last == null && frame.toplevel && database == frame.connection.database();
        Context found = ordinary && prepared != null ? contexts.ofConstant(prepared, where) : null;
        if (found == null) {
            return search(frame, fields, last, database);
        }
        fields.jdbcstat$context(found);
        return found;
    }

    private Context search(Frame frame, StatementFields fields, @Nullable Context last, Database database) {
        String prepared = fields.jdbcstat$sql();
        ConnectionState connection = frame.connection;
        if (prepared == null) {
            return contextOf(frame, handles.unknown(connection.database()));
        }
        StatementHandle handle = last != null && !last.statement().retired && connection.stillRuns(last.statement())
                ? last.statement()
                : handles.ofPrepared(frame.thread, prepared, database);
        Context context = contextOf(frame, handle);
        if (frame.toplevel && handle != handles.other()) {
            fields.jdbcstat$context(context);
            if (last == null && database == connection.database()) {
                contexts.noteConstant(prepared, context);
            }
        }
        return context;
    }

    /** The context of a text in this frame. */
    Context contextOf(Frame frame, StatementHandle text) {
        StatementHandle handle = frame.toplevel ? text : handles.nested(text);
        return contexts.of(frame.thread, handle, frame.thread.where(frame.connection.databaseHash()));
    }

    /** @param sql null for a prepared statement */
    Execution start(
            Frame frame,
            Object statement,
            StatementFields fields,
            @Nullable String sql,
            Context context,
            Policy policy) {
        ThreadState thread = frame.thread;
        Execution execution = draw(frame, context, policy);
        execution.statement = fields;
        if (execution.stackWeight != 0) {
            execution.learnTypes(statement, sql);
            execution.detail().cpuNanos = clock.cpuNanos();
        }
        dropPending(fields);
        if ((thread.literals | fields.jdbcstat$fetchSize()) != 0) {
            noteText(execution, fields.jdbcstat$fetchSize());
        }
        // A COMMIT is timed at any rate.
        long now = execution.isTimed() || context.atBoundary ? clock.nanoTime() : ConnectionState.NOT_TIMED;
        execution.startNanos = now;
        if (frame.ownsConnection) {
            ConnectionState connection = frame.connection;
            if (connection.manualCommit || connection.inTransaction || context.atBoundary) {
                transactions.statementStarts(thread, connection, context, now);
            }
            connection.startedAt = now;
            if (connection.context != context) {
                connection.context = context;
            }
            connection.usedBy(thread);
            connection.state = ConnectionState.EXECUTING;
        }
        return execution;
    }

    /** An execution that has not started, with all that is left to chance. */
    Execution draw(Frame frame, Context context, Policy policy) {
        ThreadState thread = frame.thread;
        Execution execution = new Execution(frame, context);
        if (frame.toplevel) {
            recorder.outbox().keepUp(thread, policy);
        }
        execution.mode = thread.mode;
        execution.header = thread.weight;
        if (execution.isTimed()) {
            int chance = thread.nextChance();
            execution.fetchWeight = (chance & (context.fetchOneIn - 1)) == 0 ? context.fetchOneIn : 0;
            if (chance < context.stackChance) {
                execution.stackWeight = stacks.grant(thread, context);
            }
        }
        return execution;
    }

    private static void noteText(Execution execution, int fetchSize) {
        if (execution.mode == Sampler.SENDS) {
            execution.detail().literals = execution.thread.literals;
            execution.detail().fetchSize = fetchSize;
        }
        execution.fetchSize = fetchSize > 0 ? fetchSize : Long.MAX_VALUE;
        execution.thread.literals = 0;
    }

    /** Ends an execution and records it. Returns false if it was a wrapper's. */
    boolean finish(Execution execution, long rows, @Nullable Throwable failure) {
        long nanos = stop(execution);
        Frame frame = execution.frame();
        if (frame.delegated) {
            return false;
        }
        recorder.record(execution, nanos, rows, failure);
        if (execution.context.atBoundary && frame.ownsConnection) {
            transactions.boundaryPassed(frame, execution.context.statement(), execution.startNanos, failure);
        }
        return true;
    }

    /** Returns the elapsed time, or {@link Event#UNTIMED}. */
    long stop(Execution execution) {
        long end = execution.isTimed() ? clock.nanoTime() : ConnectionState.NOT_TIMED;
        if (execution.frame().ownsConnection) {
            execution.connection.state = ConnectionState.IDLE;
            execution.connection.idleSince = end;
            if (execution.frame().delegated) {
                // The gap that follows belongs to the statement under the wrapper's.
                execution.connection.context = null;
            }
        }
        return execution.isTimed() ? end - execution.startNanos : Event.UNTIMED;
    }

    private static void dropPending(StatementFields fields) {
        if (fields.jdbcstat$pending() != null) {
            fields.jdbcstat$pending(null);
        }
    }
}
