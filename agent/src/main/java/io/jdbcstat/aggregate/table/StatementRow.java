package io.jdbcstat.aggregate.table;

import io.jdbcstat.event.Detail;
import io.jdbcstat.event.Execution;
import io.jdbcstat.event.StatementHandle;
import io.jdbcstat.stats.CallSite;
import io.jdbcstat.stats.Figure;
import io.jdbcstat.stats.Histogram;
import io.jdbcstat.stats.RunningTotals;
import io.jdbcstat.stats.SlowExample;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.Timing;
import io.jdbcstat.stats.Totals;
import io.jdbcstat.stats.WaitProfile;
import io.jdbcstat.stats.WindowRow;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The running statistics of one statement. */
public final class StatementRow extends Row<StatementRow> implements StatementHandle.RowLink {
    private static final int FIXED_BYTES = 1000;
    private static final int MAX_SQLSTATES = 16;
    private static final int SQLSTATE_BYTES = 110;
    private static final String OTHER_SQLSTATES = "other";

    /** What a reading of the CPU clock adds to the interval that it ends. */
    private static final long CPU_READ_NANOS = 200;

    /** What timing a call of {@code next} adds to it, and a little more. */
    private static final int MEMORY_NEXT_NANOS = 500;

    private static final int FETCHES_TO_BE_SURE = 16;
    private static final byte MEMORY_FETCH_ONE_IN = 32;

    /** The figures that {@link #addWork} has no part in. */
    private static final Set<Figure> NOT_WORK = Set.of(
            Figure.CALLS, Figure.SAMPLES, Figure.ERRORS, Figure.EXEC_TIME, Figure.IDLE_TIME, Figure.CALLS_VARIANCE);

    public final StatementKey key;
    public final String query;

    /** Null for a restored row that has not run yet. */
    public @Nullable StatementHandle handle;

    /** Its recorded and counted calls in the rate controller's window of this number. */
    public int window;

    public int windowCalls;

    private final RunningTotals totals = new RunningTotals(Figure.OF_STATEMENT);
    private final Moments exec = new Moments();
    private final Latencies latencies = new Latencies();
    private final Callers callers = new Callers();
    private long lastSeenMs;

    // Its part in the endpoint <none>, which is kept here to spare most executions a second look-up.
    private double outsideCalls;
    private double outsideRows;
    private double outsideNanos;

    private final int textBytes;
    private boolean exact = true;
    private double unseenVariance;
    private double cpuNanos;
    private double cpuCalls;
    private WaitProfile waits = WaitProfile.NONE;
    private long sinceMs;
    private long extremesSinceMs;
    private @Nullable Moments plan;
    private @Nullable Map<String, Long> errorsBySqlstate;
    private @Nullable SlowExamples slowExamples;

    /** The totals when the running minute began. */
    private Totals atMinuteStart = Totals.NONE;

    StatementRow(StatementKey key, String query, long nowMs) {
        this.key = key;
        this.query = query;
        this.textBytes = bytesOf(query) + bytesOf(key.db());
        this.sinceMs = nowMs;
        this.extremesSinceMs = nowMs;
        this.lastSeenMs = nowMs;
    }

    /** Reads the memory that a sample will change. The result means nothing. */
    public double prefetch() {
        return usage
                + outsideNanos
                + totals.get(Figure.CALLS)
                + totals.get(Figure.FETCH_TIME)
                + exec.prefetch()
                + latencies.prefetch();
    }

    /** A recorded execution that stands for {@code weight} in the sums. Returns the number of samples. */
    public long addSample(Execution execution, double weight, long nowMs) {
        totals.add(Figure.SAMPLES, 1);
        long nanos = execution.elapsedNanos;
        if (nanos == Execution.UNTIMED) {
            addUntimed(1, nowMs);
        } else {
            exec.observeExtreme(nanos);
            addCalls(weight, (double) nanos, nowMs);
            if (execution.is(Execution.COSTLY)) {
                callers.addCostly(nanos, execution.weight);
            }
        }
        return (long) totals.get(Figure.SAMPLES);
    }

    public void addCalls(double calls, double nanosEach, long nowMs) {
        addToSums(calls, nanosEach, nowMs);
        latencies.add(calls, nanosEach);
    }

    /** Calls of which no time is known. They are taken to be of the mean length, and stay out of the histogram. */
    private void addUntimed(double calls, long nowMs) {
        exact = false;
        addToSums(calls, exec.mean(), nowMs);
    }

    private void addToSums(double calls, double nanosEach, long nowMs) {
        totals.add(Figure.CALLS, calls);
        totals.add(Figure.EXEC_TIME, calls * nanosEach / Moments.NANOS_PER_MS);
        exec.add(calls, nanosEach);
        usage += calls;
        lastSeenMs = nowMs;
    }

    /** What so many executions did, each like this one. It serves those that were recorded and those only counted. */
    public void addWork(double calls, long rows, long fetchNanos, @Nullable Detail detail) {
        totals.add(Figure.ROWS, calls * rows);
        totals.add(Figure.FETCH_TIME, calls * fetchNanos / Moments.NANOS_PER_MS);
        if (detail != null) {
            totals.add(Figure.BATCH_ENTRIES, calls * detail.batchEntries());
        }
    }

