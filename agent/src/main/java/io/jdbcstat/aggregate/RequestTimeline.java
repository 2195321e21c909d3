package io.jdbcstat.aggregate;

import io.jdbcstat.aggregate.findings.Findings;
import io.jdbcstat.aggregate.findings.Loop;
import io.jdbcstat.aggregate.findings.Place;
import io.jdbcstat.aggregate.findings.Wait;
import io.jdbcstat.aggregate.table.EndpointRow;
import io.jdbcstat.aggregate.table.StatementRow;
import io.jdbcstat.aggregate.table.Tables;
import io.jdbcstat.event.Borrowed;
import io.jdbcstat.event.Endpoint;
import io.jdbcstat.event.Execution;
import io.jdbcstat.event.Pool;
import io.jdbcstat.event.RequestEnd;
import io.jdbcstat.event.Results;
import io.jdbcstat.event.Returned;
import io.jdbcstat.event.StatementCounts;
import io.jdbcstat.event.StatementHandle;
import io.jdbcstat.stats.Figure;
import io.jdbcstat.stats.RequestExample;
import io.jdbcstat.stats.RequestStep;
import io.jdbcstat.stats.RunningTotals;
import io.jdbcstat.stats.StatementKey;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** One request, added up until its end tells its name. It is then used for another. */
final class RequestTimeline extends Timeline {
    private static final int MAX_STATEMENTS = 512;
    private static final int MAX_STEPS = 200;
    private static final int FIRST_STEPS = 8;
    private static final int MAX_WAITING_FINDINGS = 256;

    /** A run of one statement; or, summed up, all of one statement. It keeps no text alive. */
    private static final class Step {
        final long key;
        final StatementKey statement;
        final long startNanos;
        long calls;
        double rows;
        double nanos;
        int context;

        Step(long key, StatementKey statement, long startNanos) {
            this.key = key;
            this.statement = statement;
            this.startNanos = startNanos;
        }

        void add(long moreCalls, double moreRows, double moreNanos) {
            calls += moreCalls;
            rows += moreRows;
            nanos += moreNanos;
        }
    }

    /** A connection that the request holds. */
    private static final class Held {
        final Pool pool;
        StatementHandle lastStatement;

        Held(Pool pool, StatementHandle lastStatement) {
            this.pool = pool;
            this.lastStatement = lastStatement;
        }
    }

    private final StatementHandle other;
    private final StatementHandle unknown;
    private final List<Step> steps = new ArrayList<>();
    private final List<Held> held = new ArrayList<>();
    private final List<Loop> endedLoops = new ArrayList<>();
    private final List<Wait> nestedBorrows = new ArrayList<>();

    /** In order of first appearance. A short list is searched; a long one gets an index. */
    private final List<Step> byStatement = new ArrayList<>();

    private @Nullable Long2ObjectHashMap<Step> index;
    private final RunningTotals totals = new RunningTotals(Figure.ALL);
    private boolean exact = true;
    private long missingSteps;
    private long lastKey;

    /** Its name so far; null once it has ended. */
    @Nullable
    Endpoint endpoint;

    RequestTimeline(Tables tables, Findings findings, Paths paths, StatementHandle other, StatementHandle unknown) {
        super(tables, findings, paths, true);
        this.other = other;
        this.unknown = unknown;
    }

    @Override
    void add(Figure figure, double amount) {
        totals.add(figure, amount);
    }

