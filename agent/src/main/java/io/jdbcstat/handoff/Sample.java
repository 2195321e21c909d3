package io.jdbcstat.handoff;

import org.jspecify.annotations.Nullable;

/**
 * One recorded execution and its fetch: 64 bytes, and normally one trip through a queue.
 *
 * <p>It is queued when the execute call returns, and the result set goes on adding to it. Mostly the fetch is over by
 * the time the aggregator looks. If not, the aggregator keeps looking for a while, and then sets {@link #detached},
 * which asks the reader to queue the sample again with its next row. The aggregator adds only what it has not counted
 * yet, so a second trip is harmless, and a result set that is never closed needs no clean-up.
 */
public final class Sample extends Event {
    /** The elapsed time of a failure that was not drawn and so did not read the clock. */
    public static final long UNMEASURED = -1;

    public final long elapsedNanos;

    /** How many executions this stands for. The aggregator corrects it when it comes from a {@link Tally}. */
    public float weight;

    /** The tally that the weight came from, if any; after the first trip, the aggregator's own record. */
    public @Nullable Object link;

    public @Nullable Detail detail;

    /** The application asks for the results later, so the sample may come again although no fetch is open. */
    public boolean resultsFollow;

    // Written by the thread that reads the results.
    public long rows;
    public long fetchNanos;
    public int fetchRandom;
    public short timedFetchesLeft;
    public boolean fetching;
    public boolean insideNext;
    public boolean resultTaken;

    /** Set by the aggregator. */
    public volatile boolean detached;

    public Sample(Series series, long elapsedNanos, float weight) {
        super(series);
        this.weight = weight;
        this.elapsedNanos = elapsedNanos;
    }

    public Detail detail() {
        Detail known = detail;
        if (known == null) {
            known = new Detail();
            detail = known;
        }
        return known;
    }
}
