package io.jdbcstat.aggregate.table;

import io.jdbcstat.event.Context;
import io.jdbcstat.event.Detail;
import io.jdbcstat.event.Event;
import io.jdbcstat.event.Sample;
import io.jdbcstat.event.StatementHandle;
import io.jdbcstat.record.probe.state.Sampler;
import io.jdbcstat.stats.Binding;
import io.jdbcstat.stats.CallSite;
import io.jdbcstat.stats.Figure;
import io.jdbcstat.stats.SlowExample;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.Timing;
import io.jdbcstat.stats.Totals;
import io.jdbcstat.stats.WaitProfile;
import io.jdbcstat.stats.WindowRow;
import io.jdbcstat.stats.analysis.Sums;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The running statistics of one statement. */
public final class StatementRow extends Row<StatementRow, StatementStats> implements StatementHandle.RowLink {
    private static final int FIXED_BYTES = 1000;
    private static final int INHERITED_BYTES = 600;
    private static final int SITE_BYTES = 250;
    private static final int EXAMPLE_BYTES = 250;
    private static final int BINDING_BYTES = 100;
    private static final int MAX_SQLSTATES = 16;
    private static final int SQLSTATE_BYTES = 110;
    private static final String OTHER_SQLSTATES = "other";

    /** What a reading of the CPU clock adds to the interval that it ends. */
    private static final long CPU_READ_NANOS = 200;

    /** What timing a call of {@code next} adds to it, and a little more. */
    private static final int MEMORY_NEXT_NANOS = 500;

    private static final int FETCHES_TO_BE_SURE = 16;
    private static final byte MEMORY_FETCH_ONE_IN = 32;

    public final StatementKey key;
    public final String query;
    public final Callers callers = new Callers();

    /** Null for a restored row that has not run yet. */
    public @Nullable StatementHandle handle;

    private long lastSeenMs;
    private final long sinceMs;
    private long extremesSinceMs;
    private final int textBytes;

    /** The most of its executions that were drawn together. */
    private int mostTogether = 1;

    private double unseenVariance;
    private double cpuNanos;
    private double cpuCalls;
    private @Nullable Moments plan;
    private Map<String, Long> errorsBySqlstate = Map.of();
    private Map<String, Long> errorsBeforeMinute = Map.of();
    private List<SlowExample> slowExamples = List.of();
    private List<Binding> bindings = List.of();

    StatementRow(StatementKey key, String query, long nowMs) {
        super(Figure.OF_STATEMENT);
        this.key = key;
        this.query = query;
        this.textBytes = bytesOf(query) + bytesOf(key.db());
        this.sinceMs = nowMs;
        this.extremesSinceMs = nowMs;
    }

    /** One that read no clock is given the mean length, and stays out of the percentiles. */
    public void add(Sample sample, long nowMs) {
        double scale = sample.scale();
        if (sample.nanos == Event.UNTIMED) {
            sample.nanos = Math.round(moments.mean());
            sample.header |= Event.INEXACT;
            moments.add(new Unsampled(1, sample.nanos, 0));
        } else {
            moments.add(sample.nanos, scale, sample.weight());
            latencies.add(sample.weight(), sample.nanos);
        }
        addCalls(scale, scale * sample.nanos, nowMs);
        minute.add(Figure.SAMPLES, 1);
        minute.add(Figure.ROWS, scale * sample.rows);
        if (sample.is(Event.SCALED | Event.INEXACT)) {
            int before = Event.sameBefore(sample.header);
            noteTogether(before + 1);
            minute.add(Figure.CALLS_VARIANCE, sample.variance(before));
            markEstimated();
        }
        if (sample.detail != null) {
            add(sample, sample.detail);
        }
    }

    /** So many of its executions were drawn together, or would be at a numeric rate. */
    public void noteTogether(long executions) {
        mostTogether = (int) Math.max(mostTogether, Math.min(executions, Sampler.FIRST_OF_A_REQUEST));
    }

    private void add(Sample sample, Detail detail) {
        minute.add(Figure.BATCH_ENTRIES, sample.scale() * detail.batchEntries);
        if (detail.sqlstate != null) {
            addErrors(detail.sqlstate, 1);
        }
        if (detail.cpuNanos >= 0 && detail.stack != null) {
            // The CPU clock is read outside the timed interval, so it can show more than that.
            double calls = sample.weight() * Math.max(1, detail.stack.weight);
            cpuCalls += calls;
            cpuNanos += calls * Math.min(sample.nanos, Math.max(1, detail.cpuNanos - CPU_READ_NANOS));
        }
    }

