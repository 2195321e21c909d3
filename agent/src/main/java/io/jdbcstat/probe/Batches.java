package io.jdbcstat.probe;

import io.jdbcstat.handoff.Database;
import io.jdbcstat.handoff.Policy;
import io.jdbcstat.handoff.Sample;
import io.jdbcstat.handoff.Series;
import io.jdbcstat.handoff.Session;
import io.jdbcstat.hook.StatementFields;
import org.jspecify.annotations.Nullable;

/** Collects what is added to a batch, and records one call for each distinct text when it runs. */
@SuppressWarnings("ReferenceEquality")
record Batches(Callers callers, SeriesCache cache, Recorder recorder, Executions executions) {
    /** No entry was seen: the batch is empty, or was filled before the agent came. */
    private static final long NONE_SEEN = -1;

    void add(StatementFields fields, @Nullable String sql) {
        Object text = fields.jdbcstat$text();
        if (text instanceof Series) {
            fields.jdbcstat$number(fields.jdbcstat$number() + 1);
        } else if (sql != null) {
            PlainBatch batch = text instanceof PlainBatch known ? known : new PlainBatch();
            Database database = fields.jdbcstat$owner() instanceof Session session
                    ? Executions.databaseOf(session)
                    : Database.UNKNOWN;
            batch.add(cache.ofText(callers.get(), sql, database), recorder.other());
            fields.jdbcstat$text(batch);
        }
    }

    static void clear(StatementFields fields) {
        if (fields.jdbcstat$text() instanceof Series) {
            fields.jdbcstat$number(0);
        } else {
            fields.jdbcstat$text(null);
        }
    }

    @Nullable
    Frame start(Object statement, StatementFields fields, Policy policy) {
        Object text = fields.jdbcstat$text();
        PlainBatch batch = text instanceof PlainBatch plain ? plain : null;
        long entries = batch != null ? batch.size : text instanceof Series ? fields.jdbcstat$number() : 0;
        Series first = batch != null ? batch.texts.get(0) : null;
        clear(fields);
        Frame frame = executions.start(statement, fields, null, first, entries == 0 ? NONE_SEEN : entries, policy);
        if (frame == null) {
            return null;
        }
        frame.batch = batch;
        if (batch != null && batch.texts.size() > 1 && frame.policy.auto) {
            // The first text may be hot and the others not.
            frame.threshold = Policy.ALWAYS;
            frame.drawn = true;
        }
        return frame;
    }

    void finish(Frame frame, @Nullable Object returned, @Nullable Throwable failure) {
        long elapsed = executions.stop(frame);
        PlainBatch batch = frame.batch;
        frame.batch = null;
        if (frame.delegated) {
            return;
        }
        UpdateCounts counts = UpdateCounts.of(returned, failure);
        if (batch == null) {
            long entries = frame.batchEntries == NONE_SEEN ? counts.length() : frame.batchEntries;
            if (!frame.muted && (entries > 0 || failure != null)) {
                record(frame, frame.series, elapsed, entries, counts.sumFrom(0), failure);
            }
            return;
        }
        long[] rows = batch.share(counts);
        Throwable uncounted = failure;
        for (int i = 0; i < rows.length; i++) {
            Series text = batch.texts.get(i);
            if (text.boundary != null && text.boundary != Series.Boundary.BEGIN && frame.ownsSession) {
                Transactions.forget(frame.session);
            }
            Series series = text == recorder.other() ? text : executions.resolve(frame, text);
            if (!series.isMuted(frame.policy)) {
                long nanos = Math.round((double) elapsed * batch.entries[i] / batch.size);
                record(frame, series, nanos, batch.entries[i], rows[i], uncounted);
                uncounted = null;
            }
        }
    }

    private void record(Frame frame, Series series, long nanos, long entries, long rows, @Nullable Throwable failure) {
        Sample sample = executions.sample(frame, series, nanos, failure);
        if (sample != null) {
            sample.rows = rows;
            sample.detail().batchEntries = entries;
            recorder.send(frame.caller, sample, frame.policy.auto);
        }
    }
}
