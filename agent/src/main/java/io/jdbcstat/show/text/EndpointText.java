package io.jdbcstat.show.text;

import static io.jdbcstat.show.text.Phrases.marked;
import static io.jdbcstat.show.text.Units.duration;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import io.jdbcstat.stats.EndpointFigures;
import io.jdbcstat.stats.EndpointStatement;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Figure;
import io.jdbcstat.stats.Finding;
import io.jdbcstat.stats.RequestExample;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.WindowEndpoint;
import io.jdbcstat.stats.analysis.PeriodEndpoint;
import io.jdbcstat.stats.analysis.PeriodRow;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** All that is known of an endpoint in a period. It indexes the snapshot once, for any number of endpoints. */
public final class EndpointText {
    /** Past rounding, a request's parts exceed its length only if they did not follow one another. */
    private static final double OVERLAPPING = 1.02;

    private record Minute(Instant start, WindowEndpoint gain) {}

    private final Page page;
    private final Workload workload;
    private final Catalog catalog;
    private final FindingText findingText;
    private final Map<String, List<Finding>> findings;
    private final Map<String, List<Minute>> minutes;
    private final Map<StatementKey, PeriodRow> unfinished;

    public EndpointText(Page page, Workload workload) {
        Snapshot snapshot = workload.snapshot();
        this.page = page;
        this.workload = workload;
        this.catalog = new Catalog(snapshot);
        this.findingText = new FindingText(page, snapshot);
        this.findings = FindingText.during(workload).stream()
                .collect(groupingBy(finding -> Objects.requireNonNullElse(finding.endpoint(), EndpointStats.NONE)));
        this.unfinished = workload.rows().stream()
                .filter(row -> row.gain().totals().get(Figure.UNFINISHED_EXEC_TIME) != 0)
                .collect(toMap(PeriodRow::key, row -> row));
        this.minutes = snapshot.windows().stream()
                .flatMap(window -> window.endpoints().stream().map(gain -> new Minute(window.start(), gain)))
                .sorted(Comparator.comparing(Minute::start).reversed())
                .collect(groupingBy(minute -> minute.gain.name()));
    }

    public void add(PeriodEndpoint row) {
        page.say(row.name() + "  (" + explained(row.endpoint().kind()) + ")")
                .section("In " + Phrases.span(workload.period()));
        figures(row);
        JvmText.endpoint(page, workload.jvms(), row);
        statements(row);
        findingText.add(FindingText.title(workload), findings.getOrDefault(row.name(), List.of()), false);
        examples(row.endpoint().examples(), row.endpoint().exact());
        List<Minute> own = minutes.getOrDefault(row.name(), List.of());
        page.table(
                StepTable.title(workload.snapshot(), own.size()),
                new TextTable<Minute>()
                        .left("from", minute -> StepTable.start(workload.snapshot(), minute.start))
                        .right("requests", minute -> Units.count((double) minute.gain.requests(), row.exact()))
                        .right(
                                "sql/req",
                                minute -> EndpointTable.statementsPerRequest(
                                        minute.gain, row.endpoint().maxStatements(), row.exact()))
                        .right("mean", minute -> EndpointTable.mean(minute.gain, row.exact()))
                        .right("database time", minute -> marked(row.exact(), duration(minute.gain.totalSqlTime())))
                        .right("errors", minute -> Long.toString(minute.gain.errors())),
                StepTable.rows(own, minute -> minute.gain.totalSqlTime()));
    }

    private static String explained(String kind) {
        return switch (kind) {
            case EndpointStats.NONE_KIND -> EndpointTable.OUTSIDE_REQUESTS;
            case EndpointStats.OTHER_KIND -> "the endpoints past the bound";
            default -> kind;
        };
    }

    private void figures(PeriodEndpoint row) {
        String mark = Phrases.mark(row.exact());
        String statements = "statements  " + mark + row.statements() + " in all";
        if (row.requests() == 0) {
            page.say(statements).say("time        " + split(row, 1));
        } else {
            page.say("requests    " + mark + row.requests() + "; mean " + EndpointTable.mean(row, row.exact())
                            + Phrases.known(", p50 ", row.percentile(0.5), row.exact())
                            + Phrases.known(", p95 ", row.percentile(0.95), row.exact())
                            + Phrases.known(", p99 ", row.percentile(0.99), row.exact()))
                    .say(statements + "; " + EndpointTable.statementsPerRequest(row, row.maxStatements(), row.exact())
                            + " a request"
                            + (row.maxStatements() == null ? "" : ", at most " + mark + row.maxStatements()))
                    .say("a request   " + split(row, row.requests()) + ", the rest " + mark
                            + duration(row.totalRestTime() / (double) row.requests()))
                    .say("            " + each(row, Figure.ROWS, "row")
                            + (row.transactions() == 0 ? "" : ", " + each(row, Figure.TRANSACTIONS, "transaction")));
            if (row.totalSqlTime() > OVERLAPPING * row.totalRequestTime()) {
                page.say("            more than the mean: its threads overlap, or a request has not ended");
            } else if (OVERLAPPING * (row.totalSqlTime() + row.totalRestTime()) < row.totalRequestTime()) {
                page.say("            less than the mean: some requests began before this period");
            }
        }
        if (row.errors() > 0) {
            page.say("errors      " + row.errors());
        }
        if (!row.exact()) {
            page.say(Phrases.NOT_EXACT);
        }
    }