    public void add(Unsampled calls, long nowMs) {
        moments.add(calls);
        addCalls((double) calls.count(), (double) calls.nanos(), nowMs);
        exact &= calls.count() == 0;
    }

    private void addCalls(double calls, double nanos, long nowMs) {
        minute.add(Figure.CALLS, calls);
        minute.add(Figure.EXEC_TIME, nanos / Moments.NANOS_PER_MS);
        usage += calls;
        lastSeenMs = nowMs;
    }

    /**
     * Takes over the mark of executions that left no trace. The variance gets the share of one draw more than arrived, or
     * a row that was drawn seldom would claim too narrow an interval.
     */
    public void noteMissed(@Nullable StatementHandle marked) {
        double weight = marked == null || marked.key == 0 ? 0 : marked.missedWeight;
        if (weight > 0) {
            double unseen = Math.max(unseenVariance, weight * (weight - 1) * mostTogether * mostTogether);
            minute.add(Figure.CALLS_VARIANCE, unseen - unseenVariance);
            unseenVariance = unseen;
            markEstimated();
        }
    }

    public void addErrors(String sqlstate, long count) {
        if (count > 0) {
            minute.add(Figure.ERRORS, (double) count);
            boolean fits = errorsBySqlstate.size() < MAX_SQLSTATES || errorsBySqlstate.containsKey(sqlstate);
            errorsBySqlstate = errorsBySqlstate.isEmpty() ? new TreeMap<>() : errorsBySqlstate;
            errorsBySqlstate.merge(fits ? sqlstate : OTHER_SQLSTATES, count, Long::sum);
        }
    }

    public void addPlan(double scale, long nanos) {
        plan().add(nanos, scale, scale);
        exact &= scale == 1;
    }

    public void addPlans(Unsampled plans) {
        plan().add(plans);
    }

    public void addSlowExample(SlowExample example) {
        slowExamples = Sums.slowest(slowExamples, List.of(example));
    }

    /** Returns whether it is new. */
    public boolean learn(Binding binding) {
        int known = bindings.size();
        bindings = key.equals(StatementKey.OTHER) ? bindings : Binding.union(bindings, List.of(binding));
        return bindings.size() > known;
    }

    /** Tells the application's threads how often to take a stack in a context, and how often to time a fetch. */
    public void steer(Context context, boolean inRequest) {
        callers.steer(context, inRequest);
        double waitingNanos =
                own(Figure.FETCH_TIME) * Moments.NANOS_PER_MS - MEMORY_NEXT_NANOS * (own(Figure.ROWS) + moments.count);
        boolean fromMemory = own(Figure.SAMPLES) >= FETCHES_TO_BE_SURE && waitingNanos < moments.total / 10;
        byte oneIn = fromMemory ? MEMORY_FETCH_ONE_IN : 1;
        if (context.fetchOneIn != oneIn) {
            context.fetchOneIn = oneIn;
        }
    }

    public double get(Figure figure) {
        return own(figure) + (inherited == null ? 0 : inherited.totals().get(figure));
    }

    /** So much for each call so far. */
    public double mean(Figure figure) {
        return get(Figure.CALLS) == 0 ? 0 : get(figure) / get(Figure.CALLS);
    }

    /** Of the caller with most time; empty if none is known. */
    public List<String> mainPath() {
        return callers.mainPath();
    }

    void resetExtremes(long nowMs) {
        moments.resetExtremes();
        if (plan != null) {
            plan.resetExtremes();
        }
        extremesSinceMs = nowMs;
        inherited = inherited == null ? null : Extremes.reset(inherited, Instant.ofEpochMilli(nowMs));
    }

    @Override
    StatementStats sum(StatementStats first, StatementStats second) {
        return Sums.of(first, second);
    }

    @Override
    public void inherit(StatementStats more) {
        super.inherit(more);
        usage += more.exec().count();
    }

    @Override
    StatementStats asOther() {
        return Sums.asOther(withInherited(own(List.of())));
    }

    public StatementStats toStats() {
        noteMissed(handle);
        List<CallSite> sites =
                key.equals(StatementKey.OTHER) ? List.of() : callers.toSites(moments, own(Figure.IDLE_TIME));
        if (inherited == null) {
            return own(sites);
        }
        // The sites are added when they are chosen. Here a sum would keep too few of the paths.
        StatementStats sum = withInherited(own(List.of()));
        // The release that made the saved figures may have bound otherwise.
        return (bindings.isEmpty() ? sum : sum.withBindings(bindings))
                .withCallers(
                        Stream.concat(sites.stream(), inherited.callSites().stream())
                                .toList(),
                        sum.slowExamples());
    }

