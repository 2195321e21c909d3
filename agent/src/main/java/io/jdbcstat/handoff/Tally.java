package io.jdbcstat.handoff;

/**
 * One thread's count of the executions of one thinned series. It makes {@code calls} exact at any thinning: a sample
 * takes the count since the last one as its weight, and the aggregator collects the remainder when someone reads.
 */
public final class Tally {
    public final Series series;

    // Written by the owning thread.
    public long executed;
    public long handedOver;

    /** A duration to fall back on if no sample of the series ever gets through. */
    public long firstNanos;

    // Written by the aggregator.
    private long carried;
    private long accounted;
    private long seen;

    Tally(Series series) {
        this.series = series;
    }

    /** The part of a sample's weight that {@link #settle} has not collected already. Aggregator only. */
    public long redeem(long weight) {
        carried += weight;
        return accountUpTo(carried);
    }

    /** The executions that no sample has brought yet. Aggregator only. */
    public long settle() {
        return accountUpTo(executed);
    }

    /** The executions since the last call. Aggregator only. */
    public long progress() {
        long before = seen;
        seen = executed;
        return seen - before;
    }

    private long accountUpTo(long count) {
        long fresh = Math.max(0, count - accounted);
        accounted += fresh;
        return fresh;
    }
}
