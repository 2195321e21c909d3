package io.jdbcstat.aggregator;

import java.util.ArrayList;
import java.util.List;

/**
 * The samples whose result set was still open when they arrived. Each is watched for two rounds. After the first it is
 * told to come again; the second catches a row that was read just as it was told, so neither side needs a fence.
 */
final class OpenFetches {
    private static final int MAX_PER_ROUND = 8192;

    private final List<Followed> watched = new ArrayList<>();
    private final List<Followed> told = new ArrayList<>();

    /** Adds the sample's new rows and fetch time to its row, and watches it if there may be more. */
    void collectAndWatch(Followed fetch) {
        if (fetch.collect()) {
            watched.add(fetch);
            if (watched.size() == MAX_PER_ROUND) {
                nextRound();
            }
        }
    }

    void nextRound() {
        collectAll(told);
        told.clear();
        for (Followed fetch : watched) {
            if (fetch.collect()) {
                fetch.sample.detached = true;
                told.add(fetch);
            }
        }
        watched.clear();
    }

    void collectAll() {
        collectAll(told);
        collectAll(watched);
    }

    private static void collectAll(List<Followed> fetches) {
        for (Followed fetch : fetches) {
            fetch.collect();
        }
    }
}
