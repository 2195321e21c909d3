package io.jdbcstat.record.probe;

import io.jdbcstat.event.StatementHandle;
import io.jdbcstat.event.queue.Policy;
import io.jdbcstat.event.queue.Status;
import io.jdbcstat.hook.StatementFields;
import io.jdbcstat.record.probe.state.ConnectionState;
import io.jdbcstat.record.probe.state.Frame;
import io.jdbcstat.record.probe.state.PlainBatch;
import io.jdbcstat.record.probe.state.ThreadState;
import io.jdbcstat.record.probe.state.ThreadTable;
import io.jdbcstat.record.probe.statement.HandleCache;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Collects what is added to a batch, and records one call for each distinct text when it runs. */
record Batches(Status status, ThreadTable threads, HandleCache handles, Recorder recorder, Executions executions) {
    /** No entry was seen: the batch is empty, or was filled before the agent came. */
    private static final long NONE_SEEN = -1;

    /** @param sql null for a prepared statement */
    void add(StatementFields fields, @Nullable String sql) {
        if (fields.jdbcstat$sql() != null) {
            fields.jdbcstat$entries(fields.jdbcstat$entries() + 1);
        } else if (sql != null) {
            ThreadState thread = threads.current();
            ConnectionState connection = fields.jdbcstat$owner() instanceof ConnectionState own ? own : thread.stray();
            PlainBatch batch = fields.jdbcstat$handle() instanceof PlainBatch known ? known : new PlainBatch();
            batch.add(handles.ofText(thread, sql, connection), thread.literals, handles.other());
            thread.literals = 0;
            fields.jdbcstat$handle(batch);
        }
    }

    static void clear(StatementFields fields) {
        fields.jdbcstat$entries(0);
        if (fields.jdbcstat$handle() instanceof PlainBatch) {
            fields.jdbcstat$handle(null);
        }
    }

    @Nullable
    Frame start(Object statement, StatementFields fields, Policy policy) {
        PlainBatch batch = fields.jdbcstat$handle() instanceof PlainBatch plain ? plain : null;
        long entries = batch != null ? batch.size() : fields.jdbcstat$entries();
        clear(fields);
        Frame frame = executions.claim(statement, fields, policy);
        if (frame == null) {
            return null;
        }
        StatementHandle first = batch != null ? batch.texts.get(0) : executions.handleOf(frame, fields, null);
        executions.start(frame, fields, first, entries == 0 ? NONE_SEEN : entries, policy);
        frame.batch = batch;
        if (batch != null && batch.texts.size() > 1 && policy.auto) {
            // The first text may be hot and the others not.
            frame.threshold = StatementHandle.ALWAYS;
            frame.drawn = true;
        }
        return frame;
    }

    void finish(Frame frame, @Nullable Object returned, @Nullable Throwable failure) {
        long elapsed = executions.stop(frame);
        try {
            UpdateCounts counts = UpdateCounts.of(returned, failure);
            if (frame.batch != null && !frame.delegated) {
                finishPlain(frame, frame.batch, elapsed, counts, failure);
            } else if (!frame.delegated) {
                long entries = frame.batchEntries == NONE_SEEN ? counts.length() : frame.batchEntries;
                if (entries > 0 || failure != null) {
                    record(frame, Objects.requireNonNull(frame.handle), elapsed, entries, counts.sum(), failure);
                }
            }
        } finally {
            frame.batch = null;
        }
        recorder.outbox().sendIfShortLived(frame.thread);
    }

    private void finishPlain(
            Frame frame, PlainBatch batch, long elapsed, UpdateCounts counts, @Nullable Throwable failure) {
        long[] rows = batch.share(counts.toArray());
        Throwable uncounted = failure;
        for (int i = 0; i < rows.length; i++) {
            StatementHandle text = batch.texts.get(i);
            if (text.boundary != null && text.boundary.endsTransaction() && frame.ownsConnection) {
                frame.connection.inTransaction = false;
            }
            long nanos = Math.round((double) elapsed * batch.entries[i] / batch.size());
            frame.literals = batch.literals[i];
            if (record(frame, executions.atLevel(frame, text), nanos, batch.entries[i], rows[i], uncounted)) {
                uncounted = null;
            }
        }
    }

    /** Returns false for a statement that the settings keep out. */
    private boolean record(
            Frame frame, StatementHandle handle, long nanos, long entries, long rows, @Nullable Throwable failure) {
        Policy policy = status.policy;
        if (policy.mutes(handle)) {
            return false;
        }
        frame.batchEntries = entries;
        recorder.record(frame, handle, nanos, rows, failure, policy);
        return true;
    }
}
