package io.jdbcstat.table;

import io.jdbcstat.snapshot.Timing;

/** Weighted running moments of a duration in nanoseconds, by West's update, which stays accurate for any count. */
final class Moments {
    static final double NANOS_PER_MS = 1e6;

    double count;
    double total;
    private double mean;
    private double squaredDeviations;
    private long min = Long.MAX_VALUE;
    private long max = -1;

    void add(double weight, double nanos) {
        if (weight > 0) {
            count += weight;
            total += weight * nanos;
            double distance = nanos - mean;
            mean += distance * (weight / count);
            squaredDeviations += weight * distance * (nanos - mean);
        }
    }

    void observeExtreme(long nanos) {
        min = Math.min(min, nanos);
        max = Math.max(max, nanos);
    }

    double mean() {
        return mean;
    }

    void resetExtremes() {
        min = Long.MAX_VALUE;
        max = -1;
    }

    void add(Timing timing) {
        Timing sum = toTiming().plus(timing);
        count = sum.count();
        total = sum.total() * NANOS_PER_MS;
        mean = sum.mean() * NANOS_PER_MS;
        squaredDeviations = sum.squaredDeviations() * NANOS_PER_MS * NANOS_PER_MS;
        if (timing.max() > 0) {
            observeExtreme(Math.round(timing.min() * NANOS_PER_MS));
            observeExtreme(Math.round(timing.max() * NANOS_PER_MS));
        }
    }

    Timing toTiming() {
        return new Timing(
                count,
                total / NANOS_PER_MS,
                max < 0 ? 0 : min / NANOS_PER_MS,
                max < 0 ? 0 : max / NANOS_PER_MS,
                Math.max(0, squaredDeviations) / NANOS_PER_MS / NANOS_PER_MS);
    }
}