    private StatementStats own(List<CallSite> sites) {
        double cpu = cpuCalls == 0 ? 0 : Math.min(moments.total, cpuNanos / cpuCalls * moments.count);
        return new StatementStats(
                key,
                query,
                exact,
                ownTotals(),
                errorsBySqlstate.isEmpty() ? Map.of() : Collections.unmodifiableMap(new TreeMap<>(errorsBySqlstate)),
                moments.toTiming(),
                latencies.all(),
                cpuCalls == 0 ? null : cpu / Moments.NANOS_PER_MS,
                plan == null ? Timing.NONE : plan.toTiming(),
                waitProfile(),
                Instant.ofEpochMilli(sinceMs),
                Instant.ofEpochMilli(extremesSinceMs),
                Instant.ofEpochMilli(lastSeenMs == 0 && inherited == null ? sinceMs : lastSeenMs),
                sites,
                slowExamples,
                bindings);
    }

    /** The times are measured. Looks tell how much was spent blocked in the JVM, and between rows. */
    private WaitProfile waitProfile() {
        double blocked = handle == null || handle.looks == 0 ? 0 : (double) handle.blockedLooks / handle.looks;
        double ms = moments.total / Moments.NANOS_PER_MS;
        double fetching =
                Math.max(own(Figure.FETCH_TIME), handle == null ? 0 : handle.fetchingNanos / Moments.NANOS_PER_MS);
        return new WaitProfile(ms * (1 - blocked), ms * blocked, fetching, own(Figure.IDLE_TIME));
    }

    @Override
    double minuteTime() {
        return minute.get(Figure.EXEC_TIME) + minute.get(Figure.UNFINISHED_EXEC_TIME);
    }

    /** Whether the running minute, which has this gain, was counted in full. */
    boolean isExactIn(WindowRow gain) {
        // A row that is inexact although its calls equal its samples has lost executions at a time unknown.
        return exact || (own(Figure.CALLS) > own(Figure.SAMPLES) && gain.calls() == gain.samples());
    }

    Map<String, Long> minuteErrors() {
        if (minute.get(Figure.ERRORS) == 0) {
            return Map.of();
        }
        Map<String, Long> errors = new TreeMap<>(errorsBySqlstate);
        errorsBeforeMinute.forEach((state, count) -> errors.merge(state, -count, Long::sum));
        errors.values().removeIf(count -> count == 0);
        return errors;
    }

    @Override
    void closeMinute() {
        errorsBeforeMinute = minute.get(Figure.ERRORS) == 0 ? errorsBeforeMinute : Map.copyOf(errorsBySqlstate);
        super.closeMinute();
    }

    /** What the running minute has added; null if nothing. */
    @Nullable
    WindowRow minute(boolean withHistogram) {
        Totals gain = minuteGain();
        if (!isActive(gain)) {
            return null;
        }
        return new WindowRow(key, gain, withHistogram ? minuteLatencies() : null);
    }

    @Override
    void keepPaths(PathPool pool) {
        callers.keepPaths(pool);
        for (SlowExample example : slowExamples) {
            pool.keep(example.stack());
        }
        if (inherited != null) {
            pool.keepAll(inherited.callSites());
        }
    }

    @Override
    void retire() {
        noteMissed(handle);
        callers.retire();
        if (handle != null) {
            handle.retire();
        }
    }

    @Override
    long bytes() {
        long bytes = (long) FIXED_BYTES + textBytes + (handle == null ? 0 : handle.constantBytes());
        if (inherited != null) {
            bytes += INHERITED_BYTES
                    + bytesOf(inherited.bindings())
                    + Latencies.bytesOf(inherited.execHistogram())
                    + (long) (inherited.callSites().size()
                                    + inherited.slowExamples().size())
                            * SITE_BYTES;
        }
        return bytes
                + bytesOf(bindings)
                + latencies.bytes()
                + callers.bytes()
                + (long) errorsBySqlstate.size() * SQLSTATE_BYTES
                + (long) slowExamples.size() * EXAMPLE_BYTES;
    }

    private Moments plan() {
        Moments known = plan;
        if (known == null) {
            known = new Moments();
            plan = known;
        }
        return known;
    }

    private static long bytesOf(List<Binding> bindings) {
        long bytes = 0;
        for (Binding binding : bindings) {
            bytes += BINDING_BYTES + binding.joinedTypes().length();
        }
        return bytes;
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
