package io.jdbcstat.aggregate;

import io.jdbcstat.aggregate.findings.Findings;
import io.jdbcstat.aggregate.findings.Loop;
import io.jdbcstat.aggregate.findings.LoopDetector;
import io.jdbcstat.aggregate.findings.Place;
import io.jdbcstat.aggregate.table.StatementRow;
import io.jdbcstat.aggregate.table.Tables;
import io.jdbcstat.event.Borrowed;
import io.jdbcstat.event.Execution;
import io.jdbcstat.event.Results;
import io.jdbcstat.event.Returned;
import io.jdbcstat.event.StatementHandle;
import io.jdbcstat.event.TransactionEnd;
import io.jdbcstat.stats.Figure;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One thread's events in order, within one request or outside any. It finds their loops, and adds them to an endpoint. */
abstract class Timeline implements Consumer<Loop> {
    final Tables tables;
    final Findings findings;
    final Paths paths;
    final LoopDetector loops;

    /** When its last parcel was read. */
    long readAt;

    @SuppressWarnings("this-escape") // the detector only keeps it
    Timeline(Tables tables, Findings findings, Paths paths, boolean isRequest) {
        this.tables = tables;
        this.findings = findings;
        this.paths = paths;
        this.loops = new LoopDetector(isRequest, this);
    }

    abstract void add(Figure figure, double amount);

    /** @param row null if the execution was skipped */
    abstract void executed(Execution execution, @Nullable StatementRow row, long rows, long fetchNanos);

    abstract void fetched(Results results, @Nullable StatementRow row, long rows, long fetchNanos);

    /** Tells a draft of the findings about the loops that it has not reported yet. */
    abstract void reportOpenLoops(Findings draft);

    void transactionEnded(TransactionEnd end) {
        add(Figure.COMMIT_TIME, end.nanos / 1e6);
        add(Figure.TRANSACTIONS, end.statements > 0 ? 1 : 0);
        loops.unitEnded();
    }

    void borrowed(Borrowed borrow) {
        add(Figure.WAIT_TIME, borrow.waitNanos / 1e6);
        loops.unitEnded();
    }

    void returned(Returned returned) {
        loops.unitEnded();
    }

    final void forgetRowless(StatementHandle other) {
        loops.forgetIf(statement -> tables.statements.get(statement.key) == null, other);
    }

    final void report(Loop loop, @Nullable String endpoint, Findings to) {
        to.loopEnded(loop, new Place(loop.statement(), endpoint, paths.of(loop.context())));
    }

    static boolean failed(Execution execution) {
        return execution.detail != null && execution.detail.sqlstate() != null;
    }
}
