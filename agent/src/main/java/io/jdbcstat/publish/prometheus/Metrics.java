package io.jdbcstat.publish.prometheus;

import io.jdbcstat.stats.Snapshot;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Turns the successive snapshots of one JVM into counters that only grow.
 *
 * <p>The table's own totals will not do: resets and evictions lower them and a restore raises them, and Prometheus
 * would make a rate of each. So the counters are sums of what was gained from one snapshot to the next. Not
 * thread-safe; snapshots must come in the order in which they were taken.
 */
public final class Metrics {
    public static final String CONTENT_TYPE = PrometheusTextFormatWriter.CONTENT_TYPE;

    private final StatementSeries statements;
    private final EndpointSeries endpoints;
    private final IdentityHashMap<NamedMetric, NamedTotals> named = new IdentityHashMap<>();
    private @Nullable Instant statsReset;

    /** {@code top}: how many statements get series of their own, and how many endpoints. */
    public Metrics(int top) {
        statements = new StatementSeries(top);
        endpoints = new EndpointSeries(top);
        NamedMetric.ALL.forEach(metric -> named.put(metric, new NamedTotals()));
    }

    /** Counts what the snapshot gained, and writes every metric in Prometheus' text format. */
    public void scrape(Snapshot snapshot, long agentErrors, OutputStream out) throws IOException {
        advance(snapshot, true);
        Families families = new Families();
        statements.addTo(families);
        endpoints.addTo(families);
        StateFamilies.addTo(families, snapshot);
        named.forEach((metric, totals) -> metric.addTo(families, totals.totals()));
        families.counter("jdbcstat_agent_errors_total", "Faults inside the agent.", (double) agentErrors);
        families.write(out);
    }

    /** Counts what the snapshot gained, for use with the last snapshot before a reset or a restore. */
    public void count(Snapshot snapshot) {
        advance(snapshot, false);
    }

    /** The table was emptied. */
    public void afterReset() {
        statements.forgetAll();
        endpoints.forgetAll();
        named.values().forEach(NamedTotals::forgetAll);
        statsReset = null;
    }

    /** The rows with this id were removed, not evicted. */
    public void afterResetStatement(long queryId) {
        statements.forget(queryId);
    }

    /**
     * Whether to {@link #count} before restoring these statistics. A row that is followed already may have been evicted
     * since, which its restore would hide; and a large file must not make us follow far more rows than the table has.
     */
    public boolean wantsCountBefore(Snapshot saved, int tableRows) {
        return statements.follows(saved)
                || endpoints.follows(saved)
                || Math.max(statements.followed(), endpoints.followed()) > tableRows;
    }

    /** These statistics of an earlier run were added to the table. That run reported them already. */
    public void afterRestore(Snapshot saved) {
        statements.discount(saved);
        endpoints.discount(saved);
        named.forEach((metric, totals) -> totals.discount(metric.read().apply(saved)));
        statsReset = null;
    }

    private void advance(Snapshot snapshot, boolean scraped) {
        if (statsReset != null && !statsReset.equals(snapshot.info().statsReset())) {
            afterReset();
        }
        statsReset = snapshot.info().statsReset();
        statements.advance(snapshot, scraped);
        endpoints.advance(snapshot, scraped);
        named.forEach((metric, totals) -> totals.advance(metric.read().apply(snapshot)));
    }
}
