package io.jdbcstat.show.text;

import static io.jdbcstat.show.text.Phrases.marked;
import static io.jdbcstat.show.text.Units.duration;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import io.jdbcstat.common.text.PlainText;
import io.jdbcstat.sql.display.SqlLayout;
import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.EndpointStatement;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Finding;
import io.jdbcstat.stats.SlowExample;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementFigures;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.Window;
import io.jdbcstat.stats.WindowRow;
import io.jdbcstat.stats.analysis.Period;
import io.jdbcstat.stats.analysis.PeriodRow;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** All that is known of a statement in a period. It indexes the snapshot once, for any number of statements. */
public final class StatementText {
    /** Longer lines of SQL are hard to follow, however wide the terminal. */
    private static final int MAX_SQL_WIDTH = 120;

    private record Minute(Instant start, PeriodRow row) {}

    private record Use(EndpointStats endpoint, EndpointStatement part) {}

    private final Page page;
    private final Workload workload;
    private final FindingText findingText;
    private final Map<StatementKey, List<Finding>> findings;
    private final Map<StatementKey, List<Use>> uses;
    private final Map<Instant, Map<StatementKey, WindowRow>> minutes = new TreeMap<>(Comparator.reverseOrder());

    public StatementText(Page page, Workload workload) {
        Snapshot snapshot = workload.snapshot();
        this.page = page;
        this.workload = workload;
        this.findingText = new FindingText(page, snapshot);
        this.findings = FindingText.during(workload).stream().collect(groupingBy(Finding::key));
        this.uses = snapshot.endpoints().stream()
                .flatMap(endpoint -> endpoint.byStatement().stream().map(part -> new Use(endpoint, part)))
                .sorted(Comparator.comparingDouble(use -> -use.part.totalExecTime()))
                .collect(groupingBy(use -> use.part.key()));
        for (Window window : snapshot.windows()) {
            minutes.put(
                    window.start(),
                    window.statements().stream().collect(toMap(WindowRow::key, gain -> gain, WindowRow::plus)));
        }
    }

    public void add(PeriodRow row) {
        StatementStats statement = row.statement();
        StatementKey key = row.key();
        int sqlWidth = Math.min(page.width(), MAX_SQL_WIDTH);
        String title = Phrases.sql("", statement.query(), sqlWidth);
        page.say(title)
                .say((key.equals(StatementKey.OTHER) ? "" : "queryid ") + StatementTable.id(key) + "  "
                        + Phrases.target(key.db(), key.user()) + (key.toplevel() ? "" : "  (nested)"));
        page.section("In " + Phrases.span(workload.period()));
        figures(row);
        running(workload.running(row));
        List<String> server = workload.remarks().detail(row);
        if (!server.isEmpty()) {
            page.section("On the server", server);
        }
        JvmText.statement(page, workload.jvms(), row);
        findingText.add(FindingText.title(workload), findings.getOrDefault(key, List.of()), true);
        endpoints(statement);
        CallSiteText.table(page, workload.classes(), statement, sinceReset(statement));
        if (!title.equals(PlainText.line(statement.query()))) {
            page.section(
                    "Whole text",
                    SqlLayout.of(PlainText.line(statement.query()), sqlWidth)
                            .lines()
                            .toList());
        }
        minutes(statement);
        slowExamples(statement);
        CallSiteText.stacks(page, workload.classes(), statement, sinceReset(statement));
    }

    private void figures(PeriodRow row) {
        StatementFigures gain = row.gain();
        page.say("calls    " + Units.count(row.calls(), row.exact())
                + (row.callsVariance() == 0
                        ? ""
                        : " +/-" + Math.round(row.callsError()) + ", from " + gain.samples() + " samples")
                + (row.calls() == 0
                        ? ""
                        : "; " + Objects.requireNonNullElse(StatementTable.rowsPerCall(row), "unknown") + " rows/call")
                + (gain.batchEntries() > 0
                        ? "; " + Units.count(gain.batchEntries(), row.callsVariance() == 0) + " batch entries"
                        : ""));
        if (row.calls() > 0) {
            String max = StatementTable.max(row);
            page.say("latency  mean " + StatementTable.mean(row)
                    + Phrases.known(", p50 ", row.percentile(0.5), row.exact())
                    + Phrases.known(", p95 ", row.percentile(0.95), row.exact())
                    + Phrases.known(", p99 ", row.percentile(0.99), row.exact())
                    + (max == null ? "" : ", max " + max));
        }
        // These are kept for the statement's whole life only.
        StatementStats life = workload.whole() ? row.statement() : null;
        page.say("time     execute " + marked(row.exact(), duration(row.total())) + ", fetch "
                + Phrases.sampled(gain.totalFetchTime())
                + (life == null ? "" : Phrases.known(", client CPU ", life.totalCpuTime(), false))
                + (life != null && life.plan().count() > 0
                        ? ", prepare "
                                + marked(row.exact(), duration(life.plan().total()))
                        : ""));
        if (gain.idleInTransactionTime() > 0) {
            page.say("then     idle in transaction " + marked(row.exact(), duration(gain.idleInTransactionTime())));
        }
        if (life != null && life.waitProfile().blockedInJvm() > 0) {
            page.say("blocked  ~" + duration(life.waitProfile().blockedInJvm())
                    + " inside the JVM, parked or at a monitor");
        }
        if (gain.errors() > 0) {
            page.say("errors   " + gain.errors() + sqlstates(row));
        }
        if (!row.exact()) {
            page.say(Phrases.NOT_EXACT);
        }
    }