    private static String each(PeriodEndpoint row, Figure figure, String noun) {
        String number = Units.number(row.perRequest(figure));
        return Phrases.mark(row.exact()) + number + " " + noun + (number.equals("1") ? "" : "s");
    }

    private static String split(PeriodEndpoint row, long parts) {
        return Phrases.known("pool wait ", row.totalWaitTime() / (double) parts, row.exact())
                + Phrases.known(", execute ", row.totalExecTime() / (double) parts, row.exact())
                + ", fetch " + Phrases.sampled(row.totalFetchTime() / (double) parts)
                + Phrases.known(", commit ", row.totalCommitTime() / (double) parts, row.exact());
    }

    /** Minutes do not keep an endpoint's statements. Its whole life then stands in, as figures for one request. */
    private void statements(PeriodEndpoint row) {
        List<EndpointStatement> own = row.byStatement();
        boolean ofPeriod = own != null && !own.isEmpty();
        List<EndpointStatement> parts =
                own != null && ofPeriod ? own : row.endpoint().byStatement();
        EndpointFigures counted = ofPeriod ? row : row.endpoint();
        long requests = counted.requests();
        double time =
                parts.stream().mapToDouble(EndpointStatement::totalExecTime).sum();
        TextTable<EndpointStatement> table = new TextTable<EndpointStatement>()
                .tight()
                .right("time", part -> marked(row.exact(), Units.wholePercent(part.totalExecTime(), time)));
        if (requests > 0) {
            table.right("calls/req", part -> EndpointTable.callsPerRequest(part, parts, counted, row.exact()));
        } else if (ofPeriod) {
            table.right("calls", part -> Units.count(part.calls(), row.exact()));
        }
        if (requests > 0 && row.maxStatements() != null) {
            table.right("max", part -> Units.count((double) part.maxCalls(), row.exact()));
        }
        table.right("mean", part -> mean(part, row.exact()))
                .right("rows/call", part -> marked(row.exact(), Units.number(part.rows() / part.calls())))
                .droppable();
        StatementColumns.add(
                table,
                parts,
                EndpointStatement::key,
                part -> catalog.query(part.key().queryId()));
        if (!parts.isEmpty()) {
            page.section("Statements"
                    + (ofPeriod
                            ? ""
                            : ", since " + Phrases.moment(row.endpoint().statsSince())));
            table.lines(parts, page.width(), this::origins).forEach(page::say);
        }
    }

    /** Of the calls that ended. A part's time does not tell them from those that ran past the period's edge. */
    private @Nullable String mean(EndpointStatement part, boolean exact) {
        PeriodRow all = unfinished.get(part.key());
        if (all != null) {
            return all.calls() == part.calls() ? StatementTable.mean(all) : null;
        }
        return part.calls() == 0 ? null : marked(exact, duration(part.totalExecTime() / part.calls()));
    }

    private List<String> origins(EndpointStatement part) {
        String id = StatementTable.UNDER
                + StatementTable.id(part.key())
                + (part.thread() == null ? "" : "  on " + part.thread());
        List<String> lines = new ArrayList<>();
        for (String site : part.callSites()) {
            lines.add(FrameText.line(
                    workload.classes(),
                    (lines.isEmpty() ? id : " ".repeat(id.length())) + "  at ",
                    site,
                    page.width()));
        }
        return lines.isEmpty() ? List.of(id) : lines;
    }

    /** An example says when it ran, and is the only way to see the order of statements, so any period shows it. */
    private void examples(List<RequestExample> examples, boolean ofAll) {
        for (int i = 0; i < examples.size(); i++) {
            RequestExample example = examples.get(i);
            page.section((i == 0 ? "Slowest request" : "Request with most statements")
                    + (ofAll ? "" : " sampled") + (workload.whole() ? "" : " so far") + ": "
                    + duration(example.requestTime()) + ", "
                    + Phrases.plural(example.statements(), "statement") + ", at " + Phrases.moment(example.at()));
            StepText.add(page, example, catalog);
        }
    }
}
