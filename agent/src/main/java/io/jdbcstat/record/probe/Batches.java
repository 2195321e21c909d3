package io.jdbcstat.record.probe;

import io.jdbcstat.event.Boundary;
import io.jdbcstat.event.Context;
import io.jdbcstat.event.Detail;
import io.jdbcstat.event.Event;
import io.jdbcstat.event.StatementHandle;
import io.jdbcstat.event.queue.Policy;
import io.jdbcstat.event.queue.Status;
import io.jdbcstat.hook.Call;
import io.jdbcstat.hook.StatementFields;
import io.jdbcstat.record.probe.state.ConnectionState;
import io.jdbcstat.record.probe.state.Frame;
import io.jdbcstat.record.probe.state.PlainBatch;
import io.jdbcstat.record.probe.state.ThreadState;
import io.jdbcstat.record.probe.state.ThreadTable;
import io.jdbcstat.record.probe.statement.HandleCache;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects what is added to a batch, and records one call for each distinct text when it runs. */
record Batches(Status status, ThreadTable threads, HandleCache handles, Executions executions) {
    /** A batch that is running. */
    static final class Batch extends Call {
        private final Execution execution;

        /** 0 if the batch is empty, or was filled before the agent came. */
        private final long entriesSeen;

        /** Null for a prepared statement's. */
        private final @Nullable PlainBatch plain;

        /** The connection's last statement, which it is again if the batch proves empty. */
        private final @Nullable Context before;

        Batch(Execution execution, long entriesSeen, @Nullable PlainBatch plain, @Nullable Context before) {
            super(execution.frame);
            this.execution = execution;
            this.entriesSeen = entriesSeen;
            this.plain = plain;
            this.before = before;
        }
    }

    /** @param sql null for a prepared statement */
    void add(StatementFields fields, @Nullable String sql) {
        if (fields.jdbcstat$sql() != null) {
            fields.jdbcstat$entries(fields.jdbcstat$entries() + 1);
        } else if (sql != null) {
            ThreadState thread = threads.current();
            ConnectionState connection = fields.jdbcstat$owner() instanceof ConnectionState own ? own : thread.stray();
            PlainBatch batch = fields.jdbcstat$context() instanceof PlainBatch known
                    ? known
                    : new PlainBatch(fields.jdbcstat$context());
            batch.add(
                    handles.ofText(thread, sql, connection.databaseOfPlain(batch.madeIn)),
                    thread.literals,
                    handles.other());
            thread.literals = 0;
            fields.jdbcstat$context(batch);
        }
    }

    static void clear(StatementFields fields) {
        fields.jdbcstat$entries(0);
        if (fields.jdbcstat$context() instanceof PlainBatch batch) {
            fields.jdbcstat$context(batch.madeIn);
        }
    }

    @Nullable
    Batch start(Object statement, StatementFields fields, Policy policy) {
        PlainBatch plain = fields.jdbcstat$context() instanceof PlainBatch own ? own : null;
        long entries = fields.jdbcstat$entries();
        clear(fields);
        Frame frame = executions.claim(statement, fields, policy);
        if (frame == null) {
            return null;
        }
        Context first = plain != null
                ? executions.contextOf(frame, plain.texts.get(0))
                : executions.contextOf(frame, fields, null);
        if (plain != null && plain.texts.size() > 1 && frame.ownsConnection) {
            frame.connection.batch = plain.parts();
        }
        Context before = frame.connection.context;
        return new Batch(executions.start(frame, statement, fields, null, first, policy), entries, plain, before);
    }

    void finish(Batch batch, @Nullable Object returned, @Nullable Throwable failure) {
        Execution execution = batch.execution;
        long nanos = executions.stop(execution);
        if (batch.plain != null && execution.frame().ownsConnection) {
            execution.connection.batch = List.of();
        }
        if (execution.frame().delegated) {
            return;
        }
        UpdateCounts counts = UpdateCounts.of(returned, failure);
        int flags = counts.hasUnknown() ? Event.INEXACT : 0;
        long entries = batch.entriesSeen == 0 ? counts.length() : batch.entriesSeen;
        if (batch.plain != null) {
            finishPlain(execution, batch.plain, nanos, counts, flags, failure);
        } else if (entries > 0 || failure != null) {
            record(execution, nanos, entries, counts.sum(), flags, failure);
        } else if (execution.frame().ownsConnection) {
            execution.connection.context = batch.before;
        }
        executions.recorder().outbox().sendIfShortLived(execution.thread);
    }

    private void finishPlain(
            Execution first,
            PlainBatch batch,
            long nanos,
            UpdateCounts counts,
            int flags,
            @Nullable Throwable failure) {
        Frame frame = first.frame();
        Policy policy = status.policy;
        long[] rows = batch.share(counts.toArray());
        Throwable uncounted = failure;
        long drawn = first.header;
        for (int i = 0; i < rows.length; i++) {
            StatementHandle text = batch.texts.get(i);
            Execution part = i == 0 ? first : executions.draw(frame, executions.contextOf(frame, text), policy);
            if (rows.length > 1) {
                // The texts ran together, and so share one draw.
                part.mode = first.mode;
                part.header = drawn;
                part.startNanos = first.startNanos;
                part.detail().cpuNanos = Detail.NO_CPU_TIME;
            }
            part.detail().literals = batch.literals[i];
            long share = nanos < 0 ? nanos : Math.round((double) nanos * batch.shareOfTime(i));
            record(part, share, batch.entries[i], rows[i], rows.length > 1 ? Event.INEXACT : flags, uncounted);
            uncounted = policy.mutes(part.context) ? uncounted : null;
        }
        for (int i = 0; i < rows.length && frame.ownsConnection; i++) {
            Boundary boundary = batch.texts.get(i).boundary;
            for (long n = 0; boundary != null && boundary.endsTransaction() && n < batch.entries[i]; n++) {
                executions.transactions().endedWithin(frame, boundary, failure);
            }
        }
    }

    private void record(
            Execution execution, long nanos, long entries, long rows, int flags, @Nullable Throwable failure) {
        execution.detail().batchEntries = entries;
        execution.header |= flags;
        executions.recorder().record(execution, nanos, rows, failure);
    }
}
