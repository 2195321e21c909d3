package io.jdbcstat.aggregate.table;

import io.jdbcstat.stats.Timing;

/**
 * Weighted running moments of a duration in nanoseconds. The sums are of distances from an origin, which moves to the
 * mean whenever the count has doubled. So they stay accurate for any count, and a sample needs no division.
 */
final class Moments {
    static final double NANOS_PER_MS = 1e6;

    double count;
    double total;
    private double origin;
    private double distances;
    private double squaredDistances;
    private double recentreAt;
    private long min = Long.MAX_VALUE;
    private long max = -1;

    void add(double weight, double nanos) {
        if (count >= recentreAt) {
            recentre(nanos);
        }
        double distance = nanos - origin;
        count += weight;
        total += weight * nanos;
        distances += weight * distance;
        squaredDistances += weight * distance * distance;
    }

    /** Reads its first and its last field. */
    double prefetch() {
        return count + (double) max;
    }

    /** Adds time to durations that are counted already. */
    void lengthen(double nanos) {
        total += nanos;
    }

    private void recentre(double next) {
        squaredDistances = squaredDeviations();
        origin = count == 0 ? next : mean();
        distances = 0;
        recentreAt = 2 * count;
    }

    private double squaredDeviations() {
        return count == 0 ? 0 : Math.max(0, squaredDistances - distances * distances / count);
    }

    void observeExtreme(long nanos) {
        min = Math.min(min, nanos);
        max = Math.max(max, nanos);
    }

    double mean() {
        return count == 0 ? 0 : origin + distances / count;
    }

    void resetExtremes() {
        min = Long.MAX_VALUE;
        max = -1;
    }

    void add(Timing timing) {
        Timing sum = toTiming().plus(timing);
        count = sum.count();
        total = sum.total() * NANOS_PER_MS;
        origin = sum.mean() * NANOS_PER_MS;
        distances = 0;
        recentreAt = 0;
        squaredDistances = sum.squaredDeviations() * NANOS_PER_MS * NANOS_PER_MS;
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
                squaredDeviations() / NANOS_PER_MS / NANOS_PER_MS);
    }
}
