package io.jdbcstat.publish.prometheus;

import static java.util.stream.Collectors.toMap;

import io.jdbcstat.stats.Figure;
import io.jdbcstat.stats.PoolStats;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.TransactionStats;
import io.prometheus.metrics.model.snapshots.Labels;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * A histogram or counter that a snapshot holds for each pool, for each database or once.
 *
 * @param label empty for a metric that has a single series
 * @param read its figures since the last reset, by the label's value
 */
record NamedMetric(String name, String help, String label, Function<Snapshot, Map<String, SeriesTotals>> read) {
    static final String POOL = "db_client_connection_pool_name";

    static final List<NamedMetric> ALL = List.of(
            ofPools(
                    "db_client_connection_wait_time_seconds",
                    "Time to get a connection from the pool, failed borrows included.",
                    pool -> SeriesTotals.of(pool.waits())),
            ofPools(
                    "db_client_connection_use_time_seconds",
                    "Time from a borrow to the return of the connection.",
                    pool -> SeriesTotals.of(pool.holds())),
            ofPools(
                    "db_client_connection_timeouts_total",
                    "Borrows that timed out.",
                    pool -> SeriesTotals.ofCount((double) pool.timeouts())),
            ofPools(
                    "jdbcstat_borrow_failures_total",
                    "Borrows that threw, timeouts included.",
                    pool -> SeriesTotals.ofCount((double) pool.failures())),
            ofTransactions(
                    "jdbcstat_transaction_duration_seconds",
                    "Time from a transaction's first statement to the end of its commit or rollback.",
                    db -> SeriesTotals.of(db.length())),
            ofTransactions(
                    "jdbcstat_commit_duration_seconds", "Time inside commit.", db -> SeriesTotals.of(db.commits())),
            ofTransactions(
                    "jdbcstat_rollback_duration_seconds",
                    "Time inside rollback.",
                    db -> SeriesTotals.of(db.rollbacks())),
            ofTransactions(
                    "jdbcstat_transaction_statements_total",
                    "Executions inside transactions.",
                    db -> SeriesTotals.ofCount(db.statements())),
            ofTransactions(
                    "jdbcstat_transaction_failures_total",
                    "Commits and rollbacks that threw.",
                    db -> SeriesTotals.ofCount((double) db.failures())),
            single(
                    "jdbcstat_dropped_calls_total",
                    "Executions that a full queue kept from the statistics.",
                    snapshot -> snapshot.info().dropped()),
            single(
                    "jdbcstat_evictions_total",
                    "Rows that were folded into the table's other row.",
                    snapshot -> snapshot.info().dealloc()));

    private static NamedMetric ofPools(String name, String help, Function<PoolStats, SeriesTotals> figure) {
        return new NamedMetric(
                name,
                help,
                POOL,
                all -> all.pools().stream().collect(toMap(PoolStats::name, figure, SeriesTotals::plus)));
    }

    private static NamedMetric ofTransactions(
            String name, String help, Function<TransactionStats, SeriesTotals> figure) {
        return new NamedMetric(
                name,
                help,
                "db",
                all -> all.transactions().stream().collect(toMap(TransactionStats::db, figure, SeriesTotals::plus)));
    }

    private static NamedMetric single(String name, String help, Function<Snapshot, Long> count) {
        return new NamedMetric(
                name,
                help,
                "",
                all -> Map.of("", SeriesTotals.ofCount(count.apply(all).doubleValue())));
    }

    void addTo(Families families, Map<String, SeriesTotals> totals) {
        Map<Labels, SeriesTotals> series = new HashMap<>();
        totals.forEach(
                (value, figures) -> series.put(label.isEmpty() ? Labels.EMPTY : Labels.of(label, value), figures));
        if (name.endsWith("_total")) {
            families.counter(name, help, series, Figure.CALLS);
        } else {
            families.histogram(name, help, series);
        }
    }
}
