package io.jdbcstat.aggregate.table;

import io.jdbcstat.common.text.ThreadNames;
import io.jdbcstat.event.Keys;
import io.jdbcstat.stack.CallSiteChooser;
import io.jdbcstat.stats.Distribution;
import io.jdbcstat.stats.EndpointStatement;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Figure;
import io.jdbcstat.stats.RequestExample;
import io.jdbcstat.stats.RunningTotals;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.Totals;
import io.jdbcstat.stats.WindowEndpoint;
import io.jdbcstat.stats.Work;
import io.jdbcstat.stats.analysis.Sums;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** The running statistics of one endpoint. */
public final class EndpointRow extends Row<EndpointRow, EndpointStats> {
    private static final int MAX_STATEMENTS = 512;
    private static final int FIXED_BYTES = 900;
    private static final int TELLING_FRAMES = 3;
    private static final int PART_BYTES = 162;
    private static final int STEP_BYTES = 108;

    /** One statement's part in the endpoint. */
    public static final class Part {
        private final StatementKey key;
        private double calls;
        private long maxCalls;
        private double rows;
        private double execNanos;
        private List<String> path = List.of();
        private List<List<String>> otherPaths = List.of();
        private @Nullable String thread;
        private double fixtureCalls;
        private double otherThreadCalls;

        // What it had when the running minute began.
        private double earlierCalls;
        private double earlierRows;
        private double earlierNanos;

        /** The minute's change in the time of calls that have not ended. */
        private double unfinishedMs;

        Part(StatementKey key) {
            this.key = key;
        }

        void addUnfinished(double ms) {
            unfinishedMs += ms;
        }

        private void addEarlier(double moreCalls, double moreRows, double moreNanos) {
            earlierCalls += moreCalls;
            earlierRows += moreRows;
            earlierNanos += moreNanos;
        }

        private void closeMinute() {
            earlierCalls = calls;
            earlierRows = rows;
            earlierNanos = execNanos;
            unfinishedMs = 0;
        }

        /** Of its several paths, the one that is the statement's costliest, if that is among them. */
        private List<String> mainPath(@Nullable StatementRow row) {
            List<String> costliest = otherPaths.isEmpty() || row == null ? List.of() : row.mainPath();
            return otherPaths.stream().anyMatch(other -> beginAlike(other, costliest)) ? costliest : path;
        }

        /** For {@code <none>}. */
        public void noteOutside(List<String> sentFrom, @Nullable String threadName) {
            noteRequest(0, sentFrom);
            thread = threadName;
        }

        /** Says what some of the calls that were added are. */
        public void noteCalls(double ofFixtures, double onOtherThreads) {
            fixtureCalls += ofFixtures;
            otherThreadCalls += onOtherThreads;
        }

        /** Paths that begin alike have the same line, so one of them is enough. */
        @SuppressWarnings("ReferenceEquality") // most are interned
        public void alsoSentFrom(List<String> another) {
            if (another == path || another.isEmpty() || otherPaths.size() >= EndpointStatement.MAX_SITES) {
                return;
            }
            boolean known = beginAlike(another, path);
            for (int i = 0; i < otherPaths.size() && !known; i++) {
                known = beginAlike(another, otherPaths.get(i));
            }
            if (!known) {
                otherPaths = new ArrayList<>(otherPaths);
                otherPaths.add(another);
            }
        }

        private static boolean beginAlike(List<String> one, List<String> other) {
            return one.subList(0, Math.min(one.size(), TELLING_FRAMES))
                    .equals(other.subList(0, Math.min(other.size(), TELLING_FRAMES)));
        }

        private List<String> sites(Function<List<String>, @Nullable String> siteOf) {
            return key.equals(StatementKey.OTHER)
                    ? List.of()
                    : EndpointStatement.sites(
                            Stream.concat(Stream.of(path), otherPaths.stream()).map(siteOf));
        }

        /** The main line is that of the request with most calls. */
        public void noteRequest(long itsCalls, List<String> sentFrom) {
            if ((itsCalls > maxCalls || path.isEmpty()) && !sentFrom.isEmpty()) {
                List<String> earlier = path;
                path = sentFrom;
                alsoSentFrom(earlier);
            } else {
                alsoSentFrom(sentFrom);
            }
            maxCalls = Math.max(maxCalls, itsCalls);
        }
    }

    public final String kind;
    public final String name;
    private final Long2ObjectHashMap<Part> parts = new Long2ObjectHashMap<>();
    private final int maxParts;
    private final long sinceMs;
    private long maxStatements;
    private List<RequestExample> examples = List.of();
    private long slowestNanos = -1;
    private long chattiest;
    private boolean grown;

