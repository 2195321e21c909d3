package io.jdbcstat.aggregator;

import io.jdbcstat.handoff.Sample;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * The samples whose result set was still open when they arrived. Each is watched for two rounds. After the first it is
 * told to come again; the second catches a row that was read just as it was told, so neither side needs a fence.
 */
final class OpenFetches {
    private static final int MAX_PER_ROUND = 8192;

    private final List<Sample> watched = new ArrayList<>();
    private final List<Sample> told = new ArrayList<>();

    /** Adds the sample's new rows and fetch time to its row, and watches it if there may be more. */
    void collectAndWatch(Sample sample, Entry entry) {
        if (collect(sample, entry)) {
            watched.add(sample);
            if (watched.size() == MAX_PER_ROUND) {
                nextRound();
            }
        }
    }

    void nextRound() {
        collectAll(told);
        told.clear();
        for (Sample sample : watched) {
            if (collect(sample)) {
                sample.detached = true;
                told.add(sample);
            }
        }
        watched.clear();
    }

    void collectAll() {
        collectAll(told);
        collectAll(watched);
    }

    private static void collectAll(List<Sample> samples) {
        for (Sample sample : samples) {
            collect(sample);
        }
    }

    private static boolean collect(Sample sample) {
        return collect(sample, (Entry) Objects.requireNonNull(sample.link));
    }

    /** Returns whether the fetch is still going on. */
    private static boolean collect(Sample sample, Entry entry) {
        boolean fetching = sample.fetching;
        VarHandle.acquireFence();
        long rows = sample.rows;
        long fetchNanos = sample.fetchNanos;
        Entry heir = entry.heir();
        if (heir != null) {
            double weight = sample.weight;
            heir.addResults(weight * (rows - sample.rowsCounted), weight * (fetchNanos - sample.fetchNanosCounted));
        }
        sample.rowsCounted = rows;
        sample.fetchNanosCounted = fetchNanos;
        return fetching && heir != null;
    }
}
