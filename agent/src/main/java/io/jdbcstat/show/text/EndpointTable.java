package io.jdbcstat.show.text;

import static io.jdbcstat.show.text.Phrases.marked;
import static io.jdbcstat.show.text.Units.duration;

import io.jdbcstat.stats.EndpointFigures;
import io.jdbcstat.stats.EndpointStatement;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Figure;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.analysis.PeriodEndpoint;
import io.jdbcstat.stats.analysis.SentCalls;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The table of endpoints, for {@code endpoints}, {@code dump} and {@code top} alike. */
public final class EndpointTable {
    public static final String LEGEND =
            "share: of all database time. wait (for a pool), exec, fetch, commit and rest: of a request's time";

    static final String OUTSIDE_REQUESTS = "outside any request: start-up, and threads that run no executor's task";

    /** A part that is less of every request gives way to the other columns. */
    private static final double SMALL_PART = 0.05;

    private EndpointTable() {}

    /** With the period's count of requests. */
    public static List<String> totals(Workload workload, EndpointSort sort, List<PeriodEndpoint> rows, int width) {
        return lines(workload, sort, "reqs", row -> Long.toString(row.requests()), rows, width);
    }

    public static List<String> rates(Workload workload, EndpointSort sort, List<PeriodEndpoint> rows, int width) {
        return lines(
                workload,
                sort,
                "req/s",
                row -> Units.number(workload.period().perClockSecond((double) row.requests())),
                rows,
                width);
    }

    /** What a reader of these rows would have to guess. */
    public static List<String> notes(Workload workload, List<PeriodEndpoint> rows) {
        List<String> notes = new ArrayList<>();
        if (rows.stream().anyMatch(row -> row.name().equals(EndpointStats.NONE))) {
            notes.add(EndpointStats.NONE + ": " + OUTSIDE_REQUESTS);
        }
        if (anyRunning(workload, rows)) {
            notes.add("now: statements that are still running; their time so far is in share only");
        }
        return notes;
    }

    /** Why the selection has no endpoint. */
    public static String whyNoRow(Snapshot snapshot, Selection selection) {
        if (!snapshot.endpoints().isEmpty()) {
            return selection.narrows()
                    ? "No endpoint matches."
                    : TextDump.whyIdle(snapshot, "No request ended in this period.");
        }
        return snapshot.statements().isEmpty()
                ? TextDump.whyEmpty(snapshot.info())
                : "No endpoints: the agent that took this snapshot did not record requests.";
    }

    /** Names as they fit: without packages, or else also without their middle. */
    static TextTable.Shortener shortener(UnaryOperator<String> withoutPackages) {
        return (names, width) -> {
            Map<String, String> shortened = new HashMap<>();
            for (int head : new int[] {width / 4, width / 2, 3 * width / 4}) {
                names.forEach(name -> shortened.put(name, withoutMiddle(withoutPackages.apply(name), head, width)));
                if (Set.copyOf(shortened.values()).size() == shortened.size()) {
                    break;
                }
            }
            return shortened;
        };
    }

    static @Nullable String statementsPerRequest(EndpointFigures row, @Nullable Long most, boolean exact) {
        return Phrases.perRequest((double) row.statements(), (double) row.requests(), most, exact);
    }

    static @Nullable String callsPerRequest(
            EndpointStatement part, List<EndpointStatement> all, EndpointFigures counted, boolean exact) {
        double fit = SentCalls.fit(all, counted, exact);
        return Phrases.perRequest(part.calls() * fit, (double) counted.requests(), part.maxCalls(), exact);
    }

    static @Nullable String mean(EndpointFigures row, boolean exact) {
        return row.requests() == 0 ? null : marked(exact, duration(row.perRequest(Figure.REQUEST_TIME)));
    }

    private static List<String> lines(
            Workload workload,
            EndpointSort sort,
            String header,
            Function<PeriodEndpoint, String> requests,
            List<PeriodEndpoint> rows,
            int width) {
        double sqlTime = workload.period().endpoints().stream()
                .mapToDouble(PeriodEndpoint::totalSqlTime)
                .sum();
        boolean allExact = workload.period().endpoints().stream().allMatch(PeriodEndpoint::exact);
        TextTable<PeriodEndpoint> table = new TextTable<PeriodEndpoint>()
                .tight()
                .right("share", row -> marked(allExact, Units.percent(row.totalSqlTime(), sqlTime)))
                .right(
                        header,
                        row -> row.name().equals(EndpointStats.NONE)
                                ? null
                                : Phrases.mark(row.exact()) + requests.apply(row))
                .right("sql/req", row -> statementsPerRequest(row, row.maxStatements(), row.exact()))
                .right(
                        "max",
                        row -> row.requests() == 0
                                ? null
                                : marked(row.exact(), Objects.toString(row.maxStatements(), null)))
                .droppable(1)
                .right("mean", row -> mean(row, row.exact()))
                .right("p99", row -> marked(row.exact(), Phrases.duration(row.percentile(0.99))));
        if (sort != EndpointSort.P99) {
            table.droppable();
        }
        table.right("err", row -> Long.toString(row.errors()));
        if (sort != EndpointSort.ERRORS) {
            table.droppable(rows.stream().anyMatch(row -> row.errors() > 0) ? 2 : 0);
        }
        if (anyRunning(workload, rows)) {
            table.right("now", row -> Phrases.countOrBlank(workload.running(row)));
        }
        part(table, "wait", PeriodEndpoint::totalWaitTime, false, rows);
        part(table, "exec", PeriodEndpoint::totalExecTime, false, rows);
        part(table, "fetch", PeriodEndpoint::totalFetchTime, true, rows);
        part(table, "commit", PeriodEndpoint::totalCommitTime, false, rows);
        part(table, "rest", PeriodEndpoint::totalRestTime, false, rows);
        // Packages go before any figure does.
        boolean allShort = rows.stream().allMatch(row -> row.name().length() <= width / 3);
        return table.subject(
                        "endpoint",
                        row -> allShort ? row.name() : workload.classes().endpoint(row.name()),
                        shortener(allShort ? workload.classes()::endpoint : name -> name))
                .lines(rows, width);
    }

    private static boolean anyRunning(Workload workload, List<PeriodEndpoint> rows) {
        return rows.stream().anyMatch(row -> !workload.running(row).isEmpty());
    }

    private static void part(
            TextTable<PeriodEndpoint> table,
            String header,
            ToDoubleFunction<PeriodEndpoint> time,
            boolean sampled,
            List<PeriodEndpoint> rows) {
        table.right(
                header,
                row -> row.requests() == 0
                        ? null
                        : marked(
                                time.applyAsDouble(row) < allParts(row) / 200 || (row.exact() && !sampled),
                                Units.wholePercent(time.applyAsDouble(row), allParts(row))));
        if (rows.stream()
                .allMatch(row -> row.requests() == 0 || time.applyAsDouble(row) < SMALL_PART * allParts(row))) {
            table.droppable(-1);
        }
    }

    private static double allParts(PeriodEndpoint row) {
        return row.totalSqlTime() + row.totalRestTime();
    }

    /** The verb is at the start of a name, and what tells it from its neighbours is mostly at the end. */
    private static String withoutMiddle(String name, int head, int width) {
        return name.length() <= width
                ? name
                : name.substring(0, head) + "…" + name.substring(name.length() - (width - head - 1));
    }
}
