package io.jdbcstat.stats.format;

import io.jdbcstat.stats.Distribution;
import io.jdbcstat.stats.Histogram;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.Timing;

/** Percentiles as every view shows them. A bin's value may lie just outside the extremes, which would look wrong. */
public final class Percentiles {
    private Percentiles() {}

    /** Of the execution time; {@code share} is 0.99 for p99. */
    public static double of(StatementStats row, double share) {
        // After a reset of the extremes, they no longer bound what the histogram holds.
        return row.minmaxStatsSince().isAfter(row.statsSince())
                ? row.execHistogram().percentile(share)
                : clamped(row.execHistogram(), row.exec(), share);
    }

    public static double of(Distribution distribution, double share) {
        return clamped(distribution.histogram(), distribution.timing(), share);
    }

    /** Of all or a part of the durations that {@code timing} describes. */
    public static double clamped(Histogram histogram, Timing timing, double share) {
        double value = histogram.percentile(share);
        double bounded = Math.max(timing.min(), Math.min(timing.max(), value));
        // Extremes further off than a bin is wide are of another period, as after a merge or a subtraction.
        return Math.abs(bounded - value) <= 2 * Histogram.MAPPING.relativeAccuracy() * value ? bounded : value;
    }
}
