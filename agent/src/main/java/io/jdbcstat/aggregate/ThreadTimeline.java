package io.jdbcstat.aggregate;

import io.jdbcstat.aggregate.findings.Findings;
import io.jdbcstat.aggregate.findings.Loop;
import io.jdbcstat.aggregate.table.EndpointRow;
import io.jdbcstat.aggregate.table.StatementRow;
import io.jdbcstat.aggregate.table.Tables;
import io.jdbcstat.event.Endpoint;
import io.jdbcstat.event.Event;
import io.jdbcstat.event.Parcel;
import io.jdbcstat.event.Sample;
import io.jdbcstat.event.StatementHandle;
import io.jdbcstat.stats.Figure;
import org.jspecify.annotations.Nullable;

/** What a thread does outside requests, which goes under {@code <none>}. */
final class ThreadTimeline extends Timeline {
    private @Nullable String threadName;

    ThreadTimeline(Tables tables, Findings findings) {
        super(tables, findings, false);
    }

    @Override
    @Nullable
    Endpoint endpoint() {
        return null;
    }

    @Override
    void opened(Parcel parcel) {
        threadName = parcel.threadName;
    }

    @Override
    void add(Figure figure, double amount) {
        tables.none().add(figure, amount);
    }

    @Override
    void executed(Sample sample, StatementRow row) {
        loops.executed(sample);
        double scale = sample.scale();
        EndpointRow none = tables.none();
        none.addStatement(row, scale, scale * sample.rows, scale * sample.nanos)
                .noteOutside(sample.context.path, threadName);
        none.add(Figure.CALLS, scale);
        none.add(Figure.ERRORS, sample.is(Event.FAILED) ? 1 : 0);
        if (sample.is(Event.SCALED | Event.INEXACT)) {
            none.markEstimated();
            none.add(Figure.CALLS_VARIANCE, sample.variance(Event.allBefore(sample.header)));
        }
    }

    @Override
    void fetched(StatementHandle handle, StatementRow row, double scale, long rows, long nanos) {
        loops.fetched(handle, rows, nanos);
        tables.none().addStatement(row, 0, scale * rows, 0);
        add(Figure.FETCH_TIME, scale * nanos / 1e6);
    }

    @Override
    public void accept(Loop loop) {
        report(loop, findings);
    }

    @Override
    void reportOpenLoops(Findings draft) {
        loops.forEachOpen(loop -> report(loop, draft));
    }
}
