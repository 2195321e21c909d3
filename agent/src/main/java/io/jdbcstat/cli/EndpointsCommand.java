package io.jdbcstat.cli;

import io.jdbcstat.show.text.Catalog;
import io.jdbcstat.show.text.DataColumns;
import io.jdbcstat.show.text.EndpointSort;
import io.jdbcstat.show.text.EndpointTable;
import io.jdbcstat.show.text.EndpointText;
import io.jdbcstat.show.text.Page;
import io.jdbcstat.show.text.Phrases;
import io.jdbcstat.show.text.Remarks;
import io.jdbcstat.show.text.Selection;
import io.jdbcstat.show.text.TextDump;
import io.jdbcstat.show.text.Workload;
import io.jdbcstat.stats.EndpointStatement;
import io.jdbcstat.stats.RequestStep;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.analysis.Period;
import io.jdbcstat.stats.analysis.PeriodEndpoint;
import io.jdbcstat.stats.format.Column;
import io.jdbcstat.stats.format.Columns;
import io.jdbcstat.stats.format.CsvDump;
import io.jdbcstat.stats.format.JsonOutput;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "endpoints",
        description = "Show which requests send how much SQL, and where their time goes.",
        footer = {
            "  jdbcstat endpoints 4242 --last 5m --sort statements",
            "  jdbcstat endpoints 4242 --endpoint 'GET /orders/{id}'",
            "  jdbcstat endpoints snapshot.json --format csv"
        })
final class EndpointsCommand extends ListCommand {
    @Option(
            names = "--sort",
            paramLabel = "KEY",
            description =
                    "total (database time, the default), requests, statements (for each request), mean, p99 or errors.")
    private EndpointSort sort = EndpointSort.TOTAL;

    @Override
    public Integer call() throws IOException {
        Selection selection = selection();
        Workload workload = workload(read(selection), Remarks.NONE);
        List<PeriodEndpoint> matching = selection.endpoints(workload, sort);
        List<PeriodEndpoint> rows = matching.subList(0, Math.min(matching.size(), selection.limit()));
        switch (format) {
            case TEXT -> printText(workload, selection, rows, matching.size());
            case JSON -> printJson(json -> write(json, workload.period(), rows));
            case CSV -> CsvDump.write(columns(), rows, out());
        }
        return SUCCESS;
    }

    private void printText(Workload workload, Selection selection, List<PeriodEndpoint> rows, int matching) {
        Period period = workload.period();
        Page page = page(width());
        if (!rows.isEmpty() && (detail || (selection.endpoint() != null && matching == 1))) {
            TextDump.gaps(page, period.snapshot());
            page.each(rows, new EndpointText(page, workload)::add);
            return;
        }
        TextDump.heading(page, period);
        if (rows.isEmpty()) {
            page.section(EndpointTable.whyNoRow(period.snapshot(), selection));
            return;
        }
        page.section(
                        Phrases.titled(sort.title(), rows.size(), matching),
                        EndpointTable.totals(workload, sort, rows, page.width()))
                .say(EndpointTable.LEGEND)
                .add(EndpointTable.notes(workload, rows));
        if (rows.stream().anyMatch(row -> !row.exact())) {
            page.say(Phrases.NOT_EXACT);
        }
        page.section(
                period.snapshot().endpoints().stream().anyMatch(one -> one.requests() > 0)
                        ? "More: --endpoint NAME for one endpoint's statements and example requests"
                        : "No request has ended. Name a method in entry_points, if the agent knows none of this application's.");
    }

    private List<Column<PeriodEndpoint>> columns() {
        return !view.period.given()
                ? Columns.within(Columns.ENDPOINT, PeriodEndpoint::endpoint)
                : DataColumns.PERIOD_ENDPOINT;
    }

    /** Without the snapshot's statements beside them, keys would tell nothing, so each has its text. */
    private void write(JsonOutput json, Period period, List<PeriodEndpoint> rows) throws IOException {
        Catalog catalog = new Catalog(period.snapshot());
        List<Column<StatementKey>> query = List.of(Column.text("query", key -> catalog.query(key.queryId())));
        List<Column<EndpointStatement>> part =
                Columns.join(Columns.ENDPOINT_STATEMENT, Columns.within(query, EndpointStatement::key));
        List<Column<RequestStep>> step = Columns.join(Columns.REQUEST_STEP, Columns.within(query, RequestStep::key));
        Periods.write(json, period);
        json.objects("endpoints", rows, row -> {
            json.columns(columns(), row);
            if (!view.period.given()) {
                json.objects("by_statement", row.endpoint().byStatement(), one -> json.columns(part, one));
                json.objects("examples", row.endpoint().examples(), example -> {
                    json.columns(Columns.REQUEST_EXAMPLE, example);
                    json.objects("steps", example.steps(), one -> json.columns(step, one));
                });
            }
        });
    }
}
