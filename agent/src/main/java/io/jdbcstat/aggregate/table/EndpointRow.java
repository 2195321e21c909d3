package io.jdbcstat.aggregate.table;

import io.jdbcstat.event.Keys;
import io.jdbcstat.stack.CallSiteChooser;
import io.jdbcstat.stats.EndpointStatement;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Figure;
import io.jdbcstat.stats.RequestExample;
import io.jdbcstat.stats.RunningTotals;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.Totals;
import io.jdbcstat.stats.WindowEndpoint;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** The running statistics of one endpoint. */
public final class EndpointRow extends Row<EndpointRow> {
    private static final int MAX_STATEMENTS = 512;
    private static final int FIXED_BYTES = 700;
    private static final int PART_BYTES = 100;
    private static final int STEP_BYTES = 52;

    /** One statement's part in the endpoint. */
    public static final class Part {
        final StatementKey key;
        final long tableKey;
        double calls;
        long maxCalls;
        double rows;
        double execNanos;
        List<String> path = List.of();

        Part(StatementKey key) {
            this.key = key;
            this.tableKey = Keys.ofStatement(key);
        }

        public void add(double moreCalls, long inOneRequest, double moreRows, double moreNanos) {
            calls += moreCalls;
            maxCalls = Math.max(maxCalls, inOneRequest);
            rows += moreRows;
            execNanos += moreNanos;
        }

        void add(Part other) {
            add(other.calls, other.maxCalls, other.rows, other.execNanos);
        }

        /** Whether a request with this many calls would be its worst so far, whose line is the one to show. */
        public boolean wantsPath(long inOneRequest) {
            return path.isEmpty() || inOneRequest > maxCalls;
        }

        public void sentFrom(List<String> frames) {
            path = frames.isEmpty() ? path : frames;
        }
    }

    public final String kind;
    public final String name;
    public final RunningTotals totals = new RunningTotals(Figure.ALL);

    private final RunningDistribution requests = new RunningDistribution();
    private final Long2ObjectHashMap<Part> parts = new Long2ObjectHashMap<>();
    private boolean exact = true;
    private long maxStatements;
    private @Nullable RequestExample slowest;
    private @Nullable RequestExample chattiest;
    private long sinceMs;
    private Totals atMinuteStart = Totals.NONE;

    EndpointRow(String kind, String name, long nowMs) {
        this.kind = kind;
        this.name = name;
        this.sinceMs = nowMs;
    }

    /** {@code continued}: it adds its time to an earlier request. */
    public void addRequest(long nanos, long statements, boolean continued) {
        totals.add(Figure.REQUEST_TIME, nanos / Moments.NANOS_PER_MS);
        if (continued) {
            requests.moments.lengthen((double) nanos);
        } else {
            totals.add(Figure.REQUESTS, 1);
            requests.add(nanos);
        }
        usage++;
        maxStatements = Math.max(maxStatements, statements);
    }

    /** Requests that were counted and not timed. */
    public void addCounted(long count, long mostStatements) {
        totals.add(Figure.REQUESTS, (double) count);
        totals.add(Figure.REQUEST_TIME, count * requests.moments.mean() / Moments.NANOS_PER_MS);
        requests.addUntimed((double) count);
        usage += (double) count;
        maxStatements = Math.max(maxStatements, mostStatements);
        exact = false;
    }

    public @Nullable Part part(long statement) {
        return parts.get(statement);
    }

    /** Past the bound it is that of {@code <other>}. */
    public Part part(StatementKey key) {
        long statement = Keys.ofStatement(key);
        Part part = parts.get(statement);
        if (part == null && parts.size() >= MAX_STATEMENTS && statement != 0) {
            return part(StatementKey.OTHER);
        }
        if (part == null) {
            part = new Part(key);
            parts.put(statement, part);
        }
        return part;
    }

    /** A statement that has lost its row counts as {@code <other>}, and starts from nothing if it comes back. */
    void forgetRowless(BoundedTable<StatementRow> statements) {
        List<Part> rowless = new ArrayList<>(0);
        for (Iterator<Part> all = parts.values().iterator(); all.hasNext(); ) {
            Part part = all.next();
            if (part.tableKey != 0 && statements.get(part.tableKey) == null) {
                all.remove();
                rowless.add(part);
            }
        }
        for (Part part : rowless) {
            part(StatementKey.OTHER).add(part);
        }
    }

    void resetExtremes() {
        requests.moments.resetExtremes();
    }

    public void markEstimated() {
        exact = false;
    }