    @Override
    void executed(Execution execution, @Nullable StatementRow row, long rows, long fetchNanos) {
        StatementHandle handle = execution.handle;
        loops.executed(execution, rows, fetchNanos);
        double nanos = execution.elapsedNanos >= 0 || row == null ? (double) execution.elapsedNanos : row.meanNanos();
        Step sum = sumOf(handle);
        sum.add(1, (double) rows, nanos);
        sum.context = execution.context;
        if (steps.isEmpty() || handle.key != lastKey) {
            missingSteps += missingSteps > 0 || steps.size() == MAX_STEPS ? 1 : 0;
            if (missingSteps == 0) {
                steps.add(new Step(handle.key, keyOf(handle), execution.startNanos));
            }
            lastKey = handle.key;
        }
        if (missingSteps == 0) {
            steps.get(steps.size() - 1).add(1, (double) rows, nanos);
        }
        if (!held.isEmpty()) {
            held.get(held.size() - 1).lastStatement = handle;
        }
        totals.add(Figure.FETCH_TIME, (double) execution.weight * fetchNanos / 1e6);
        totals.add(Figure.ERRORS, failed(execution) ? 1 : 0);
        exact &= execution.elapsedNanos >= 0;
    }

    @Override
    void fetched(Results results, @Nullable StatementRow row, long rows, long fetchNanos) {
        loops.fetched(results.handle, rows, fetchNanos);
        totals.add(Figure.FETCH_TIME, (double) results.weight * fetchNanos / 1e6);
        sumOf(results.handle).add(0, (double) rows, 0);
        for (int i = steps.size() - 1; i >= 0; i--) {
            if (steps.get(i).key == results.handle.key) {
                steps.get(i).add(0, missingSteps == 0 || sumOf(results.handle).calls == 1 ? (double) rows : 0, 0);
                break;
            }
        }
    }

    private Step sumOf(StatementHandle handle) {
        Step known = index == null ? null : index.get(handle.key);
        for (int i = 0; index == null && known == null && i < byStatement.size(); i++) {
            known = byStatement.get(i).key == handle.key ? byStatement.get(i) : null;
        }
        if (known != null) {
            return known;
        }
        if (byStatement.size() >= MAX_STATEMENTS && handle.key != other.key) {
            return sumOf(other);
        }
        Step added = new Step(handle.key, keyOf(handle), 0);
        byStatement.add(added);
        if (index == null && byStatement.size() > 16) {
            index = new Long2ObjectHashMap<>();
            for (Step step : byStatement) {
                index.put(step.key, step);
            }
        } else if (index != null) {
            index.put(handle.key, added);
        }
        return added;
    }

    @Override
    void borrowed(Borrowed borrow) {
        super.borrowed(borrow);
        Held earlier = lastHeld(borrow.pool);
        if (earlier != null && nestedBorrows.size() < MAX_WAITING_FINDINGS) {
            Place place = new Place(earlier.lastStatement, null, paths.of(borrow.context));
            nestedBorrows.add(new Wait(borrow.pool.name, borrow.waitNanos, false, place, ""));
        }
        if (borrow.outcome == Borrowed.Outcome.LENT && held.size() < MAX_WAITING_FINDINGS) {
            held.add(new Held(borrow.pool, unknown));
        }
    }

    @Override
    void returned(Returned returned) {
        super.returned(returned);
        held.remove(lastHeld(returned.pool));
    }

    @SuppressWarnings("ReferenceEquality")
    private @Nullable Held lastHeld(Pool pool) {
        for (int i = held.size() - 1; i >= 0; i--) {
            if (held.get(i).pool == pool) {
                return held.get(i);
            }
        }
        return null;
    }

    /** A loop waits for the request's final name, unless there are very many. */
    @Override
    public void accept(Loop loop) {
        if (endedLoops.size() < MAX_WAITING_FINDINGS) {
            endedLoops.add(loop);
        } else {
            report(loop, nameSoFar(), findings);
        }
    }

    @Override
    void reportOpenLoops(Findings draft) {
        loops.forEachOpen(loop -> report(loop, nameSoFar(), draft));
        reportEnded(draft);
    }

    private void reportEnded(Findings to) {
        for (int i = 0; i < endedLoops.size(); i++) {
            report(endedLoops.get(i), nameSoFar(), to);
        }
        for (int i = 0; i < nestedBorrows.size(); i++) {
            Wait wait = nestedBorrows.get(i);
            Place place = new Place(
                    wait.holder().statement(), nameSoFar(), wait.holder().path());
            to.borrowed(new Wait(wait.pool(), wait.nanos(), false, place, ""));
        }
    }

