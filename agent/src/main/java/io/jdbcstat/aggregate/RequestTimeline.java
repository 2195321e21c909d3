package io.jdbcstat.aggregate;

import io.jdbcstat.aggregate.findings.Findings;
import io.jdbcstat.aggregate.findings.Loop;
import io.jdbcstat.aggregate.findings.Place;
import io.jdbcstat.aggregate.findings.Wait;
import io.jdbcstat.aggregate.table.EndpointRow;
import io.jdbcstat.aggregate.table.StatementRow;
import io.jdbcstat.aggregate.table.Tables;
import io.jdbcstat.event.Endpoint;
import io.jdbcstat.event.Event;
import io.jdbcstat.event.Parcel;
import io.jdbcstat.event.Request;
import io.jdbcstat.event.Sample;
import io.jdbcstat.event.StatementHandle;
import io.jdbcstat.stats.EndpointStatement;
import io.jdbcstat.stats.Figure;
import io.jdbcstat.stats.RequestExample;
import io.jdbcstat.stats.RunningTotals;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.analysis.StepFolder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/**
 * One request. Its sums move to its endpoint when it is whole, and before that whenever someone reads. It is then used
 * for another.
 */
final class RequestTimeline extends Timeline implements Request.Link {
    private static final int MAX_STATEMENTS = 512;
    private static final int MAX_SEARCHED = 16;
    private static final int MAX_WAITING_FINDINGS = 256;

    /** All of one statement in the request. It keeps no text alive. */
    private static final class Sum extends StepFolder.Trace {
        final long key;
        long calls;
        List<String> path = List.of();

        /** Those that it came from before, if there were any others. */
        @Nullable
        List<List<String>> earlierPaths;

        // What has not moved to the endpoint yet.
        double newCalls;
        double newRows;
        double newNanos;
        double newOnOtherThreads;

        Sum(long key, StatementKey statement) {
            super(statement);
            this.key = key;
        }

        @SuppressWarnings("ReferenceEquality") // paths are interned
        void sentFrom(List<String> next) {
            if (next != path && !path.isEmpty()) {
                List<List<String>> known = earlierPaths == null ? new ArrayList<>(2) : earlierPaths;
                if (known.size() < EndpointStatement.MAX_SITES && !known.contains(path)) {
                    known.add(path);
                }
                earlierPaths = known;
            }
            path = next;
        }
    }

    private final StepFolder steps = new StepFolder();
    private final List<Loop> endedLoops = new ArrayList<>();
    private final List<Wait> nestedBorrows = new ArrayList<>();

    /** In order of first appearance. A short list is searched; a long one gets an index. */
    private final List<Sum> sums = new ArrayList<>();

    private @Nullable Long2ObjectHashMap<Sum> index;
    private final RunningTotals totals = new RunningTotals(Figure.ALL);
    private boolean exact = true;
    private long statements;

    /** Its beginning was given up. */
    private boolean cut;

    private @Nullable Request request;

    RequestTimeline(Tables tables, Findings findings) {
        super(tables, findings, true);
    }

    void begin(Request next) {
        request = next;
        cut = next.eventsRead > 0;
        // A task may be a worker's endless loop, so its repeats need the same evidence as those outside a request.
        loops.inRequest = !next.endpoint.kind.equals(Endpoint.TASK);
    }

    @Override
    void opened(Parcel parcel) {
        steps.onThread(parcel.threadNumber);
    }

    Request request() {
        return Objects.requireNonNull(request);
    }

    @Override
    Endpoint endpoint() {
        return request().endpoint;
    }

    @Override
    boolean isFixture() {
        return request().fixture;
    }

    @Override
    void add(Figure figure, double amount) {
        totals.add(figure, amount);
    }

    @Override
    void executed(Sample sample, StatementRow row) {
        loops.executed(sample);
        Sum sum = sumOf(sample.handle.key, row.key);
        double scale = sample.scale();
        row.noteTogether(++sum.calls);
        sum.newCalls += scale;
        sum.newRows += scale * sample.rows;
        sum.newNanos += scale * sample.nanos;
        sum.newOnOtherThreads += sample.is(Event.HANDED_OVER) ? scale : 0;
        sum.sentFrom(sample.context.path);
        statements++;
        // Those that a numeric rate skips are counted by their thread, so this one stands for itself.
        totals.add(Figure.CALLS, 1);
        if (sample.is(Event.FAILED | Event.SCALED | Event.INEXACT)) {
            totals.add(Figure.ERRORS, sample.is(Event.FAILED) ? 1 : 0);
            exact &= !sample.is(Event.SCALED | Event.INEXACT);
        }
        if (sum.key == sample.handle.key) {
            steps.add(sum, sample.startNanos, sample.nanos, 1, sample.rows);
        } else {
            steps.addUntraced(row.key, sample.startNanos, sample.nanos, sample.rows);
        }
    }

