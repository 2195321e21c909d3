package io.jdbcstat.publish.prometheus;

import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Figure;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.Work;
import io.prometheus.metrics.model.snapshots.Labels;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The counters of the endpoints: series for the top set, and one for the rest. */
final class EndpointSeries {
    private record Counter(String name, String help, Figure figure) {}

    /** Not {@code endpoint}, which prometheus-operator gives to every target. */
    static final String LABEL = "endpoint_name";

    private static final List<Counter> COUNTERS = List.of(
            new Counter("jdbcstat_endpoint_statements_total", "Executions in the endpoint's requests.", Figure.CALLS),
            new Counter("jdbcstat_endpoint_errors_total", "Executions and borrows that failed.", Figure.ERRORS),
            new Counter("jdbcstat_endpoint_rows_total", "Rows read and update counts received.", Figure.ROWS),
            new Counter("jdbcstat_endpoint_transactions_total", "Transactions that ended.", Figure.TRANSACTIONS));

    private final RowGains<String> rows = new RowGains<>(EndpointStats.OTHER);
    private final TopSeries<String> top;

    EndpointSeries(int places) {
        top = new TopSeries<>(places);
    }

    void advance(Snapshot snapshot, boolean scraped) {
        // Short of a reset of everything, only an eviction removes an endpoint.
        Map<String, SeriesTotals> gains = rows.advance(rowsOf(snapshot), true);
        gains.replaceAll((name, gain) -> gain.withAllInBuckets(Figure.REQUESTS, Figure.REQUEST_TIME));
        Map<String, String> kinds = new HashMap<>();
        snapshot.endpoints().forEach(endpoint -> kinds.put(endpoint.name(), endpoint.kind()));
        kinds.remove(EndpointStats.OTHER);
        top.add(snapshot.info().takenAt(), gains, kinds, scraped);
    }

    void forgetAll() {
        rows.forget(name -> true);
    }

    boolean follows(Snapshot saved) {
        return saved.endpoints().stream().anyMatch(endpoint -> rows.follows(endpoint.name()));
    }

    int followed() {
        return rows.size();
    }

    void discount(Snapshot saved) {
        rows.discount(rowsOf(saved), saved.info().takenAt());
    }

    void addTo(Families families) {
        Map<Labels, SeriesTotals> series = new HashMap<>();
        series.put(labels(NamedTotals.OTHER, EndpointStats.OTHER_KIND), top.other());
        top.members().forEach((name, member) -> series.put(labels(name, member.description()), member.figures()));
        families.histogram(
                "jdbcstat_endpoint_request_duration_seconds",
                "Time from the entry of a request to its exit.",
                series,
                Figure.REQUESTS,
                Figure.REQUEST_TIME);
        COUNTERS.forEach(counter -> families.counter(counter.name(), counter.help(), series, counter.figure()));
        families.counter(
                "jdbcstat_endpoint_wait_seconds_total", "Time spent waiting for a pool.", series, Work.WAITING);
        families.counter("jdbcstat_endpoint_exec_seconds_total", "Time inside execute calls.", series, Work.EXECUTING);
        families.counter(
                "jdbcstat_endpoint_fetch_seconds_total",
                "Estimated time inside ResultSet.next.",
                series,
                Work.FETCHING);
        families.counter("jdbcstat_endpoint_commit_seconds_total", "Time inside commit.", series, Work.COMMITTING);
    }

    private static Labels labels(String name, String kind) {
        return Labels.of(LABEL, name, "kind", kind);
    }

    private static Map<String, RowGains.Seen> rowsOf(Snapshot snapshot) {
        return snapshot.endpoints().stream()
                .collect(Collectors.toMap(
                        EndpointStats::name,
                        endpoint -> new RowGains.Seen(
                                endpoint.statsSince(),
                                endpoint.name().equals(EndpointStats.OTHER),
                                SeriesTotals.of(endpoint))));
    }
}
