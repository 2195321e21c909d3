package io.jdbcstat.aggregator;

import io.jdbcstat.handoff.Sample;
import io.jdbcstat.handoff.Series;
import io.jdbcstat.snapshot.StatementKey;

/** Opens {@link OpenFetches} to the stress test in the probe's package. */
public final class FetchWatcher {
    /** Shared, since the test reads what was counted from the sample. */
    private static final Entry ROW = new Entry(Series.Kind.STATEMENT, StatementKey.OTHER, StatementKey.OTHER_QUERY, 0);

    private final OpenFetches fetches = new OpenFetches();

    public void receive(Sample sample) {
        sample.link = ROW;
        fetches.collectAndWatch(sample, ROW);
    }

    public void nextRound() {
        fetches.nextRound();
    }
}