    /** Calls of which nothing is known. They are taken to be like the mean of the others. */
    public void addAverage(double calls, long nowMs) {
        for (Figure figure : Figure.OF_STATEMENT) {
            if (!NOT_WORK.contains(figure)) {
                totals.add(figure, calls * mean(figure));
            }
        }
        addUntimed(calls, nowMs);
    }

    /** What of all that ran outside any request. */
    public void addOutside(double calls, double rows, double nanos) {
        outsideCalls += calls;
        outsideRows += rows;
        outsideNanos += nanos;
    }

    /** Null if nothing did. */
    public EndpointRow.@Nullable Part outside() {
        if (outsideCalls == 0) {
            return null;
        }
        EndpointRow.Part part = new EndpointRow.Part(key);
        part.add(outsideCalls, 0, outsideRows, outsideNanos);
        return part;
    }

    /** Something was skipped, which adds this much to the variance of the calls. */
    public void markEstimated(double variance) {
        exact = false;
        totals.add(Figure.CALLS_VARIANCE, variance);
    }

    /**
     * Takes over the mark of executions that left no trace. The variance gets the share of one sample more than
     * arrived, or a row that drew few or none would claim too narrow an interval.
     */
    public void noteMissed(@Nullable StatementHandle marked) {
        double weight = marked == null || marked.key == 0 ? 0 : marked.missedWeight;
        if (weight > 0) {
            double unseen = Math.max(unseenVariance, weight * (weight - 1));
            markEstimated(unseen - unseenVariance);
            unseenVariance = unseen;
        }
    }

    public void addErrors(String sqlstate, long count) {
        totals.add(Figure.ERRORS, (double) count);
        addSqlstate(sqlstate, count);
    }

    private void addSqlstate(String sqlstate, long count) {
        if (errorsBySqlstate == null) {
            errorsBySqlstate = new TreeMap<>();
        }
        boolean fits = errorsBySqlstate.size() < MAX_SQLSTATES || errorsBySqlstate.containsKey(sqlstate);
        String state = fits ? sqlstate : OTHER_SQLSTATES;
        errorsBySqlstate.put(state, errorsBySqlstate.getOrDefault(state, 0L) + count);
    }

    public void addPlan(double weight, long nanos) {
        plan().add(weight, (double) nanos);
        plan().observeExtreme(nanos);
    }

    /** The CPU clock is read outside the timed interval, so it can show more than that. */
    public void addCpu(double calls, long measuredNanos, long elapsedNanos) {
        cpuCalls += calls;
        cpuNanos += calls * Math.min(elapsedNanos, Math.max(1, measuredNanos - CPU_READ_NANOS));
    }

    /** After {@link #addSample}. */
    public void addCaller(List<String> path, double weight, Execution execution) {
        callers.add(path, weight, Math.max(0, execution.elapsedNanos), execution.is(Execution.COSTLY), exec);
    }

    /** Tells the application's threads how often to take a stack, and how often to time a fetch. */
    public void steer(Execution latest, boolean inRequest) {
        StatementHandle target = latest.handle;
        double samples = totals.get(Figure.SAMPLES);
        if (latest.elapsedNanos != Execution.UNTIMED) {
            callers.steer(
                    target,
                    samples,
                    exec.total,
                    latest.elapsedNanos,
                    inRequest || latest.context == target.firstContext());
        }
        double waitingNanos = totals.get(Figure.FETCH_TIME) * Moments.NANOS_PER_MS
                - MEMORY_NEXT_NANOS * (totals.get(Figure.ROWS) + exec.count);
        boolean fromMemory = samples >= FETCHES_TO_BE_SURE && waitingNanos < exec.total / 10;
        byte oneIn = fromMemory ? MEMORY_FETCH_ONE_IN : 1;
        if (target.fetchOneIn != oneIn) {
            target.fetchOneIn = oneIn;
        }
    }

    /** {@code path}: of the execution before the gap; empty if unknown. */
    public void addIdle(long nanos, List<String> path) {
        totals.add(Figure.IDLE_TIME, nanos / Moments.NANOS_PER_MS);
        if (!path.isEmpty()) {
            callers.addIdle(path, nanos);
        }
    }

    public void addWaits(WaitProfile more) {
        waits = waits.plus(more);
    }

    public void addSlowExample(SlowExample example, PathPool pool) {
        if (slowExamples == null) {
            slowExamples = new SlowExamples();
        }
        slowExamples.add(example, pool);
    }

    public double get(Figure figure) {
        return totals.get(figure);
    }

    public double meanNanos() {
        return exec.mean();
    }

    /** So much for each call so far. */
    public double mean(Figure figure) {
        return exec.count == 0 ? 0 : totals.get(figure) / exec.count;
    }

    /** Of the caller with most time; empty if none is known. */
    public List<String> mainPath() {
        return callers.mainPath();
    }