    EndpointRow(String kind, String name, long nowMs) {
        super(Figure.ALL);
        this.kind = kind;
        this.name = name;
        this.sinceMs = nowMs;
        // That of <none> is bounded by the table of statements.
        this.maxParts = name.equals(EndpointStats.NONE) ? Integer.MAX_VALUE : MAX_STATEMENTS;
    }

    /** {@code continued}: it adds its time to an earlier request. */
    public void addRequest(long nanos, double weight, long statements, boolean continued) {
        if (continued) {
            moments.add(new Unsampled(0, nanos, 0));
        } else {
            moments.add(nanos, 1, weight);
            latencies.add(weight, nanos);
        }
        addRequests(continued ? 0 : 1, nanos, statements);
    }

    /**
     * Adds requests that sent no event for their end.
     *
     * @param skipped executions that its requests only counted
     * @param unfollowed requests whose SQL went to {@code <other>}
     */
    public void addRequests(Unsampled requests, long mostStatements, long skipped, long unfollowed) {
        moments.add(requests);
        addRequests(requests.count(), requests.nanos(), mostStatements);
        add(Figure.CALLS, (double) skipped);
        if (unfollowed > 0) {
            double missing = unfollowed * Math.max(1, own(Figure.CALLS) / Math.max(1, own(Figure.REQUESTS)));
            add(Figure.CALLS_VARIANCE, missing * missing);
            addRequests(unfollowed, Math.round(unfollowed * moments.mean()), 0);
            moments.add(new Unsampled(unfollowed, Math.round(unfollowed * moments.mean()), 0));
        }
        markEstimated();
    }

    private void addRequests(long count, long nanos, long mostStatements) {
        add(Figure.REQUESTS, (double) count);
        add(Figure.REQUEST_TIME, nanos / Moments.NANOS_PER_MS);
        usage += (double) Math.max(1, count);
        noteStatements(mostStatements);
    }

    public void noteStatements(long inOneRequest) {
        maxStatements = Math.max(maxStatements, inOneRequest);
    }

    /** Moves a request's figures here. */
    public void take(RunningTotals figures) {
        figures.moveTo(minute);
    }

    public Part addStatement(StatementRow row, double calls, double rows, double nanos) {
        return addStatement(row.tableKey, row.key, calls, rows, nanos);
    }

    /** It adds to the endpoint's rows and time, but not to its calls: those are counted even where these are estimated. */
    public Part addStatement(long tableKey, StatementKey key, double calls, double rows, double nanos) {
        add(Figure.ROWS, rows);
        add(Figure.EXEC_TIME, nanos / Moments.NANOS_PER_MS);
        return addToPart(tableKey, key, calls, rows, nanos);
    }

    /** Past the bound it is that of {@code <other>}. */
    private Part addToPart(long tableKey, StatementKey key, double calls, double rows, double nanos) {
        Part part = parts.get(tableKey);
        if (part == null && parts.size() >= maxParts && tableKey != 0) {
            return addToPart(0, StatementKey.OTHER, calls, rows, nanos);
        }
        if (part == null) {
            part = new Part(key);
            parts.put(tableKey, part);
            grown = true;
        }
        part.calls += calls;
        part.rows += rows;
        part.execNanos += nanos;
        return part;
    }

    /** Whether it needs to be weighed again. */
    public boolean hasGrown() {
        boolean was = grown;
        grown = false;
        return was;
    }

    /** A statement that has lost its row counts as {@code <other>}, and starts from nothing if it comes back. */
    void forgetRowless(Tables tables) {
        List<Part> rowless = new ArrayList<>(0);
        for (var all = parts.entrySet().iterator(); all.hasNext(); ) {
            all.next();
            if (all.getLongKey() != 0 && tables.statements.get(all.getLongKey()) == null) {
                rowless.add(all.getValue());
                all.remove();
            }
        }
        for (Part part : rowless) {
            Part other = addToPart(0, StatementKey.OTHER, part.calls, part.rows, part.execNanos);
            other.noteRequest(part.maxCalls, List.of());
            other.addEarlier(part.earlierCalls, part.earlierRows, part.earlierNanos);
        }
    }

    void resetExtremes() {
        moments.resetExtremes();
        inherited = inherited == null ? null : Extremes.reset(inherited);
    }

    public boolean wantsExample(long nanos, long statements) {
        return statements > 0 && (nanos > slowestNanos || statements > chattiest);
    }

    public void addExample(RequestExample example) {
        examples = Sums.examples(examples, List.of(example));
        slowestNanos = Math.max(slowestNanos, Math.round(example.requestTime() * Moments.NANOS_PER_MS));
        chattiest = Math.max(chattiest, example.statements());
        grown = true;
    }

    @Override
    EndpointStats sum(EndpointStats first, EndpointStats second) {
        return Sums.of(first, second);
    }