    /** The counts are of the statement's whole life, so they show only where all its errors fell in the period. */
    private static String sqlstates(PeriodRow row) {
        boolean counted = row.gain().errors() == row.statement().errors();
        return new TreeMap<>(row.statement().errorsBySqlstate())
                .entrySet().stream()
                        .map(state -> (counted ? state.getValue() + " of " : "") + "SQLSTATE " + state.getKey())
                        .collect(joining(", ", counted ? ": " : "; seen so far: ", ""));
    }

    private void running(List<Activity> calls) {
        if (!calls.isEmpty()) {
            Activity oldest = calls.get(0);
            page.say("running  " + calls.size() + " now, the oldest for " + duration(oldest.age())
                    + Trouble.whose(workload.classes(), oldest) + "; the time so far is in execute");
        }
    }

    /** For the title of what is kept for the whole time only. Such parts show shares, which cannot contradict the period. */
    private String sinceReset(StatementStats statement) {
        return workload.whole() ? "" : ", since " + Phrases.moment(statement.statsSince());
    }

    private void endpoints(StatementStats statement) {
        List<Use> own = uses.getOrDefault(statement.key(), List.of());
        double time = own.stream().mapToDouble(use -> use.part.totalExecTime()).sum();
        double calls = own.stream().mapToDouble(use -> use.part.calls()).sum();
        page.table(
                "Endpoints" + sinceReset(statement),
                new TextTable<Use>()
                        .right(
                                "time",
                                use -> marked(statement.exact(), Units.wholePercent(use.part.totalExecTime(), time)))
                        .right("calls", use -> marked(statement.exact(), Units.wholePercent(use.part.calls(), calls)))
                        .right(
                                "calls/req",
                                use -> EndpointTable.callsPerRequest(
                                        use.part, use.endpoint.byStatement(), use.endpoint, use.endpoint.exact()))
                        .right(
                                "max",
                                use -> use.endpoint.requests() == 0 || use.part.maxCalls() == 0
                                        ? null
                                        : Units.count((double) use.part.maxCalls(), use.endpoint.exact()))
                        .droppable()
                        .subject(
                                "endpoint",
                                use -> use.endpoint.name(),
                                EndpointTable.shortener(workload.classes()::endpoint)),
                own);
    }

    private void minutes(StatementStats statement) {
        List<Minute> own = new ArrayList<>();
        minutes.forEach((start, gains) -> {
            WindowRow gain = gains.get(statement.key());
            if (gain != null) {
                own.add(new Minute(start, Period.ofGain(statement, gain)));
            }
        });
        page.table(
                StepTable.title(workload.snapshot(), own.size()),
                new TextTable<Minute>()
                        .left("from", minute -> StepTable.start(workload.snapshot(), minute.start))
                        .right("total", minute -> marked(minute.row.exact(), duration(minute.row.total())))
                        .right("calls", minute -> Units.count(minute.row.calls(), minute.row.exact()))
                        .right("mean", minute -> StatementTable.mean(minute.row))
                        .right("p50", minute -> StatementTable.percentile(minute.row, 0.5))
                        .droppable()
                        .right("p99", minute -> StatementTable.percentile(minute.row, 0.99))
                        .right(
                                "errors",
                                minute -> Long.toString(minute.row.gain().errors()))
                        .right("rows/call", minute -> StatementTable.rowsPerCall(minute.row)),
                StepTable.rows(own, minute -> minute.row.total()));
    }

    private void slowExamples(StatementStats statement) {
        List<SlowExample> all = statement.slowExamples();
        List<SlowExample> inPeriod = all.stream()
                .filter(example -> workload.whole()
                        || !example.at().isBefore(workload.period().start()))
                .toList();
        if (!all.isEmpty()) {
            int earlier = all.size() - inPeriod.size();
            page.section("Slowest executions" + (earlier == 0 ? "" : " (a longer period has " + earlier + " more)"));
        }
        List<String> previous = List.of();
        for (SlowExample example : inPeriod) {
            page.say(duration(example.execTime()) + " at " + Phrases.moment(example.at()) + " on " + example.thread()
                    + (example.endpoint() == null ? "" : " in " + example.endpoint())
                    + (example.sqlstate() == null ? "" : ", SQLSTATE " + example.sqlstate()));
            page.add(
                    !previous.isEmpty() && example.stack().equals(previous)
                            ? List.of("    the same stack")
                            : FrameText.stack(workload.classes(), example.stack(), "    ", page.width()));
            previous = example.stack();
        }
    }
}