    void resetExtremes(long nowMs) {
        exec.resetExtremes();
        if (plan != null) {
            plan.resetExtremes();
        }
        extremesSinceMs = nowMs;
    }

    /** Adds saved figures. They belong to no minute of this run. */
    public void restore(StatementStats saved, PathPool pool) {
        addSums(saved);
        usage += saved.exec().count();
        latencies.addEarlier(saved.execHistogram());
        atMinuteStart = atMinuteStart.plus(saved.totals());
        sinceMs = Math.min(sinceMs, saved.statsSince().toEpochMilli());
        extremesSinceMs = Math.min(extremesSinceMs, saved.minmaxStatsSince().toEpochMilli());
        callers.restore(saved.callSites(), saved.exec(), pool);
        for (SlowExample example : saved.slowExamples()) {
            addSlowExample(example, pool);
        }
    }

    /** Its callers and examples are lost. */
    @Override
    void absorb(StatementRow evicted) {
        addSums(evicted.toStats(Histogram.EMPTY, List.of(), List.of()));
        latencies.add(evicted.latencies);
        addOutside(evicted.outsideCalls, evicted.outsideRows, evicted.outsideNanos);
        atMinuteStart = atMinuteStart.plus(evicted.atMinuteStart);
    }

    private void addSums(StatementStats other) {
        long otherSeenMs = other.lastSeen().toEpochMilli();
        lastSeenMs = totals.get(Figure.SAMPLES) == 0 ? otherSeenMs : Math.max(lastSeenMs, otherSeenMs);
        exec.add(other.exec());
        totals.add(other.totals());
        exact &= other.exact();
        for (Map.Entry<String, Long> state : other.errorsBySqlstate().entrySet()) {
            addSqlstate(state.getKey(), state.getValue());
        }
        addWaits(other.waitProfile());
        Double cpuMs = other.totalCpuTime();
        if (cpuMs != null) {
            cpuCalls += other.exec().count();
            cpuNanos += cpuMs * Moments.NANOS_PER_MS;
        }
        if (other.plan().count() > 0) {
            plan().add(other.plan());
        }
    }

    public StatementStats toStats() {
        noteMissed(handle);
        return toStats(
                latencies.all(),
                key.equals(StatementKey.OTHER) ? List.of() : callers.toSites(exec, totals.get(Figure.IDLE_TIME)),
                slowExamples == null ? List.of() : slowExamples.toList());
    }

    private StatementStats toStats(Histogram histogram, List<CallSite> callSites, List<SlowExample> examples) {
        return new StatementStats(
                key,
                query,
                exact,
                totals.toTotals(),
                errorsBySqlstate == null ? Map.of() : Collections.unmodifiableMap(new TreeMap<>(errorsBySqlstate)),
                exec.toTiming(),
                histogram,
                cpuCalls == 0 ? null : Math.min(exec.total, cpuNanos / cpuCalls * exec.count) / Moments.NANOS_PER_MS,
                plan == null ? Timing.NONE : plan.toTiming(),
                waits,
                Instant.ofEpochMilli(sinceMs),
                Instant.ofEpochMilli(extremesSinceMs),
                Instant.ofEpochMilli(lastSeenMs),
                callSites,
                examples);
    }

    @Override
    double minuteTime() {
        return totals.get(Figure.EXEC_TIME) - atMinuteStart.get(Figure.EXEC_TIME);
    }

    /** What the running minute has added; null if nothing. */
    @Nullable
    WindowRow minute(boolean withHistogram) {
        Totals gain = totals.toTotals().minus(atMinuteStart);
        // Fractional weights leave rounding dust after an eviction or a restore.
        if (gain.count(Figure.CALLS) == 0 && gain.count(Figure.ERRORS) == 0 && gain.count(Figure.ROWS) == 0) {
            return null;
        }
        return new WindowRow(key, gain, withHistogram ? latencies.minute() : null);
    }

    @Override
    void closeMinute() {
        atMinuteStart = totals.toTotals();
        latencies.closeMinute();
    }

    @Override
    void keepPaths(PathPool pool) {
        callers.keepPaths(pool);
        if (slowExamples != null) {
            slowExamples.keepPaths(pool);
        }
    }

    @Override
    void retire() {
        noteMissed(handle);
        if (handle != null) {
            handle.retire();
            handle = null;
        }
    }

    @Override
    long bytes() {
        return FIXED_BYTES
                + textBytes
                + (handle == null ? 0 : handle.preparedBytes())
                + latencies.bytes()
                + (errorsBySqlstate == null ? 0 : (long) errorsBySqlstate.size() * SQLSTATE_BYTES)
                + callers.bytes()
                + (slowExamples == null ? 0 : slowExamples.bytes());
    }

    private Moments plan() {
        Moments known = plan;
        if (known == null) {
            known = new Moments();
            plan = known;
        }
        return known;
    }

    private static int bytesOf(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) > 0xFF) {
                return 2 * text.length();
            }
        }
        return text.length();
    }
}
