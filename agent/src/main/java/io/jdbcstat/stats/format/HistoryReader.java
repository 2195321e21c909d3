package io.jdbcstat.stats.format;

import io.jdbcstat.stats.Coverage;
import io.jdbcstat.stats.Distribution;
import io.jdbcstat.stats.EndpointStatement;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Figure;
import io.jdbcstat.stats.Histogram;
import io.jdbcstat.stats.Incident;
import io.jdbcstat.stats.Info;
import io.jdbcstat.stats.PoolStats;
import io.jdbcstat.stats.RunningTotals;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.Span;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.Totals;
import io.jdbcstat.stats.TransactionStats;
import io.jdbcstat.stats.Window;
import io.jdbcstat.stats.WindowEndpoint;
import io.jdbcstat.stats.WindowRow;
import io.jdbcstat.stats.analysis.Gains;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads one record of history, whose sections come in the order that {@link HistoryWriter} gives them. */
final class HistoryReader {
    private static final Map<String, Figure> FIGURES = new HashMap<>();

    static {
        Figure.ALL.forEach(figure -> FIGURES.put(figure.column(), figure));
        FIGURES.put(Figure.CALLS.endpointColumn(), Figure.CALLS);
    }

    private final Span wanted;
    private final SnapshotRecords records = new SnapshotRecords();

    private boolean versionSeen;
    private @Nullable Info info;
    private Span span = Span.ALWAYS;
    private @Nullable Coverage coverage;
    private final List<StatementStats> statements = new ArrayList<>();
    private final List<String> lines = new ArrayList<>();
    private final List<EndpointStats> endpoints = new ArrayList<>();
    private final List<PoolStats> pools = new ArrayList<>();
    private final List<TransactionStats> transactions = new ArrayList<>();
    private final List<Incident> incidents = new ArrayList<>();
    private final List<Window> windows = new ArrayList<>();

    HistoryReader(Span wanted) {
        this.wanted = wanted;
    }

    void section(JsonInput json, String name) throws IOException {
        String path = "." + name;
        if (name.equals("history")) {
            checkVersion(json.tree());
            return;
        }
        if (!versionSeen || !span.overlaps(wanted)) {
            json.skipValue();
            return;
        }
        switch (name) {
            case "info" -> {
                info = records.info(json.entry(path));
                span = info.span();
            }
            case "coverage" -> coverage = CoverageJson.read(json.entry(path));
            case "statements" -> entries(json, path, statements, this::statement);
            case "call_sites" -> json.items(path, (input, itemPath) -> lines.add(json.text(itemPath)));
            case "endpoints" -> entries(json, path, endpoints, this::endpoint);
            case "pools" -> entries(json, path, pools, HistoryReader::pool);
            case "transactions" -> entries(json, path, transactions, HistoryReader::transactions);
            case "incidents" -> entries(json, path, incidents, ActivityJson::incident);
            case "windows" -> entries(json, path, windows, this::window);
            default -> json.skipValue();
        }
    }

    @Nullable
    Snapshot result() throws BadSnapshotException {
        if (info != null && !span.overlaps(wanted)) {
            return null;
        }
        if (info == null || coverage == null) {
            throw new BadSnapshotException("it is no history file", "move it out of the folder");
        }
        return new Snapshot(
                info,
                statements,
                List.of(),
                List.of(),
                transactions,
                pools,
                windows,
                null,
                List.of(),
                endpoints,
                incidents,
                coverage);
    }

    private void checkVersion(@Nullable Object version) throws BadSnapshotException {
        if (version instanceof Double number && number > HistoryJson.VERSION) {
            throw new BadSnapshotException("it is history of a newer release", "read it with a newer jdbcstat");
        }
        versionSeen = version instanceof Double;
    }

    private static <T> void entries(JsonInput json, String path, List<T> list, JsonObject.Mapper<T> mapper)
            throws IOException {
        json.items(path, (input, itemPath) -> list.add(mapper.map(json.entry(itemPath))));
    }