    /** Its statements join this run's, since they must follow the table's evictions. */
    @Override
    public void inherit(EndpointStats more) {
        super.inherit(more.withDetails(List.of(), more.examples()));
        usage += more.requests();
        for (EndpointStatement from : more.byStatement()) {
            double nanos = from.totalExecTime() * Moments.NANOS_PER_MS;
            Part part = addToPart(Keys.ofStatement(from.key()), from.key(), from.calls(), from.rows(), nanos);
            part.addEarlier(from.calls(), from.rows(), nanos);
            part.noteRequest(from.maxCalls(), from.callSite() == null ? List.of() : List.of(from.callSite()));
            from.callSites().forEach(site -> part.alsoSentFrom(List.of(site)));
            part.noteCalls(from.fixtureCalls(), from.otherThreadCalls());
            part.thread = part.thread != null ? part.thread : from.thread();
        }
    }

    @Override
    EndpointStats asOther() {
        return Sums.asOther(toStats(path -> null));
    }

    /** Statements that have left the table count as {@code <other>}. */
    public EndpointStats toStats(Tables tables, CallSiteChooser chooser) {
        forgetRowless(tables);
        return toStats(chooser::siteOf);
    }

    private EndpointStats toStats(Function<List<String>, @Nullable String> siteOf) {
        Map<String, String> safeNames = new HashMap<>();
        List<EndpointStatement> byStatement = parts.values().stream()
                .map(part -> new EndpointStatement(
                        part.key,
                        part.calls,
                        part.maxCalls,
                        part.rows,
                        part.execNanos / Moments.NANOS_PER_MS,
                        part.sites(siteOf),
                        part.thread == null ? null : safeNames.computeIfAbsent(part.thread, ThreadNames::safe),
                        part.fixtureCalls,
                        part.otherThreadCalls))
                .sorted(Comparator.comparingDouble(part -> -part.totalExecTime()))
                .toList();
        EndpointStats sum = withInherited(new EndpointStats(
                name,
                kind,
                exact,
                ownTotals(),
                maxStatements,
                new Distribution(moments.toTiming(), latencies.all()),
                List.of(),
                examples,
                Instant.ofEpochMilli(sinceMs)));
        return sum.withDetails(byStatement, sum.examples());
    }

    @Override
    double minuteTime() {
        return Math.max(minute.get(Figure.REQUEST_TIME), Work.allSpentIn(minute.toTotals()));
    }

    /** What its statements have gained in the running minute. Those that are not {@code named} count as {@code <other>}. */
    List<EndpointStatement> minuteParts(Tables tables, Set<StatementKey> named, CallSiteChooser chooser) {
        Map<StatementKey, EndpointStatement> gains = new HashMap<>();
        for (Part part : parts.values()) {
            double ms = (part.execNanos - part.earlierNanos) / Moments.NANOS_PER_MS + part.unfinishedMs;
            if (ms > 0 || part.calls > part.earlierCalls) {
                boolean isNamed = named.contains(part.key) && !part.key.equals(StatementKey.OTHER);
                EndpointStatement gain = new EndpointStatement(
                        isNamed ? part.key : StatementKey.OTHER,
                        Math.max(0, part.calls - part.earlierCalls),
                        0,
                        Math.max(0, part.rows - part.earlierRows),
                        Math.max(0, ms),
                        isNamed
                                ? chooser.siteOf(part.mainPath(tables.statements.get(Keys.ofStatement(part.key))))
                                : null);
                gains.merge(gain.key(), gain, EndpointStatement::plus);
            }
        }
        return List.copyOf(gains.values());
    }

    @Override
    void closeMinute() {
        super.closeMinute();
        for (Part part : parts.values()) {
            part.closeMinute();
        }
    }

    /** What the running minute has added; null if nothing. */
    @Nullable
    WindowEndpoint minute(boolean withHistogram) {
        Totals gain = minuteGain();
        if (!isActive(gain)) {
            return null;
        }
        return new WindowEndpoint(name, gain, withHistogram ? minuteLatencies() : null);
    }

    @Override
    void keepPaths(PathPool pool) {
        for (Part part : parts.values()) {
            pool.keep(part.path);
            part.otherPaths.forEach(pool::keep);
        }
    }

    @Override
    long bytes() {
        long bytes =
                FIXED_BYTES + name.length() + latencies.bytes() + (long) parts.size() * PART_BYTES + bytesOf(examples);
        return bytes + (inherited == null ? 0 : FIXED_BYTES + bytesOf(inherited.examples()));
    }

    private static long bytesOf(List<RequestExample> examples) {
        long bytes = 0;
        for (RequestExample example : examples) {
            bytes += (long) example.steps().size() * STEP_BYTES;
        }
        return bytes;
    }
}