    private @Nullable String nameSoFar() {
        return endpoint == null ? null : endpoint.name;
    }

    void end(RequestEnd end) {
        endpoint = end.endpoint;
        if (end.unsent != null) {
            addUnsent(end.unsent);
            exact = false;
            // The return between two borrows may be among what was not sent.
            nestedBorrows.clear();
        }
        loops.endAll();
        reportEnded(findings);
        EndpointRow row = tables.endpoint(end.endpoint.key, end.endpoint.kind, end.endpoint.name);
        long statements = 0;
        boolean grown = false;
        for (int i = 0; i < byStatement.size(); i++) {
            Step sum = byStatement.get(i);
            EndpointRow.Part part = row.part(sum.key);
            grown |= part == null;
            part = part != null ? part : row.part(sum.statement);
            if (part.wantsPath(sum.calls)) {
                part.sentFrom(paths.of(sum.context));
            }
            part.add((double) sum.calls, sum.calls, sum.rows, sum.nanos);
            totals.add(Figure.ROWS, sum.rows);
            totals.add(Figure.EXEC_TIME, sum.nanos / 1e6);
            statements += sum.calls;
        }
        totals.add(Figure.CALLS, (double) statements);
        totals.moveTo(row.totals);
        if (!exact) {
            row.markEstimated();
        }
        row.addRequest(end.nanos, statements, end.continued);
        if (row.wantsExample(end.nanos, statements)) {
            row.addExample(example(end, statements));
            grown = true;
        }
        if (grown) {
            tables.endpoints.weigh(row);
        }
        clear();
    }

    /** Executions that sent no event are taken to be like their statement's others. */
    private void addUnsent(StatementCounts unsent) {
        for (int slot = 0; slot < unsent.slots(); slot++) {
            StatementHandle handle = unsent.handle(slot);
            if (handle != null) {
                long count = unsent.count(slot);
                StatementRow row = tables.statements.get(handle.key);
                sumOf(handle)
                        .add(
                                count,
                                row == null ? 0 : count * row.mean(Figure.ROWS),
                                row == null ? 0 : count * row.meanNanos());
                loops.skipped(handle, count);
            }
        }
    }

    private RequestExample example(RequestEnd end, long statements) {
        List<RequestStep> all = new ArrayList<>();
        for (Step step : steps) {
            double offset = Math.max(0, step.startNanos - end.startNanos) / 1e6;
            all.add(new RequestStep(step.statement, offset, step.calls, step.nanos / 1e6, Math.round(step.rows)));
        }
        long missing = missingSteps + (end.unsent == null ? 0 : 1);
        return new RequestExample(
                Instant.ofEpochMilli(tables.nowMs), end.nanos / 1e6, statements, List.copyOf(all), missing);
    }

    /** The row's own, so that there is one copy. */
    private StatementKey keyOf(StatementHandle handle) {
        return handle.row instanceof StatementRow row ? row.key : handle.statementKey();
    }

    /** The distinct statements and steps that it holds. */
    int size() {
        return byStatement.size() + steps.size();
    }

    /** Its counts stay whole, and its example says how many steps are missing. */
    void keepFirstSteps() {
        if (steps.size() > FIRST_STEPS) {
            missingSteps += steps.size() - FIRST_STEPS;
            steps.subList(FIRST_STEPS, steps.size()).clear();
        }
    }

    boolean hasEnded() {
        return endpoint == null;
    }

    private void clear() {
        endpoint = null;
        steps.clear();
        held.clear();
        endedLoops.clear();
        nestedBorrows.clear();
        byStatement.clear();
        index = null;
        exact = true;
        missingSteps = 0;
    }
}
