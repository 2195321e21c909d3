package io.jdbcstat.aggregate.table;

import io.jdbcstat.stats.Timing;

/**
 * The running moments of a duration in nanoseconds. The count and the total are of all; the spread is that of the
 * samples. Their distances are from the first of them, so they stay accurate far from zero.
 */
final class Moments {
    static final double NANOS_PER_MS = 1e6;

    double count;
    double total;
    private double origin;
    private double weights;
    private double distances;
    private double squaredDistances;
    private long min = Long.MAX_VALUE;
    private long max = -1;

    /** A sample that stands for {@code scale} in the sums, and for {@code weight} in the spread. */
    void add(long nanos, double scale, double weight) {
        origin = weights == 0 ? (double) nanos : origin;
        double distance = (double) nanos - origin;
        count += scale;
        total += scale * nanos;
        weights += weight;
        distances += weight * distance;
        squaredDistances += weight * distance * distance;
        min = Math.min(min, nanos);
        max = Math.max(max, nanos);
    }

    void add(Unsampled more) {
        count += (double) more.count();
        total += (double) more.nanos();
        if (more.count() > 0 && more.maxNanos() > 0) {
            // The least is unknown, but it is no more than the mean.
            min = Math.min(min, more.nanos() / more.count());
            max = Math.max(max, more.maxNanos());
        }
    }

    double mean() {
        return count == 0 ? 0 : total / count;
    }

    void resetExtremes() {
        min = Long.MAX_VALUE;
        max = -1;
    }

    Timing toTiming() {
        double deviations = weights == 0 ? 0 : (squaredDistances - distances * distances / weights) * count / weights;
        return new Timing(
                count,
                total / NANOS_PER_MS,
                max < 0 ? 0 : min / NANOS_PER_MS,
                max < 0 ? 0 : max / NANOS_PER_MS,
                Math.max(0, deviations) / NANOS_PER_MS / NANOS_PER_MS);
    }
}