    @Override
    void fetched(StatementHandle handle, StatementRow row, double scale, long rows, long nanos) {
        loops.fetched(handle, rows, nanos);
        totals.add(Figure.FETCH_TIME, scale * nanos / 1e6);
        Sum sum = sumOf(handle.key, row.key);
        sum.newRows += scale * rows;
        steps.addRows(sum, rows);
    }

    private Sum sumOf(long key, StatementKey statement) {
        Sum known = index == null ? null : index.get(key);
        for (int i = 0; index == null && known == null && i < sums.size(); i++) {
            known = sums.get(i).key == key ? sums.get(i) : null;
        }
        if (known != null) {
            return known;
        }
        if (sums.size() >= MAX_STATEMENTS && key != 0) {
            return sumOf(0, StatementKey.OTHER);
        }
        Sum added = new Sum(key, statement);
        sums.add(added);
        if (index == null && sums.size() > MAX_SEARCHED) {
            index = new Long2ObjectHashMap<>();
            for (Sum sum : sums) {
                index.put(sum.key, sum);
            }
        } else if (index != null) {
            index.put(key, added);
        }
        return added;
    }

    @Override
    void borrowedAgain(Wait wait) {
        if (!isFixture() && nestedBorrows.size() < MAX_WAITING_FINDINGS) {
            nestedBorrows.add(wait);
        }
    }

    /** A loop waits for the request's final name, unless there are very many. */
    @Override
    public void accept(Loop loop) {
        if (endedLoops.size() < MAX_WAITING_FINDINGS) {
            endedLoops.add(loop);
        } else {
            reportLoop(loop, findings);
        }
    }

    @Override
    void reportOpenLoops(Findings draft) {
        loops.forEachOpen(loop -> reportLoop(loop, draft));
        reportEnded(draft);
    }

    private void reportLoop(Loop loop, Findings to) {
        report(cut || request().partial ? loop.asPartial() : loop, to);
    }

    private void reportEnded(Findings to) {
        for (int i = 0; i < endedLoops.size(); i++) {
            reportLoop(endedLoops.get(i), to);
        }
        for (int i = 0; i < nestedBorrows.size(); i++) {
            Wait wait = nestedBorrows.get(i);
            Place place = new Place(
                    wait.holder().statement(), endpointName(), wait.holder().path());
            to.borrowed(new Wait(wait.pool(), wait.nanos(), false, place, ""));
        }
    }

    /** Moves what it has gained to its endpoint. */
    EndpointRow flush() {
        EndpointRow row = tables.endpoint(endpoint());
        for (int i = 0; i < sums.size(); i++) {
            Sum sum = sums.get(i);
            if (sum.newCalls + sum.newRows > 0) {
                EndpointRow.Part part =
                        row.addStatement(sum.key, sum.statement, sum.newCalls, sum.newRows, sum.newNanos);
                part.noteRequest(sum.calls, sum.path);
                part.noteCalls(isFixture() ? sum.newCalls : 0, sum.newOnOtherThreads);
                if (sum.earlierPaths != null) {
                    sum.earlierPaths.forEach(part::alsoSentFrom);
                }
                sum.newOnOtherThreads = 0;
                sum.newCalls = 0;
                sum.newRows = 0;
                sum.newNanos = 0;
            }
        }
        row.take(totals);
        row.noteStatements(statements);
        if (!exact) {
            row.markEstimated();
        }
        return row;
    }

    /** @param whole false if it is given up, which costs its maxima, its example and a part of its loops */
    void end(boolean whole) {
        cut |= !whole;
        loops.endAll();
        reportEnded(findings);
        EndpointRow row = flush();
        Request ended = request();
        if (cut) {
            row.markEstimated();
        } else if (!ended.partial && !ended.fixture && row.wantsExample(ended.nanos, statements)) {
            row.addExample(example(ended));
        }
        if (row.hasGrown()) {
            tables.endpoints.weigh(row);
        }
        ended.link = null;
        clear();
    }

    private RequestExample example(Request ended) {
        return new RequestExample(
                Instant.ofEpochMilli(tables.nowMs), ended.nanos / 1e6, statements, steps.steps(ended.startNanos), 0);
    }

    /** The distinct statements and steps that it holds. */
    int size() {
        return sums.size() + steps.size();
    }

    /** Its counts stay whole. */
    void keepCostliestSteps() {
        steps.keepCostliest();
    }

    private void clear() {
        request = null;
        steps.clear();

        endedLoops.clear();
        nestedBorrows.clear();
        sums.clear();
        index = null;
        exact = true;
        statements = 0;
    }
}