    public boolean wantsExample(long nanos, long statements) {
        return statements > 0
                && (slowest == null
                        || chattiest == null
                        || nanos / Moments.NANOS_PER_MS > slowest.requestTime()
                        || statements > chattiest.statements());
    }

    public void addExample(RequestExample example) {
        slowest = slowest == null || example.requestTime() > slowest.requestTime() ? example : slowest;
        chattiest = chattiest == null || example.statements() > chattiest.statements() ? example : chattiest;
    }

    /** Adds saved figures. They belong to no minute of this run. */
    public void restoreSums(EndpointStats saved) {
        totals.add(saved.totals());
        atMinuteStart = atMinuteStart.plus(saved.totals());
        requests.restore(saved.requestTime());
        exact &= saved.exact();
        maxStatements = Math.max(maxStatements, saved.maxStatements());
        sinceMs = Math.min(sinceMs, saved.statsSince().toEpochMilli());
        usage += saved.requests();
    }

    public void restore(EndpointStats saved, PathPool pool) {
        restoreSums(saved);
        for (EndpointStatement from : saved.byStatement()) {
            Part part = part(from.key());
            part.add(from.calls(), from.maxCalls(), from.rows(), from.totalExecTime() * Moments.NANOS_PER_MS);
            part.sentFrom(from.callSite() == null ? List.of() : pool.intern(List.of(from.callSite())));
        }
        for (RequestExample example : saved.examples()) {
            addExample(example);
        }
    }

    @Override
    void absorb(EndpointRow evicted) {
        totals.add(evicted.totals.toTotals());
        atMinuteStart = atMinuteStart.plus(evicted.atMinuteStart);
        requests.add(evicted.requests);
        exact &= evicted.exact;
        maxStatements = Math.max(maxStatements, evicted.maxStatements);
        for (Part part : evicted.parts.values()) {
            part(part.key).add(part);
        }
    }

    /**
     * Statements that have left the table count as {@code <other>}.
     *
     * @param more parts that the statements' own rows keep
     */
    public EndpointStats toStats(Tables tables, CallSiteChooser chooser, List<Part> more) {
        Map<StatementKey, Part> live = new HashMap<>();
        List<Part> all = new ArrayList<>(parts.values());
        all.addAll(more);
        for (Part part : all) {
            StatementKey key = tables.statements.get(part.tableKey) != null ? part.key : StatementKey.OTHER;
            Part sum = live.computeIfAbsent(key, Part::new);
            sum.add(part);
            sum.sentFrom(key.equals(StatementKey.OTHER) ? List.of() : part.path);
        }
        List<EndpointStatement> byStatement = live.values().stream()
                .map(part -> new EndpointStatement(
                        part.key,
                        part.calls,
                        part.maxCalls,
                        part.rows,
                        part.execNanos / Moments.NANOS_PER_MS,
                        chooser.siteOf(part.path)))
                .sorted(Comparator.comparingDouble(part -> -part.totalExecTime()))
                .toList();
        List<RequestExample> examples = new ArrayList<>();
        if (slowest != null && chattiest != null) {
            examples.add(slowest);
            if (chattiest.statements() > slowest.statements()) {
                examples.add(chattiest);
            }
        }
        return new EndpointStats(
                name,
                kind,
                exact,
                totals.toTotals(),
                maxStatements,
                requests.toDistribution(),
                byStatement,
                List.copyOf(examples),
                Instant.ofEpochMilli(sinceMs));
    }

    @Override
    double minuteTime() {
        return totals.get(Figure.REQUEST_TIME) - atMinuteStart.get(Figure.REQUEST_TIME);
    }

    /** What the running minute has added; null if nothing. */
    @Nullable
    WindowEndpoint minute(boolean withHistogram) {
        Totals gain = totals.toTotals().minus(atMinuteStart);
        if (gain.count(Figure.REQUESTS) + gain.count(Figure.CALLS) + gain.count(Figure.TRANSACTIONS) == 0) {
            return null;
        }
        return new WindowEndpoint(name, gain, withHistogram ? requests.latencies.minute() : null);
    }

    @Override
    void closeMinute() {
        atMinuteStart = totals.toTotals();
        requests.latencies.closeMinute();
    }

    @Override
    void keepPaths(PathPool pool) {
        for (Part part : parts.values()) {
            pool.keep(part.path);
        }
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    long bytes() {
        int steps = (slowest == null ? 0 : slowest.steps().size())
                + (chattiest == null || chattiest == slowest
                        ? 0
                        : chattiest.steps().size());
        return FIXED_BYTES
                + name.length()
                + requests.bytes()
                + (long) parts.size() * PART_BYTES
                + (long) steps * STEP_BYTES;
    }
}
