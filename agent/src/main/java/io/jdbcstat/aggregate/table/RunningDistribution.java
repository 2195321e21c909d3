package io.jdbcstat.aggregate.table;

import io.jdbcstat.stats.Distribution;

/** The moments and the histogram of one kind of duration. */
final class RunningDistribution {
    private static final int FIXED_BYTES = 200;

    final Moments moments = new Moments();
    final Latencies latencies = new Latencies();

    /** {@code weight}: how many it stands for in the percentiles. */
    void add(long nanos, double weight) {
        moments.add(nanos, 1, weight);
        latencies.add(weight, nanos);
    }

    Distribution toDistribution() {
        return new Distribution(moments.toTiming(), latencies.all());
    }

    long bytes() {
        return FIXED_BYTES + latencies.bytes();
    }
}