    private StatementStats statement(JsonObject row) throws BadSnapshotException {
        return Gains.statement(
                new WindowRow(records.key(row), totals(row), histogram(row)),
                row.text("query"),
                row.flag("exact"),
                row.has("errors_by_sqlstate") ? SnapshotRecords.errorsBySqlstate(row) : Map.of(),
                span);
    }

    private EndpointStats endpoint(JsonObject one) throws BadSnapshotException {
        return Gains.endpoint(
                new WindowEndpoint(one.text("name"), totals(one), histogram(one)),
                one.text("kind"),
                one.flag("exact"),
                one.objects("by_statement", this::part),
                span);
    }

    private EndpointStatement part(JsonObject part) throws BadSnapshotException {
        return new EndpointStatement(
                key(part),
                part.number("calls"),
                0,
                part.number("rows"),
                part.number("total_exec_time"),
                part.has("call_site") ? itemOf(lines, part, "call_site") : null);
    }

    private Window window(JsonObject window) throws BadSnapshotException {
        return SnapshotRecords.window(
                window,
                window.objects("statements", row -> new WindowRow(key(row), totals(row), null)),
                window.objects("endpoints", gain -> new WindowEndpoint(gain.text("name"), totals(gain), null)));
    }

    private StatementKey key(JsonObject row) throws BadSnapshotException {
        return row.signedNumber("statement") == HistoryWriter.OTHER
                ? StatementKey.OTHER
                : itemOf(statements, row, "statement").key();
    }

    private static <T> T itemOf(List<T> list, JsonObject row, String name) throws BadSnapshotException {
        int place = row.smallCount(name);
        if (place >= list.size()) {
            throw row.impossible(name, "a place in the record's list");
        }
        return list.get(place);
    }

    private static PoolStats pool(JsonObject pool) throws BadSnapshotException {
        return new PoolStats(
                pool.text("name"),
                times(pool.object("waits")),
                pool.count("failures"),
                pool.count("timeouts"),
                times(pool.object("holds")),
                List.of(),
                pool.flag("exact"),
                0);
    }

    private static TransactionStats transactions(JsonObject stats) throws BadSnapshotException {
        return new TransactionStats(
                stats.text("db"),
                stats.optionalText("user"),
                times(stats.object("commits")),
                times(stats.object("rollbacks")),
                stats.count("failures"),
                times(stats.object("lengths")),
                stats.number("statements"),
                stats.flag("exact"));
    }

    private static Distribution times(JsonObject times) throws BadSnapshotException {
        return Gains.times(times.number("count"), times.number("total_time"), histogram(times));
    }

    private static Totals totals(JsonObject row) throws BadSnapshotException {
        RunningTotals totals = new RunningTotals(Figure.ALL);
        for (Object field : row.names()) {
            String name = field.toString();
            Figure figure = FIGURES.get(name);
            if (figure != null) {
                totals.add(figure, figure.kind() == Figure.Kind.BALANCE ? row.signedNumber(name) : row.number(name));
            }
        }
        if (!row.has(Figure.SAMPLES.column())) {
            totals.add(Figure.SAMPLES, totals.get(Figure.CALLS));
        }
        return totals.toTotals();
    }

    private static Histogram histogram(JsonObject row) throws BadSnapshotException {
        int[] distances = row.integers("bins", SnapshotRecords.MIN_BIN, SnapshotRecords.MAX_BIN);
        double[] counts = row.numbers("counts");
        short[] indexes = new short[distances.length];
        int index = 0;
        for (int bin = 0; bin < distances.length; bin++) {
            index += distances[bin];
            if ((bin > 0 && distances[bin] <= 0) || index > SnapshotRecords.MAX_BIN) {
                throw row.impossible("bins", "the distances between ascending bins");
            }
            indexes[bin] = (short) index;
        }
        if (counts.length != indexes.length) {
            throw row.impossible("counts", "as long as bins");
        }
        return Histogram.of(indexes, counts);
    }
}
