package io.jdbcstat.stats.format;

import io.jdbcstat.stats.Distribution;
import io.jdbcstat.stats.EndpointStatement;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Figure;
import io.jdbcstat.stats.Histogram;
import io.jdbcstat.stats.PoolStats;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.Totals;
import io.jdbcstat.stats.TransactionStats;
import io.jdbcstat.stats.Window;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** Writes one record of history. Endpoints and windows name a statement by its place in the record's list. */
final class HistoryWriter {
    /** The place of {@code <other>}, which need not be in the list. */
    static final int OTHER = -1;

    /** A histogram with more bins than this is kept in bins three times as wide, which are within 4.5%. */
    private static final int FINE_BINS = 24;

    private static final int BINS_JOINED = 3;

    private final JsonOutput out;
    private final Map<StatementKey, Integer> places = new HashMap<>();
    private final Map<String, Integer> lines = new LinkedHashMap<>();

    HistoryWriter(JsonOutput out) {
        this.out = out;
    }

    void record(Snapshot record) throws IOException {
        out.field("format", SnapshotJson.FORMAT);
        out.field("history", HistoryJson.VERSION);
        out.object("info", record.info(), info -> out.columns(Columns.INFO, info));
        out.object(
                "coverage", Objects.requireNonNull(record.coverage()), coverage -> CoverageJson.write(coverage, out));
        // Like texts compress better side by side.
        List<StatementStats> rows = record.statements().stream()
                .sorted(Comparator.comparing(StatementStats::query))
                .toList();
        rows.forEach(row -> places.put(row.key(), places.size()));
        out.objects("statements", rows, this::statement);
        record.endpoints().stream()
                .flatMap(endpoint -> endpoint.byStatement().stream())
                .map(EndpointStatement::callSite)
                .filter(Objects::nonNull)
                .sorted()
                .forEach(line -> lines.putIfAbsent(line, lines.size()));
        out.values("call_sites", lines.keySet());
        out.objects("endpoints", record.endpoints(), this::endpoint);
        out.objects("pools", record.pools(), this::pool);
        out.objects("transactions", record.transactions(), this::transactions);
        out.objects("incidents", record.incidents(), incident -> ActivityJson.write(incident, out));
        out.objects("windows", record.windows(), this::window);
    }

    private void statement(StatementStats row) throws IOException {
        out.columns(Columns.KEY, row.key());
        out.field("query", row.query());
        out.field("exact", row.exact());
        totals(row.totals(), Figure::column);
        if (!row.errorsBySqlstate().isEmpty()) {
            out.object("errors_by_sqlstate", row.errorsBySqlstate(), out::entries);
        }
        histogram(row.execHistogram());
    }

    private void endpoint(EndpointStats endpoint) throws IOException {
        out.field("name", endpoint.name());
        out.field("kind", endpoint.kind());
        out.field("exact", endpoint.exact());
        totals(endpoint.totals(), Figure::endpointColumn);
        histogram(endpoint.requestTime().histogram());
        out.objects("by_statement", endpoint.byStatement(), part -> {
            out.field("statement", places.getOrDefault(part.key(), OTHER));
            out.field("calls", rounded(part.calls()));
            out.field("rows", rounded(part.rows()));
            out.field("total_exec_time", rounded(part.totalExecTime()));
            if (part.callSite() != null) {
                out.field("call_site", lines.get(part.callSite()));
            }
        });
    }

    private void pool(PoolStats pool) throws IOException {
        out.field("name", pool.name());
        out.field("exact", pool.exact());
        out.field("failures", pool.failures());
        out.field("timeouts", pool.timeouts());
        out.object("waits", pool.waits(), this::times);
        out.object("holds", pool.holds(), this::times);
    }

    private void transactions(TransactionStats stats) throws IOException {
        out.field("db", stats.db());
        out.field("user", stats.user());
        out.field("exact", stats.exact());
        out.field("failures", stats.failures());
        out.field("statements", rounded(stats.statements()));
        out.object("commits", stats.commits(), this::times);
        out.object("rollbacks", stats.rollbacks(), this::times);
        out.object("lengths", stats.length(), this::times);
    }

    private void window(Window window) throws IOException {
        out.field("start", window.start().toString());
        out.field("length_ms", window.lengthMs());
        out.field("observed_ms", window.observedMs());
        out.field("peak_load", window.peakLoad());
        out.objects("statements", window.statements(), row -> {
            out.field("statement", places.getOrDefault(row.key(), OTHER));
            totals(row.totals(), Figure::column);
        });
        out.objects("endpoints", window.endpoints(), gain -> {
            out.field("name", gain.name());
            totals(gain.totals(), Figure::endpointColumn);
        });
    }

    /** A figure of 0 is left out, and so are samples that equal the calls. */
    private void totals(Totals totals, Function<Figure, String> names) throws IOException {
        for (Figure figure : Figure.ALL) {
            double usual = figure == Figure.SAMPLES ? totals.get(Figure.CALLS) : 0;
            if (totals.get(figure) != usual) {
                out.field(names.apply(figure), rounded(totals.get(figure)));
            }
        }
    }

    private void times(Distribution times) throws IOException {
        out.field("count", rounded(times.timing().count()));
        out.field("total_time", rounded(times.timing().total()));
        histogram(times.histogram());
    }

    /** Each bin is given by its distance from the one before. */
    private void histogram(Histogram histogram) throws IOException {
        int width = histogram.size() > FINE_BINS ? BINS_JOINED : 1;
        List<Integer> distances = new ArrayList<>();
        List<Double> counts = new ArrayList<>();
        int previous = 0;
        for (int bin = 0; bin < histogram.size(); bin++) {
            int index = Math.floorDiv(histogram.index(bin), width) * width + width / 2;
            if (bin > 0 && index == previous) {
                counts.set(counts.size() - 1, counts.get(counts.size() - 1) + histogram.count(bin));
            } else {
                distances.add(index - previous);
                counts.add(histogram.count(bin));
            }
            previous = index;
        }
        if (!counts.isEmpty()) {
            counts.replaceAll(count -> Math.rint(count * 10) / 10);
            out.values("bins", distances);
            out.values("counts", counts);
        }
    }

    /** To a thousandth, or else to five digits or a whole number. More digits would be most of a file. */
    private static double rounded(double value) {
        double size = Math.abs(value);
        double parts = size < 100 ? 1000 : size < 1000 ? 100 : size < 10_000 ? 10 : 1;
        return Math.rint(value * parts) / parts;
    }
}
