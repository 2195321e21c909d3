package io.jdbcstat.publish.prometheus;

import io.jdbcstat.sql.display.ShortSql;
import io.jdbcstat.stats.Figure;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.Work;
import io.prometheus.metrics.model.snapshots.Labels;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The counters of the statements: series for the top set, and the sums of all. */
final class StatementSeries {
    private static final int SUMMARY_WIDTH = 80;

    /** A row's key without its user. */
    private record Key(long queryId, String db, boolean toplevel) {
        static Key of(StatementKey row) {
            return new Key(row.queryId(), row.db(), row.toplevel());
        }

        String hexId() {
            return HexFormat.of().toHexDigits(queryId);
        }

        Labels labels() {
            Labels labels = Labels.of("queryid", hexId(), "db", db);
            return toplevel ? labels : labels.add("toplevel", "false");
        }
    }

    private final RowGains<StatementKey> rows = new RowGains<>(StatementKey.OTHER);
    private final TopSeries<Key> top;
    private final NamedTotals sqlstates = new NamedTotals();
    private SeriesTotals everything = SeriesTotals.ZERO;
    private long evictions;

    StatementSeries(int places) {
        top = new TopSeries<>(places);
    }

    void advance(Snapshot snapshot, boolean scraped) {
        Map<Key, SeriesTotals> gains = new HashMap<>();
        rows.advance(rowsOf(snapshot), snapshot.info().dealloc() > evictions).forEach((row, gain) -> {
            gain.errorsBySqlstate()
                    .forEach((state, count) -> sqlstates.add(state, SeriesTotals.ofCount(count.doubleValue())));
            SeriesTotals figures =
                    gain.withAllInBuckets(Figure.CALLS, Figure.EXEC_TIME).withoutSqlstates();
            everything = everything.plus(figures);
            gains.merge(Key.of(row), figures, SeriesTotals::plus);
        });
        evictions = snapshot.info().dealloc();
        Map<Key, String> texts = new HashMap<>();
        snapshot.statements().forEach(row -> texts.put(Key.of(row.key()), row.query()));
        texts.remove(Key.of(StatementKey.OTHER));
        top.add(snapshot.info().takenAt(), gains, texts, scraped);
    }

    void forgetAll() {
        rows.forget(key -> true);
        evictions = 0;
    }

    void forget(long queryId) {
        rows.forget(key -> key.queryId() == queryId);
    }

    boolean follows(Snapshot saved) {
        return saved.statements().stream().anyMatch(row -> rows.follows(row.key()));
    }

    int followed() {
        return rows.size();
    }

    void discount(Snapshot saved) {
        rows.discount(rowsOf(saved), saved.info().takenAt());
    }

    void addTo(Families families) {
        addTop(families);
        families.counter("jdbcstat_calls_total", "Executions of all statements.", everything.get(Figure.CALLS));
        families.counter(
                "jdbcstat_exec_seconds_total",
                "Time inside the execute calls of all statements.",
                Map.of(Labels.EMPTY, everything),
                Work.EXECUTING);
        Map<Labels, SeriesTotals> errors = new HashMap<>();
        sqlstates
                .totals()
                .forEach((state, figures) -> errors.put(Labels.of("db_response_status_code", state), figures));
        families.counter("jdbcstat_errors_total", "Executions that failed, by SQLSTATE.", errors, Figure.CALLS);
    }

    private void addTop(Families families) {
        Labels other = Labels.of("queryid", NamedTotals.OTHER, "db", "");
        Map<Labels, SeriesTotals> series = new HashMap<>(Map.of(other, top.other()));
        Map<Labels, SeriesTotals> durations = new HashMap<>(Map.of(other.merge(DatabaseLabels.of("")), top.other()));
        Map<String, Labels> texts = new HashMap<>();
        texts.put(NamedTotals.OTHER, text(NamedTotals.OTHER, StatementKey.OTHER_QUERY));
        top.members().forEach((key, member) -> {
            series.put(key.labels(), member.figures());
            durations.put(key.labels().merge(DatabaseLabels.of(key.db())), member.figures());
            texts.put(key.hexId(), text(key.hexId(), member.description()));
        });

        families.histogram(
                "db_client_operation_duration_seconds",
                "Time inside the execute call; a batch is one operation. Estimated where samples are fewer than calls.",
                durations);
        families.counter(
                "jdbcstat_statement_exec_seconds_total",
                "Time inside execute calls, also those that have not ended.",
                series,
                Work.EXECUTING);
        families.counter("jdbcstat_statement_samples_total", "Executions that were recorded.", series, Figure.SAMPLES);
        families.counter(
                "jdbcstat_statement_calls_variance_total",
                "Variance of the estimated number of calls; 0 while they are counted exactly.",
                series,
                Figure.CALLS_VARIANCE);
        families.counter("jdbcstat_statement_errors_total", "Executions that failed.", series, Figure.ERRORS);
        families.counter(
                "jdbcstat_statement_rows_total",
                "Rows read and update counts received. Estimated where samples are fewer than calls.",
                series,
                Figure.ROWS);
        families.counter(
                "jdbcstat_statement_fetch_seconds_total",
                "Estimated time inside ResultSet.next.",
                series,
                Figure.FETCH_TIME);
        families.counter(
                "jdbcstat_statement_idle_in_transaction_seconds_total",
                "Estimated time that transactions stood idle after this statement.",
                series,
                Work.IDLE_IN_TRANSACTION);
        families.info("jdbcstat_statement_info", "The normalised text of a queryid.", Set.copyOf(texts.values()));
        families.counter(
                "jdbcstat_series_replaced_total", "Statements that lost their series to a heavier one.", (double)
                        top.replaced());
    }

    /** The summary depends on the text alone, so that all JVMs agree on it. */
    private static Labels text(String id, String query) {
        return Labels.of("queryid", id, "db_query_text", query, "db_query_summary", ShortSql.of(query, SUMMARY_WIDTH));
    }

    private static Map<StatementKey, RowGains.Seen> rowsOf(Snapshot snapshot) {
        return snapshot.statements().stream()
                .collect(Collectors.toMap(
                        StatementStats::key,
                        row -> new RowGains.Seen(
                                row.statsSince(), row.key().equals(StatementKey.OTHER), SeriesTotals.of(row))));
    }
}
