package io.jdbcstat.cli;

import io.jdbcstat.cli.server.Server;
import io.jdbcstat.cli.server.ServerFields;
import io.jdbcstat.cli.server.ServerRemarks;
import io.jdbcstat.cli.server.ServerView;
import io.jdbcstat.show.text.DataColumns;
import io.jdbcstat.show.text.EndpointSort;
import io.jdbcstat.show.text.Page;
import io.jdbcstat.show.text.Selection;
import io.jdbcstat.show.text.StatementText;
import io.jdbcstat.show.text.TextDump;
import io.jdbcstat.show.text.Workload;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.analysis.Period;
import io.jdbcstat.stats.analysis.PeriodRow;
import io.jdbcstat.stats.format.CsvDump;
import io.jdbcstat.stats.format.SnapshotJson;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "dump",
        description = "Print the costliest statements, endpoints and findings, or save a snapshot.",
        footer = {
            "  jdbcstat dump 4242 --last 5m --sort p99 --limit 10",
            "  jdbcstat dump /var/lib/jdbcstat --from 02:50 --to 03:20",
            "  jdbcstat dump 4242 --filter orders --detail",
            "  jdbcstat dump 4242 --endpoint 'GET /orders/{id}'",
            "  jdbcstat dump 4242 --format json > before.json"
        })
final class DumpCommand extends ListCommand {
    /** Even in a pipe, an overview has no room for the column lists of an ORM. */
    private static final int MAX_OVERVIEW_WIDTH = 200;

    @Option(names = "--all", description = "Every row and every section. JSON and CSV always have them.")
    private boolean all;

    @Mixin
    private SortOption order = new SortOption();

    @Mixin
    private ServerOption serverOption = new ServerOption();

    @Override
    public Integer call() throws IOException {
        Selection selection = selection().withSort(order.sort());
        Period period;
        ServerView server;
        // The server first: a password may take a while to type, and both sides should show the same moment.
        try (Server connected = serverOption.open()) {
            period = read(selection);
            server = ServerOption.read(
                    connected, period.snapshot(), err(), Server.Part.ACTIVITY, Server.Part.STATEMENTS);
        }
        Workload workload = workload(period, new ServerRemarks(server));
        if (format == Format.TEXT) {
            printText(workload, selection);
            return SUCCESS;
        }
        List<PeriodRow> rows = selection.statements(workload);
        if (!view.period.given()) {
            printSnapshot(
                    selection.narrowed(
                            period.snapshot(),
                            rows.stream().map(PeriodRow::statement).toList()),
                    server);
        } else {
            printPeriod(workload, rows, selection, server);
        }
        return SUCCESS;
    }

    private void printText(Workload workload, Selection selection) {
        List<PeriodRow> detailed = detail ? selection.statements(workload) : List.of();
        if (!detailed.isEmpty()) {
            Page page = page(width());
            TextDump.gaps(page, workload.snapshot());
            page.each(detailed, new StatementText(page, workload)::add);
        } else if (all) {
            new TextDump(page(width()), workload, selection).everything();
        } else {
            int limit = view.limitOr(selection.narrows() ? Selection.NO_LIMIT : TextDump.FEW_STATEMENTS);
            new TextDump(page(Math.min(width(), MAX_OVERVIEW_WIDTH)), workload, selection.withLimit(limit)).overview();
        }
    }

    private void printSnapshot(Snapshot snapshot, ServerView server) throws IOException {
        ServerFields fields = new ServerFields(server, snapshot);
        if (format == Format.JSON) {
            SnapshotJson.write(snapshot, fields, out());
        } else {
            CsvDump.write(
                    fields.withStatementColumns(CsvDump.COLUMNS, server.statements()::compare),
                    snapshot.statements(),
                    out());
        }
    }

    private void printPeriod(Workload workload, List<PeriodRow> rows, Selection selection, ServerView server)
            throws IOException {
        ServerFields fields = new ServerFields(server, workload.snapshot());
        if (format == Format.JSON) {
            printJson(json -> {
                Periods.write(json, workload.period());
                json.objects("statements", rows, row -> {
                    json.columns(DataColumns.PERIOD_ROW, row);
                    fields.statement(json, row);
                });
                json.objects(
                        "endpoints",
                        selection.endpoints(workload, EndpointSort.TOTAL),
                        row -> json.columns(DataColumns.PERIOD_ENDPOINT, row));
                fields.snapshot(json);
            });
        } else {
            CsvDump.write(
                    fields.withStatementColumns(DataColumns.PERIOD_ROW, server.statements()::compare), rows, out());
        }
    }
}
