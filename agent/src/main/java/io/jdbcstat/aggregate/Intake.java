package io.jdbcstat.aggregate;

import io.jdbcstat.aggregate.table.StatementRow;
import io.jdbcstat.aggregate.table.Tables;
import io.jdbcstat.event.BorrowDetail;
import io.jdbcstat.event.Context;
import io.jdbcstat.event.Database;
import io.jdbcstat.event.Detail;
import io.jdbcstat.event.Endpoint;
import io.jdbcstat.event.Event;
import io.jdbcstat.event.Parcel;
import io.jdbcstat.event.Sample;
import io.jdbcstat.event.StatementHandle;
import io.jdbcstat.event.Topic;
import io.jdbcstat.stack.CallStack;
import io.jdbcstat.stats.Figure;

/** Reads parcels: each event goes to its row, and to the timeline of its request or its thread. */
final class Intake implements Parcel.Reader {
    private final Tables tables;
    private final StatementIntake statements;
    private final PoolIntake pools;
    private final Timelines timelines;
    private final Sample sample = new Sample(new Context(StatementHandle.other(), 0));

    /** Of the parcel that is being read. */
    private Timeline timeline;

    @SuppressWarnings("NullAway.Init") // read sets the timeline before anything uses it
    Intake(Tables tables, StatementIntake statements, PoolIntake pools, Timelines timelines) {
        this.tables = tables;
        this.statements = statements;
        this.pools = pools;
        this.timelines = timelines;
    }

    void read(Parcel parcel, long now) {
        if (!parcel.isRead()) {
            timeline = timelines.open(parcel, now);
            sample.fixture = timeline.isFixture();
            timelines.close(timeline, parcel.readWith(this));
        }
    }

    @Override
    public void event(long header, Topic topic, long start, long nanos, long amount) {
        if (Event.kind(header) != Event.EXECUTION) {
            other(header, topic, start, nanos, amount);
            return;
        }
        sample.detail = topic instanceof Detail detail ? detail : null;
        sample.context = contextOf(topic);
        sample.handle = sample.context.statement();
        sample.header = header;
        sample.startNanos = start;
        sample.nanos = nanos;
        sample.rows = amount;
        StatementRow row = statements.record(sample, timeline.endpoint());
        if (sample.handle.toplevel) {
            timeline.executed(sample, row);
        }
    }

    @Override
    public void gain(long header, Topic topic, long nanos, long rows) {
        StatementHandle handle = contextOf(topic).statement();
        double scale = Event.scale(header);
        StatementRow row = statements.recordMore(handle, scale * rows, scale * nanos);
        if (row != null && handle.toplevel) {
            timeline.fetched(handle, row, scale, rows, nanos);
        }
    }

    private void other(long header, Topic topic, long start, long nanos, long amount) {
        double weight = Event.weight(header);
        switch (Event.kind(header)) {
            case Event.FETCH -> {
                if (topic instanceof Detail failure && failure.sqlstate != null) {
                    statements.rowOf(failure.context.statement()).addErrors(failure.sqlstate, 1);
                    timeline.add(Figure.ERRORS, 1);
                } else {
                    gain(header, topic, nanos, amount);
                }
            }
            case Event.COMMIT, Event.ROLLBACK -> {
                Database database = (Database) topic;
                database.noteSample();
                tables.transactions(database).add(header, nanos, start, amount);
                timeline.add(Figure.COMMIT_TIME, nanos / 1e6);
                timeline.add(Figure.TRANSACTIONS, amount > 0 ? 1 : 0);
                timeline.loops.unitEnded();
            }
            case Event.BORROW -> {
                pools.borrowed(
                        header, contextOf(topic), topic instanceof BorrowDetail own ? own : null, nanos, timeline);
                timeline.add(Figure.WAIT_TIME, nanos / 1e6);
                if (Event.is(header, Event.FAILED)) {
                    timeline.add(Figure.ERRORS, 1);
                }
                timeline.loops.unitEnded();
            }
            case Event.RETURN -> {
                CallStack stack = topic instanceof BorrowDetail own ? own.stack : null;
                pools.returned(contextOf(topic), stack, weight, nanos, timeline.endpoint() != null);
                timeline.loops.unitEnded();
            }
            case Event.REQUEST -> {
                Endpoint endpoint = (Endpoint) topic;
                endpoint.noteSample();
                tables.endpoint(endpoint).addRequest(nanos, weight, amount, Event.is(header, Event.CONTINUED));
            }
            case Event.GAP -> {
                statements.recordGap(contextOf(topic), Event.scale(header), nanos, timeline.endpoint());
                timeline.add(Figure.IDLE_TIME, Event.scale(header) * nanos / 1e6);
            }
            case Event.PREPARE -> statements.rowOf(contextOf(topic).statement()).addPlan(Event.scale(header), nanos);
            default -> throw new IllegalArgumentException("event of kind " + Event.kind(header));
        }
    }

    private static Context contextOf(Topic topic) {
        return topic instanceof Context context
                ? context
                : topic instanceof Detail detail ? detail.context : ((BorrowDetail) topic).context;
    }
}
