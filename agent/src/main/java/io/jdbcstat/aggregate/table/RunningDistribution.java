package io.jdbcstat.aggregate.table;

import io.jdbcstat.stats.Distribution;

/** The moments and the histogram of one kind of duration. */
final class RunningDistribution {
    private static final int FIXED_BYTES = 200;

    final Moments moments = new Moments();
    final Latencies latencies = new Latencies();

    void add(long nanos) {
        moments.observeExtreme(nanos);
        add(1, (double) nanos);
    }

    void add(double weight, double nanos) {
        moments.add(weight, nanos);
        latencies.add(weight, nanos);
    }

    /** Some that were counted and not timed. They are taken to be of the mean length, and stay out of the histogram. */
    void addUntimed(double count) {
        if (count > 0) {
            moments.add(count, moments.mean());
        }
    }

    void add(RunningDistribution other) {
        moments.add(other.moments.toTiming());
        latencies.add(other.latencies);
    }

    void restore(Distribution saved) {
        moments.add(saved.timing());
        latencies.addEarlier(saved.histogram());
    }

    Distribution toDistribution() {
        return new Distribution(moments.toTiming(), latencies.all());
    }

    long bytes() {
        return FIXED_BYTES + latencies.bytes();
    }
}
