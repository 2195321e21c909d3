package io.jdbcstat.aggregator;

import io.jdbcstat.handoff.Sample;
import java.lang.invoke.VarHandle;

/** A sample whose results may still grow, and how much of them its row has. Most samples never need one. */
final class Followed {
    final Sample sample;
    private final Entry entry;

    long rowsCounted;
    private long fetchNanosCounted;

    Followed(Sample sample, Entry entry) {
        this.sample = sample;
        this.entry = entry;
    }

    /** Adds the new rows and fetch time to the row. Returns whether the fetch is still going on. */
    boolean collect() {
        boolean fetching = sample.fetching;
        VarHandle.acquireFence();
        long rows = sample.rows;
        long fetchNanos = sample.fetchNanos;
        Entry heir = entry.heir();
        if (heir != null) {
            double weight = sample.weight;
            heir.addResults(weight * (rows - rowsCounted), weight * (fetchNanos - fetchNanosCounted));
        }
        rowsCounted = rows;
        fetchNanosCounted = fetchNanos;
        return fetching && heir != null;
    }
}
