package io.jdbcstat.aggregate.table;

import io.jdbcstat.stats.Distribution;
import io.jdbcstat.stats.analysis.Gains;

/** The moments and the histogram of one kind of duration. */
final class RunningDistribution {
    private static final int FIXED_BYTES = 200;

    final Moments moments = new Moments();
    final Latencies latencies = new Latencies();

    private double earlierCount;
    private double earlierNanos;

    /** {@code weight}: how many it stands for in the percentiles. */
    void add(long nanos, double weight) {
        moments.add(nanos, 1, weight);
        latencies.add(weight, nanos);
    }

    Distribution toDistribution() {
        return new Distribution(moments.toTiming(), latencies.all());
    }

    /** What the running minute has added. */
    Distribution minute() {
        return Gains.times(
                moments.count - earlierCount,
                (moments.total - earlierNanos) / Moments.NANOS_PER_MS,
                latencies.minute());
    }

    boolean isIdle() {
        return moments.count == earlierCount;
    }

    void closeMinute() {
        earlierCount = moments.count;
        earlierNanos = moments.total;
        latencies.closeMinute();
    }

    long bytes() {
        return FIXED_BYTES + latencies.bytes();
    }
}
