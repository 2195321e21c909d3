package io.jdbcstat.show.text;

import static io.jdbcstat.show.text.Phrases.marked;
import static io.jdbcstat.show.text.Units.duration;
import static java.util.stream.Collectors.toMap;

import io.jdbcstat.stats.EndpointStatement;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.analysis.PeriodRow;
import io.jdbcstat.stats.analysis.SentCalls;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The table of statements, for {@code dump} and {@code top} alike. */
public final class StatementTable {
    public static final String ENDPOINT_LEGEND =
            "/req: calls in a request of this endpoint so far; other figures are of all endpoints";

    static final String UNDER = "       ";

    private static final int DROPPED_LAST = 1;

    /** On a narrower screen, the trend gives way to a long text. */
    private static final int ROOM_FOR_TREND = 100;

    private final Workload workload;
    private final Selection selection;
    private final TextTable<PeriodRow> table = new TextTable<PeriodRow>().tight();

    private StatementTable(Workload workload, Selection selection) {
        this.workload = workload;
        this.selection = selection;
        boolean wholeCounted = workload.rows().stream().allMatch(row -> row.callsVariance() == 0);
        table.right(
                "share", row -> marked(wholeCounted && row.exact(), Units.percent(row.total(), workload.totalTime())));
    }

    /** With the sums of the period, and under each row its id and its main caller. */
    static Stream<String> totals(Workload workload, Selection selection, List<PeriodRow> rows, int width) {
        StatementTable text = new StatementTable(workload, selection);
        text.table
                .right("total", row -> marked(row.exact(), duration(row.total())))
                .right("calls", row -> Units.count(row.calls(), row.exact()));
        if (rows.stream().anyMatch(row -> row.callsVariance() > 0)) {
            text.table
                    .right("+/-", row -> row.exact() ? "" : Units.count(row.callsError(), true))
                    .droppable();
        }
        text.figures();
        if (rows.stream().anyMatch(row -> !workload.running(row).isEmpty())) {
            text.runningNow();
        }
        return text.subject(rows).lines(rows, width, row -> under(workload.classes(), row.statement(), width));
    }

    /** With rates and a trend; one line for each row. */
    public static List<String> rates(
            Workload workload,
            Selection selection,
            List<PeriodRow> rows,
            Function<StatementKey, String> trend,
            int width) {
        StatementTable text = new StatementTable(workload, selection);
        text.table
                .steady()
                .right("calls/s", row -> Phrases.rate(workload.period().perClockSecond(row.calls()), row.exact()));
        text.figures();
        text.runningNow();
        text.table.right("trend", row -> trend.apply(row.key()));
        if (width < ROOM_FOR_TREND) {
            text.table.droppable(DROPPED_LAST);
        }
        return text.subject(rows).lines(rows, width);
    }

    /** A statement's id, and the line that sends most of it. */
    public static String origin(ClassNames classes, StatementStats row, int width) {
        String site = row.mainCallSite();
        if (site == null) {
            return id(row.key());
        }
        String start = id(row.key()) + "  at ";
        int others = row.callSites().size() - 1;
        String end = others == 0 ? "" : " and " + Phrases.plural(others, "other site");
        return FrameText.line(classes, start, site, width - end.length()) + end;
    }

    /** The row of the rest has no id that a command would take, so it says what it is. */
    static String id(StatementKey key) {
        return key.equals(StatementKey.OTHER) ? "the statements that have no row of their own" : key.hexId();
    }

    /** The line under a statement's row. */
    static List<String> under(ClassNames classes, StatementStats row, int width) {
        return List.of(UNDER + origin(classes, row, width - UNDER.length()));
    }

    static @Nullable String mean(PeriodRow row) {
        return row.calls() == 0 ? null : marked(row.exact(), duration(row.mean()));
    }

    static @Nullable String percentile(PeriodRow row, double share) {
        return marked(row.exact(), Phrases.duration(row.percentile(share)));
    }

    /** Of a part of the statement's life it is read from a histogram, whose bin may lie under the mean. */
    static @Nullable String max(PeriodRow row) {
        Double max = row.calls() == 0 ? null : row.max();
        boolean measured =
                row.exact() && row.gain().samples() == row.statement().samples();
        return max == null ? null : marked(measured, duration(Math.max(max, row.mean())));
    }

    static @Nullable String rowsPerCall(PeriodRow row) {
        return hidesRows(row)
                ? null
                : marked(row.exact(), Units.number(row.gain().rows() / row.calls()));
    }

    /** A driver that rewrites a batch does not tell its rows. */
    private static boolean hidesRows(PeriodRow row) {
        return !row.exact() && row.gain().rows() == 0 && row.statement().batchEntries() > 0;
    }

    private void figures() {
        table.right("mean", StatementTable::mean);
        workload.remarks().columns(table);
        optional(Sort.P50, "p50", row -> percentile(row, 0.5));
        optional(Sort.P95, "p95", row -> percentile(row, 0.95));
        table.right("p99", row -> percentile(row, 0.99));
        optional(Sort.MAX, "max", StatementTable::max);
        table.right("err", row -> Long.toString(row.gain().errors()));
        table.right("rows/call", StatementTable::rowsPerCall).droppable(DROPPED_LAST);
        optional(
                Sort.ROWS,
                "rows",
                row -> hidesRows(row) ? null : Units.count(row.gain().rows(), row.exact()));
        optional(Sort.FETCH, "fetch", row -> Phrases.sampled(row.gain().totalFetchTime()));
        if (selection.endpoint() != null) {
            perRequest(selection.named(workload.snapshot()));
        }
    }

    /** A column that gives way to the text on a narrow screen, unless the rows are sorted by it. */
    private void optional(Sort sort, String header, Function<PeriodRow, @Nullable String> cell) {
        table.right(header, cell);
        if (sort != selection.sort()) {
            table.droppable();
        }
    }

    private void perRequest(List<EndpointStats> endpoints) {
        double requests =
                endpoints.stream().mapToDouble(EndpointStats::requests).sum();
        Map<StatementKey, EndpointStatement> sent = endpoints.stream()
                .flatMap(endpoint -> SentCalls.ofLife(endpoint).stream())
                .collect(toMap(EndpointStatement::key, part -> part, EndpointStatement::plus));
        boolean exact = endpoints.stream().allMatch(EndpointStats::exact);
        table.right("/req", row -> {
            EndpointStatement part = sent.get(row.key());
            return part == null
                    ? null
                    : Phrases.perRequest(part.calls(), requests, part.maxCalls(), exact && row.exact());
        });
    }

    private void runningNow() {
        table.right("now", row -> Phrases.countOrBlank(workload.running(row)));
    }

    private TextTable<PeriodRow> subject(List<PeriodRow> rows) {
        Map<String, String> targets = DatabaseText.labels(workload.rows());
        if (targets.size() > 1) {
            table.left("db", row -> targets.get(DatabaseText.target(row.key())));
            // Two rows with one text differ in nothing else.
            if (rows.stream().map(row -> row.key().queryId()).distinct().count() == rows.size()) {
                table.droppable(DROPPED_LAST);
            }
        }
        return StatementColumns.text(
                table, rows, PeriodRow::key, row -> row.statement().query());
    }
}
