package io.jdbcstat.aggregate;

import io.jdbcstat.aggregate.findings.Findings;
import io.jdbcstat.aggregate.findings.Place;
import io.jdbcstat.aggregate.table.StatementRow;
import io.jdbcstat.aggregate.table.Tables;
import io.jdbcstat.event.Context;
import io.jdbcstat.event.Detail;
import io.jdbcstat.event.Endpoint;
import io.jdbcstat.event.Sample;
import io.jdbcstat.event.StatementHandle;
import io.jdbcstat.event.queue.Status;
import io.jdbcstat.record.probe.statement.HandleCache;
import io.jdbcstat.stack.CallStack;
import io.jdbcstat.stats.Binding;
import io.jdbcstat.stats.Figure;
import io.jdbcstat.stats.SlowExample;
import io.jdbcstat.stats.SlowExecution;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds executions to their statements' rows. */
final class StatementIntake {
    private static final int MAX_THREAD_NAME_CHARS = 128;

    private final Status status;
    private final Tables tables;
    private final HandleCache handles;
    private final Paths paths;
    private final Findings findings;
    private final SlowLogQueue slowLog;

    StatementIntake(
            Status status, Tables tables, HandleCache handles, Paths paths, Findings findings, SlowLogQueue slowLog) {
        this.status = status;
        this.tables = tables;
        this.handles = handles;
        this.paths = paths;
        this.findings = findings;
        this.slowLog = slowLog;
    }

    StatementRow rowOf(StatementHandle handle) {
        if (handle.row instanceof StatementRow own) {
            return own;
        }
        StatementRow row = tables.statement(handle);
        adopt(row, handle);
        return row;
    }

    /** A row has one handle, so that its contexts go when it does. */
    private void adopt(StatementRow row, StatementHandle handle) {
        row.noteMissed(handle);
        StatementHandle own = row.handle;
        if (handle.key == 0 || handle.retired) {
            return;
        }
        if (own == null) {
            row.handle = handle;
            handle.row = row;
        } else {
            handle.retire();
            handles.put(own);
        }
    }

    StatementRow record(Sample sample, @Nullable Endpoint endpoint) {
        StatementRow row = rowOf(sample.handle);
        sample.handle.noteSample();
        row.add(sample, tables.nowMs);
        Detail detail = sample.detail;
        CallStack stack = detail == null ? null : detail.stack;
        List<String> path = stack == null ? List.of() : paths.learn(sample.context, stack);
        if (row.callers.add(sample.context, sample.weight(), sample.nanos, path, stack == null ? 0 : stack.weight)) {
            row.steer(sample.context, endpoint != null);
            tables.statements.weigh(row);
        }
        if (detail != null) {
            recordDetail(row, sample, detail, path, endpoint == null ? null : endpoint.name);
        }
        if (sample.handle.retired) {
            sample.context.retire();
        }
        return row;
    }

    private void recordDetail(
            StatementRow row, Sample sample, Detail detail, List<String> path, @Nullable String endpoint) {
        if ((detail.fetchSize > 0 || detail.literals != 0) && !sample.fixture) {
            findings.executed(sample.handle, detail, endpoint);
        }
        if (detail.types != null
                && row.learn(new Binding(detail.types, paths.chooser().siteOf(path)))) {
            tables.statements.weigh(row);
        }
        String thread = detail.slowThread;
        if (thread != null) {
            SlowExample example = new SlowExample(
                    Instant.ofEpochMilli(tables.nowMs),
                    sample.nanos / 1e6,
                    thread.substring(0, Math.min(thread.length(), MAX_THREAD_NAME_CHARS)),
                    tables.paths.intern(paths.chooser().withoutSkipped(path.isEmpty() ? sample.context.path : path)),
                    detail.sqlstate,
                    endpoint);
            row.addSlowExample(example);
            slowLog.add(new SlowExecution(row.key, row.query, example));
        }
    }

    /**
     * For what follows an execution: further results, or a gap. It brings no row back that was reset or evicted. But
     * from another thread it may come before its statement's first execution.
     */
    private @Nullable StatementRow rowAfter(StatementHandle handle) {
        StatementRow row = handle.retired ? tables.statements.get(handle.key) : rowOf(handle);
        return row == null && tables.statements.evicted() > 0 ? rowOf(handles.other()) : row;
    }

    /** Returns the row that got them. */
    @Nullable
    StatementRow recordMore(StatementHandle handle, double rows, double fetchNanos) {
        StatementRow row = rowAfter(handle);
        if (row != null) {
            row.add(Figure.ROWS, rows);
            row.add(Figure.FETCH_TIME, fetchNanos / 1e6);
        }
        return row;
    }

    /** Returns the row that got it. */
    @Nullable
    StatementRow addIdle(StatementHandle handle, double nanos) {
        StatementRow row = status.policy.mutes(handle) ? null : rowAfter(handle);
        if (row != null) {
            row.add(Figure.IDLE_TIME, nanos / 1e6);
        }
        return row;
    }

    void recordGap(Context after, double scale, long nanos, @Nullable Endpoint endpoint) {
        StatementRow row = addIdle(after.statement(), scale * nanos);
        if (row != null) {
            row.callers.addIdle(after.path, scale * nanos);
            findings.idled(
                    new Place(after.statement(), endpoint == null ? null : endpoint.name, after.path), nanos, null);
        }
    }
}
