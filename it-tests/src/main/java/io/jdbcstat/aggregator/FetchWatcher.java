package io.jdbcstat.aggregator;

import io.jdbcstat.handoff.Sample;
import io.jdbcstat.handoff.Series;
import io.jdbcstat.snapshot.StatementKey;

/** Opens {@link OpenFetches} to the stress test in the probe's package. */
public final class FetchWatcher {
    /** Shared, since the test reads what was counted from the fetch. */
    private static final Entry ROW = new Entry(Series.Kind.STATEMENT, StatementKey.OTHER, StatementKey.OTHER_QUERY, 0);

    private final OpenFetches fetches = new OpenFetches();
    private final Followed fetch;

    public FetchWatcher(Sample sample) {
        fetch = new Followed(sample, ROW);
    }

    public void receive() {
        fetches.collectAndWatch(fetch);
    }

    public long rowsCounted() {
        return fetch.rowsCounted;
    }

    public void nextRound() {
        fetches.nextRound();
    }
}
