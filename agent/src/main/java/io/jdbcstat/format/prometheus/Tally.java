package io.jdbcstat.format.prometheus;

import io.jdbcstat.snapshot.Distribution;
import io.jdbcstat.snapshot.Histogram;
import io.jdbcstat.snapshot.StatementStats;
import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** The figures of some timed events that only ever grow, in the units and buckets of the metrics. Immutable. */
final class Tally {
    /** In seconds: the bounds that OpenTelemetry advises, and finer ones where most statements are. */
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
        Double.POSITIVE_INFINITY
    };

    static final double MS_PER_SECOND = 1000;

    enum Figure {
        COUNT,
        SECONDS,
        SAMPLES,
        COUNT_VARIANCE,
        ERRORS,
        ROWS,
        FETCH_SECONDS,
        IDLE_SECONDS
    }

    private static final int FIRST_BUCKET = Figure.values().length;
    static final Tally ZERO = new Tally(new double[FIRST_BUCKET + BOUNDS.length], Map.of());

    private final double[] values;
    private final Map<String, Long> errorsBySqlstate;

    private Tally(double[] values, Map<String, Long> errorsBySqlstate) {
        this.values = values;
        this.errorsBySqlstate = errorsBySqlstate;
    }

    static Tally of(StatementStats row) {
        Tally tally = new Tally(timed(new Distribution(row.exec(), row.execHistogram())), row.errorsBySqlstate());
        tally.set(Figure.SAMPLES, (double) row.samples());
        tally.set(Figure.COUNT_VARIANCE, row.callsVariance());
        tally.set(Figure.ERRORS, (double) row.errors());
        tally.set(Figure.ROWS, row.rows());
        tally.set(Figure.FETCH_SECONDS, row.totalFetchTime() / MS_PER_SECOND);
        tally.set(Figure.IDLE_SECONDS, row.idleInTransactionTime() / MS_PER_SECOND);
        return tally;
    }

    static Tally of(Distribution durations) {
        return new Tally(timed(durations), Map.of());
    }

    static Tally ofCount(double count) {
        Tally tally = new Tally(ZERO.values.clone(), Map.of());
        tally.set(Figure.COUNT, count);
        return tally;
    }

    private static double[] timed(Distribution durations) {
        double[] values = ZERO.values.clone();
        values[slot(Figure.COUNT)] = durations.timing().count();
        values[slot(Figure.SECONDS)] = durations.timing().total() / MS_PER_SECOND;
        Histogram histogram = durations.histogram();
        int bucket = 0;
        for (int bin = 0; bin < histogram.size(); bin++) {
            while (histogram.value(bin) / MS_PER_SECOND > BOUNDS[bucket]) {
                bucket++;
            }
            values[FIRST_BUCKET + bucket] += histogram.count(bin);
        }
        return values;
    }

    double get(Figure figure) {
        return values[slot(figure)];
    }

    private void set(Figure figure, double value) {
        values[slot(figure)] = value;
    }

    @SuppressWarnings("EnumOrdinal") // The index never leaves this class.
    private static int slot(Figure figure) {
        return figure.ordinal();
    }

    Map<String, Long> errorsBySqlstate() {
        return errorsBySqlstate;
    }

    Tally withoutSqlstates() {
        return new Tally(values, Map.of());
    }

    Tally plus(Tally other) {
        double[] sum = new double[values.length];
        Arrays.setAll(sum, i -> values[i] + other.values[i]);
        Map<String, Long> errors = new HashMap<>(errorsBySqlstate);
        other.errorsBySqlstate.forEach((state, count) -> errors.merge(state, count, Long::sum));
        return new Tally(sum, Map.copyOf(errors));
    }

    /** What was added to {@code earlier}; no figure of it is negative. */
    Tally since(Tally earlier) {
        double[] gain = new double[values.length];
        Arrays.setAll(gain, i -> Math.max(0, values[i] - earlier.values[i]));
        Map<String, Long> errors = new HashMap<>();
        errorsBySqlstate.forEach((state, count) -> {
            long more = count - earlier.errorsBySqlstate.getOrDefault(state, 0L);
            if (more > 0) {
                errors.put(state, more);
            }
        });
        return new Tally(gain, errors);
    }

    /** Rounds the running sums, not the buckets, so that estimated counts still add up to the rounded count. */
    ClassicHistogramBuckets buckets() {
        long all = Math.round(get(Figure.COUNT));
        long[] counts = new long[BOUNDS.length];
        double running = 0;
        long given = 0;
        for (int bucket = 0; bucket < counts.length; bucket++) {
            running += values[FIRST_BUCKET + bucket];
            counts[bucket] = (bucket == counts.length - 1 ? all : Math.min(all, Math.round(running))) - given;
            given += counts[bucket];
        }
        return ClassicHistogramBuckets.of(BOUNDS, counts);
    }
}
