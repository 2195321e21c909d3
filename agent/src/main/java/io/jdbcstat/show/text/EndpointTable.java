package io.jdbcstat.show.text;

import static io.jdbcstat.show.text.Units.duration;

import io.jdbcstat.stats.EndpointFigures;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Figure;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.analysis.PeriodEndpoint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The table of endpoints, for {@code endpoints}, {@code dump} and {@code top} alike. */
public final class EndpointTable {
    public static final String LEGEND =
            "share: of all database time. wait (for a pool), exec, fetch, commit and rest: of a request's time";

    static final String OUTSIDE_REQUESTS = "outside any request: start-up, and threads that run no executor's task";

    /** A part that is less of every request gives way to the other columns. */
    private static final double SMALL_PART = 0.05;

    /** The package before a class's name. A route has a slash before it, and stays as it is. */
    private static final Pattern PACKAGE = Pattern.compile("(?<![^ ])(?:[a-z][a-z0-9_]*+\\.)++(?=[A-Z])");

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
            return selection.narrows() ? "No endpoint matches." : "No request ended in this period.";
        }
        return snapshot.statements().isEmpty()
                ? TextDump.whyEmpty(snapshot.info())
                : "No endpoints: the agent that took this snapshot did not record requests.";
    }

    /** Names as they fit: whole, or else without packages, or else without their middle. */
    static Map<String, String> shortNames(List<String> names, int width) {
        boolean distinct =
                names.stream().map(EndpointTable::withoutPackages).distinct().count()
                        == names.stream().distinct().count();
        Map<String, String> shortened = new HashMap<>();
        names.forEach(name -> shortened.put(name, withoutMiddle(distinct ? withoutPackages(name) : name, width)));
        return shortened;
    }

    static String withoutPackages(String name) {
        return PACKAGE.matcher(name).replaceAll("");
    }

    static @Nullable String statementsPerRequest(EndpointFigures row) {
        return row.requests() == 0 ? null : Units.number(row.statementsPerRequest());
    }

    static @Nullable String mean(EndpointFigures row) {
        return row.requests() == 0 ? null : duration(row.perRequest(Figure.REQUEST_TIME));
    }

    private static List<String> lines(
            Workload workload,
            EndpointSort sort,
            String header,
            Function<PeriodEndpoint, String> requests,
            List<PeriodEndpoint> rows,
            int width) {
        double sqlTime = workload.period().endpoints().stream()
                .mapToDouble(workload::time)
                .sum();
        TextTable<PeriodEndpoint> table = new TextTable<PeriodEndpoint>()
                .tight()
                .right("share", row -> Units.percent(workload.time(row), sqlTime))
                .right(
                        header,
                        row -> row.name().equals(EndpointStats.NONE)
                                ? null
                                : Phrases.mark(row.exact()) + requests.apply(row))
                .right("sql/req", EndpointTable::statementsPerRequest)
                .right("max", row -> row.requests() == 0 ? null : Objects.toString(row.maxStatements(), "-"))
                .droppable(1)
                .right("mean", EndpointTable::mean)
                .right("p99", row -> Phrases.duration(row.percentile(0.99)));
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
        part(table, "wait", PeriodEndpoint::totalWaitTime, rows);
        part(table, "exec", PeriodEndpoint::totalExecTime, rows);
        part(table, "fetch", PeriodEndpoint::totalFetchTime, rows);
        part(table, "commit", PeriodEndpoint::totalCommitTime, rows);
        part(table, "rest", PeriodEndpoint::totalRestTime, rows);
        // Packages go before any figure does.
        List<String> names = rows.stream().map(PeriodEndpoint::name).toList();
        Map<String, String> shown = names.stream().allMatch(name -> name.length() <= width / 3)
                ? Map.of()
                : shortNames(names, TextTable.ANY_WIDTH);
        return table.subject("endpoint", row -> shown.getOrDefault(row.name(), row.name()), EndpointTable::shortNames)
                .lines(rows, width);
    }

    private static boolean anyRunning(Workload workload, List<PeriodEndpoint> rows) {
        return rows.stream().anyMatch(row -> !workload.running(row).isEmpty());
    }

    private static void part(
            TextTable<PeriodEndpoint> table,
            String header,
            ToDoubleFunction<PeriodEndpoint> time,
            List<PeriodEndpoint> rows) {
        table.right(
                header, row -> row.requests() == 0 ? null : Units.wholePercent(time.applyAsDouble(row), allParts(row)));
        if (rows.stream()
                .allMatch(row -> row.requests() == 0 || time.applyAsDouble(row) < SMALL_PART * allParts(row))) {
            table.droppable(-1);
        }
    }

    private static double allParts(PeriodEndpoint row) {
        return row.totalSqlTime() + row.totalRestTime();
    }

    /** The verb is at the start of a name, and what tells it from its neighbours is mostly at the end. */
    private static String withoutMiddle(String name, int width) {
        int head = width / 4;
        return name.length() <= width
                ? name
                : name.substring(0, head) + "…" + name.substring(name.length() - (width - head - 1));
    }
}
