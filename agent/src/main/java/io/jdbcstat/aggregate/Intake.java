package io.jdbcstat.aggregate;

import io.jdbcstat.aggregate.table.StatementRow;
import io.jdbcstat.aggregate.table.Tables;
import io.jdbcstat.event.Borrowed;
import io.jdbcstat.event.Endpoint;
import io.jdbcstat.event.Event;
import io.jdbcstat.event.Execution;
import io.jdbcstat.event.Fetch;
import io.jdbcstat.event.IdleGap;
import io.jdbcstat.event.Parcel;
import io.jdbcstat.event.Prepare;
import io.jdbcstat.event.RequestEnd;
import io.jdbcstat.event.Results;
import io.jdbcstat.event.Returned;
import io.jdbcstat.event.TransactionEnd;
import io.jdbcstat.stats.Figure;
import org.jspecify.annotations.Nullable;

/** Reads parcels: each event goes to its row, and to the timeline of its request or its thread. */
final class Intake implements Parcel.Reader {
    private final Tables tables;
    private final StatementIntake statements;
    private final PoolIntake pools;
    private final Timelines timelines;

    /** Of the parcel that is being read. */
    private Timeline timeline;

    private @Nullable Endpoint endpoint;

    /** Keeps the JIT from dropping the reads. */
    @SuppressWarnings("UnusedVariable")
    private double prefetched;

    @SuppressWarnings("NullAway.Init") // read sets the timeline before anything uses it
    Intake(Tables tables, StatementIntake statements, PoolIntake pools, Timelines timelines) {
        this.tables = tables;
        this.statements = statements;
        this.pools = pools;
        this.timelines = timelines;
    }

    /**
     * Brings a queued parcel's events and their rows into the cache. They lie pages apart, and the application has run
     * since we last saw them. The processor waits for all the turns of so short a loop at once, where reading the parcel
     * would wait for each in turn.
     */
    void prefetch(Parcel parcel) {
        double sum = 0;
        for (int i = 0; i < parcel.size(); i++) {
            if (parcel.event(i) instanceof Execution execution && execution.handle.row instanceof StatementRow row) {
                sum += execution.context + execution.handle.key + row.prefetch();
            }
        }
        prefetched = sum;
    }

    void read(Parcel parcel, long now) {
        if (!parcel.isRead()) {
            endpoint = parcel.endpoint;
            timeline = timelines.open(parcel, now);
            parcel.readWith(this);
            timelines.close(parcel, timeline);
        }
    }

    @Override
    public void results(Results event, long rows, long fetchNanos) {
        if (event instanceof Execution execution) {
            StatementRow row = statements.record(execution, rows, fetchNanos, endpoint);
            if (execution.handle.toplevel) {
                timeline.executed(execution, row, rows, fetchNanos);
            }
        } else if (event instanceof Fetch fetch && fetch.sqlstate != null) {
            statements.rowOf(fetch.handle).addErrors(fetch.sqlstate, 1);
            timeline.add(Figure.ERRORS, 1);
        } else {
            moreResults(event, rows, fetchNanos);
        }
    }

    @Override
    public void moreResults(Results event, long rows, long fetchNanos) {
        StatementRow row = statements.recordMore(event, rows, fetchNanos);
        if (event.handle.toplevel) {
            timeline.fetched(event, row, rows, fetchNanos);
        }
    }

    @Override
    public void other(Event event) {
        if (event instanceof TransactionEnd end) {
            tables.transactions(end.database.key, end.database.label, end.database.user)
                    .add(end);
            timeline.transactionEnded(end);
        } else if (event instanceof Borrowed borrow) {
            pools.record(borrow);
            timeline.borrowed(borrow);
        } else if (event instanceof Returned returned) {
            pools.record(returned);
            timeline.returned(returned);
        } else if (event instanceof RequestEnd end && timeline instanceof RequestTimeline request) {
            request.end(end);
        } else if (event instanceof IdleGap gap) {
            statements.record(gap, endpoint);
        } else if (event instanceof Prepare prepare) {
            statements.record(prepare);
        }
    }
}
