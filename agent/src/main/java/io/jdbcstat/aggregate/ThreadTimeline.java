package io.jdbcstat.aggregate;

import io.jdbcstat.aggregate.findings.Findings;
import io.jdbcstat.aggregate.findings.Loop;
import io.jdbcstat.aggregate.table.StatementRow;
import io.jdbcstat.aggregate.table.Tables;
import io.jdbcstat.event.Execution;
import io.jdbcstat.event.Results;
import io.jdbcstat.stats.Figure;
import io.jdbcstat.stats.RunningTotals;
import org.jspecify.annotations.Nullable;

/** What a thread does outside requests, which goes under {@code <none>}. */
final class ThreadTimeline extends Timeline {
    ThreadTimeline(Tables tables, Findings findings, Paths paths) {
        super(tables, findings, paths, false);
    }

    @Override
    void add(Figure figure, double amount) {
        tables.none().totals.add(figure, amount);
    }

    @Override
    void executed(Execution execution, @Nullable StatementRow row, long rows, long fetchNanos) {
        loops.executed(execution, rows, fetchNanos);
        if (row != null) {
            double weight = StatementIntake.weightOf(execution);
            double nanos = execution.elapsedNanos >= 0 ? (double) execution.elapsedNanos : row.meanNanos();
            addOutside(tables, row, weight, weight * rows, weight * nanos, weight * fetchNanos);
            if (failed(execution)) {
                add(Figure.ERRORS, 1);
            }
            if (weight != 1) {
                tables.none().markEstimated();
                add(Figure.CALLS_VARIANCE, weight * (weight - 1));
            }
        }
    }

    @Override
    void fetched(Results results, @Nullable StatementRow row, long rows, long fetchNanos) {
        loops.fetched(results.handle, rows, fetchNanos);
        if (row != null) {
            addOutside(tables, row, 0, (double) results.weight * rows, 0, (double) results.weight * fetchNanos);
        }
    }

    static void addOutside(
            Tables tables, StatementRow row, double calls, double rows, double nanos, double fetchNanos) {
        row.addOutside(calls, rows, nanos);
        RunningTotals totals = tables.none().totals;
        totals.add(Figure.CALLS, calls);
        totals.add(Figure.ROWS, rows);
        totals.add(Figure.EXEC_TIME, nanos / 1e6);
        totals.add(Figure.FETCH_TIME, fetchNanos / 1e6);
    }

    @Override
    public void accept(Loop loop) {
        report(loop, null, findings);
    }

    @Override
    void reportOpenLoops(Findings draft) {
        loops.forEachOpen(loop -> report(loop, null, draft));
    }
}
