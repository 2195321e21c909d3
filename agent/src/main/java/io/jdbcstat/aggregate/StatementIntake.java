package io.jdbcstat.aggregate;

import io.jdbcstat.aggregate.findings.Findings;
import io.jdbcstat.aggregate.findings.Place;
import io.jdbcstat.aggregate.table.StatementRow;
import io.jdbcstat.aggregate.table.Tables;
import io.jdbcstat.event.Detail;
import io.jdbcstat.event.Endpoint;
import io.jdbcstat.event.Execution;
import io.jdbcstat.event.IdleGap;
import io.jdbcstat.event.Prepare;
import io.jdbcstat.event.Results;
import io.jdbcstat.event.StatementHandle;
import io.jdbcstat.record.probe.statement.HandleCache;
import io.jdbcstat.stack.CallStack;
import io.jdbcstat.stats.SlowExample;
import io.jdbcstat.stats.SlowExecution;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds executions to their statements' rows. */
final class StatementIntake {
    private static final int MAX_THREAD_NAME_CHARS = 128;

    /** A row is steered and weighed at each of its first samples, and then at one in this many. */
    private static final int REVIEW_ONE_IN = 32;

    private final Tables tables;
    private final HandleCache handles;
    private final Paths paths;
    private final Findings findings;
    private final RateController rates;
    private final SlowLogQueue slowLog;

    StatementIntake(
            Tables tables,
            HandleCache handles,
            Paths paths,
            Findings findings,
            RateController rates,
            SlowLogQueue slowLog) {
        this.tables = tables;
        this.handles = handles;
        this.paths = paths;
        this.findings = findings;
        this.rates = rates;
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

    /** A row has one handle, since that is where its instructions go. */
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

    /** What an execution that was recorded stands for by itself. */
    static double weightOf(Execution execution) {
        return execution.is(Execution.MODEL) ? 1 : execution.weight;
    }

    /** Returns its row; null if it was skipped. */
    @Nullable
    StatementRow record(Execution execution, long rows, long fetchNanos, @Nullable Endpoint endpoint) {
        Detail detail = execution.detail;
        CallStack stack = detail == null ? null : detail.stack();
        List<String> path = stack == null ? List.of() : paths.learn(execution.context, stack);
        if (execution.fetchSize != Results.NO_FETCH_SIZE || (detail != null && detail.literals() != 0)) {
            findings.executed(execution, endpoint == null ? null : endpoint.name);
        }
        if (execution.weight == 0) {
            return null;
        }
        StatementHandle handle = execution.handle;
        StatementRow row = rowOf(handle);
        double weight = weightOf(execution);
        long samples = row.addSample(execution, weight, tables.nowMs);
        row.addWork(weight, rows, fetchNanos, detail);
        if (weight != 1) {
            row.markEstimated(weight * (weight - 1));
        }
        rates.recorded(row, execution, rows, fetchNanos);
        if (detail != null) {
            recordDetail(row, execution, detail, path, endpoint);
        }
        if (stack != null
                || execution.is(Execution.COSTLY)
                || samples < REVIEW_ONE_IN
                || samples % REVIEW_ONE_IN == 0) {
            row.steer(execution, endpoint != null);
            tables.statements.weigh(row);
        }
        return row;
    }

    private void recordDetail(
            StatementRow row, Execution execution, Detail detail, List<String> path, @Nullable Endpoint endpoint) {
        if (detail.sqlstate() != null) {
            row.addErrors(detail.sqlstate(), 1);
        }
        CallStack stack = detail.stack();
        if (stack != null && stack.weight > 0 && !path.isEmpty()) {
            row.addCaller(path, (double) stack.weight * execution.weight, execution);
        }
        if (detail.cpuNanos() != Detail.NO_CPU_TIME && execution.elapsedNanos >= 0) {
            row.addCpu((double) detail.cpuWeight() * execution.weight, detail.cpuNanos(), execution.elapsedNanos);
        }
        String thread = detail.slowThread();
        if (thread != null) {
            SlowExample example = new SlowExample(
                    Instant.ofEpochMilli(tables.nowMs),
                    execution.elapsedNanos / 1e6,
                    thread.substring(0, Math.min(thread.length(), MAX_THREAD_NAME_CHARS)),
                    paths.chooser().withoutSkipped(path),
                    detail.sqlstate(),
                    endpoint == null ? null : endpoint.name);
            row.addSlowExample(example, tables.paths);
            slowLog.add(new SlowExecution(row.key, row.query, example));
        }
    }

    /** Further results make no row: their statement may have been reset since. Returns the row that got them. */
    @Nullable
    StatementRow recordMore(Results results, long rows, long fetchNanos) {
        StatementRow row = tables.statements.get(results.handle.key);
        if (row == null && results.weight != 0 && tables.statements.evicted() > 0) {
            row = rowOf(handles.other());
        }
        if (row != null) {
            row.addWork(results.weight, rows, fetchNanos, null);
        }
        return row;
    }

    void record(Prepare prepare) {
        StatementRow row = rowOf(prepare.handle);
        row.addPlan(prepare.weight, prepare.nanos);
        if (prepare.weight != 1) {
            row.markEstimated(0);
        }
    }

    /** A gap makes no row: its statement was skipped, is ignored, or has been reset. */
    void record(IdleGap gap, @Nullable Endpoint endpoint) {
        StatementRow row = tables.statements.get(gap.handle.key);
        if (row != null) {
            List<String> path = paths.of(gap.context);
            row.addIdle(gap.nanos, path);
            findings.idled(new Place(gap.handle, endpoint == null ? null : endpoint.name, path), gap.nanos, null);
        }
    }
}
