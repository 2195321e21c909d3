package io.jdbcstat.publish.prometheus;

import io.jdbcstat.stats.Distribution;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Figure;
import io.jdbcstat.stats.Histogram;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.Timing;
import io.jdbcstat.stats.Totals;
import io.jdbcstat.stats.Work;
import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Totals that only ever grow, with one kind of duration in the buckets of the metrics. Immutable. */
final class SeriesTotals {
    /** In seconds: the bounds that OpenTelemetry advises, finer ones where most statements are, and longer ones for jobs. */
    private static final double[] BOUNDS = {
        0.00005,
        0.0001,
        0.00025,
        0.0005,
        0.001,
        0.0025,
        0.005,
        0.01,
        0.025,
        0.05,
        0.1,
        0.25,
        0.5,
        1,
        5,
        10,
        15,
        30,
        60,
        120,
        300,
        900,
        3600,
        14_400,
        86_400,
        Double.POSITIVE_INFINITY
    };

    static final double MS_PER_SECOND = 1000;

    static final SeriesTotals ZERO = new SeriesTotals(Totals.NONE, new double[0], Map.of());

    private final Totals totals;

    /** Without the empty ones at the end: there is one of these for each row of the table. */
    private final double[] buckets;

    private final Map<String, Long> errorsBySqlstate;

    private SeriesTotals(Totals totals, double[] buckets, Map<String, Long> errorsBySqlstate) {
        this.totals = totals;
        this.buckets = buckets;
        this.errorsBySqlstate = errorsBySqlstate;
    }

    static SeriesTotals of(StatementStats row) {
        return new SeriesTotals(row.totals(), bucketsOf(row.execHistogram()), row.errorsBySqlstate());
    }

    static SeriesTotals of(EndpointStats endpoint) {
        return new SeriesTotals(
                endpoint.totals(), bucketsOf(endpoint.requestTime().histogram()), Map.of());
    }

    /** Any timed events, as calls and their execution time. */
    static SeriesTotals of(Distribution durations) {
        Timing timing = durations.timing();
        return new SeriesTotals(
                Totals.NONE.with(Figure.CALLS, timing.count()).with(Figure.EXEC_TIME, timing.total()),
                bucketsOf(durations.histogram()),
                Map.of());
    }

    /** Any count, as calls. */
    static SeriesTotals ofCount(double count) {
        return new SeriesTotals(Totals.NONE.with(Figure.CALLS, count), ZERO.buckets, Map.of());
    }

    private static double[] bucketsOf(Histogram histogram) {
        if (histogram.size() == 0) {
            return ZERO.buckets;
        }
        double[] buckets = new double[bucketOf(histogram.value(histogram.size() - 1), 0) + 1];
        int bucket = 0;
        for (int bin = 0; bin < histogram.size(); bin++) {
            bucket = bucketOf(histogram.value(bin), bucket);
            buckets[bucket] += histogram.count(bin);
        }
        return buckets;
    }

    private static int bucketOf(double ms, int atLeast) {
        int bucket = atLeast;
        while (ms / MS_PER_SECOND > BOUNDS[bucket]) {
            bucket++;
        }
        return bucket;
    }

    private double inBucket(int bucket) {
        return bucket < buckets.length ? buckets[bucket] : 0;
    }

    double get(Figure figure) {
        return totals.get(figure);
    }

    double seconds(Figure time) {
        return totals.get(time) / MS_PER_SECOND;
    }

    /** Counted as it is spent, and not when the calls end. */
    double seconds(Work work) {
        return work.spentIn(totals) / MS_PER_SECOND;
    }

    double sqlSeconds() {
        return seconds(Work.WAITING) + seconds(Work.EXECUTING) + seconds(Work.FETCHING) + seconds(Work.COMMITTING);
    }

    boolean isActive() {
        return get(Figure.CALLS) > 0 || get(Figure.REQUESTS) > 0 || sqlSeconds() > 0;
    }

    /**
     * This gain, with buckets that add up to its count. Events that were counted but not timed are taken to be like the
     * timed ones, or else to have taken the mean time. Left out, they would all look slower than the last bound.
     */
    SeriesTotals withAllInBuckets(Figure count, Figure time) {
        double timed = Arrays.stream(buckets).sum();
        double[] all;
        if (timed > Totals.ROUNDING) {
            all = new double[buckets.length];
            Arrays.setAll(all, i -> buckets[i] * (get(count) / timed));
        } else {
            all = new double[bucketOf(totals.per(time, count), 0) + 1];
            all[all.length - 1] = get(count);
        }
        return new SeriesTotals(totals, all, errorsBySqlstate);
    }

    Map<String, Long> errorsBySqlstate() {
        return errorsBySqlstate;
    }

    SeriesTotals withoutSqlstates() {
        return new SeriesTotals(totals, buckets, Map.of());
    }

    SeriesTotals plus(SeriesTotals other) {
        double[] sum = new double[Math.max(buckets.length, other.buckets.length)];
        Arrays.setAll(sum, i -> inBucket(i) + other.inBucket(i));
        Map<String, Long> errors = new HashMap<>(errorsBySqlstate);
        other.errorsBySqlstate.forEach((state, count) -> errors.merge(state, count, Long::sum));
        return new SeriesTotals(totals.plus(other.totals), sum, Map.copyOf(errors));
    }

    /** What was added to {@code earlier}; no counter falls by it. */
    SeriesTotals minus(SeriesTotals earlier) {
        double[] gain = new double[buckets.length];
        Arrays.setAll(gain, i -> Math.max(0, buckets[i] - earlier.inBucket(i)));
        Map<String, Long> errors = new HashMap<>();
        errorsBySqlstate.forEach((state, count) -> {
            long more = count - earlier.errorsBySqlstate.getOrDefault(state, 0L);
            if (more > 0) {
                errors.put(state, more);
            }
        });
        return new SeriesTotals(Work.neverFalling(totals.minus(earlier.totals)), gain, Map.copyOf(errors));
    }

    /** Rounds the running sums, not the buckets, so that estimated counts still add up to the rounded count. */
    ClassicHistogramBuckets buckets(Figure count) {
        long all = totals.count(count);
        long[] counts = new long[BOUNDS.length];
        double running = 0;
        long given = 0;
        for (int bucket = 0; bucket < counts.length; bucket++) {
            running += inBucket(bucket);
            counts[bucket] = (bucket == counts.length - 1 ? all : Math.min(all, Math.round(running))) - given;
            given += counts[bucket];
        }
        return ClassicHistogramBuckets.of(BOUNDS, counts);
    }
}
