package io.jdbcstat.show.text;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.jdbcstat.common.text.PlainText;
import io.jdbcstat.sql.display.ShortSql;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.analysis.Change;
import io.jdbcstat.stats.analysis.Diff;
import io.jdbcstat.stats.analysis.EndpointChange;
import io.jdbcstat.stats.analysis.EndpointDiff;
import io.jdbcstat.stats.analysis.PeriodEndpoint;
import io.jdbcstat.stats.analysis.StatementGrowth;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** The endpoints of a diff, which tell more traffic from chattier code. */
public final class EndpointDiffText {
    private static final int FEW_ENDPOINTS = 10;
    private static final int FEW_STATEMENTS = 3;

    private EndpointDiffText() {}

    /** The chosen endpoints: the worst change first, and the noise last. */
    public static List<EndpointDiff> endpoints(Diff diff, Selection selection) {
        Set<String> names = Stream.of(diff.before(), diff.after())
                .flatMap(period -> selection.endpoints(Workload.of(period), EndpointSort.TOTAL).stream())
                .map(PeriodEndpoint::name)
                .collect(toSet());
        return diff.endpoints().stream()
                .filter(row -> names.contains(row.name()))
                .limit(selection.limit())
                .toList();
    }

    static void add(Page page, Diff diff, ClassNames classes, Selection selection) {
        List<EndpointDiff> changed = endpoints(diff, selection.withLimit(Selection.NO_LIMIT)).stream()
                .filter(row -> !row.changes().isEmpty() && !row.name().equals(EndpointStats.NONE))
                .toList();
        List<EndpointDiff> rows = changed.stream()
                .limit(selection.limit() == Selection.NO_LIMIT ? FEW_ENDPOINTS : selection.limit())
                .toList();
        if (rows.isEmpty()) {
            return;
        }
        page.section(Phrases.titled("Endpoints that changed", rows.size(), changed.size()));
        TextTable<EndpointDiff> table = new TextTable<EndpointDiff>()
                .right("req/s", row -> figure(row, row.requests(), Units::number))
                .right("sql/req", row -> perRequest(row, row.statementsPerRequest(), Units::number))
                .right("mean", row -> perRequest(row, row.meanTime(), Units::duration));
        // A request that fails early looks lean and fast.
        if (rows.stream().anyMatch(row -> errors(row) > 0)) {
            table.right("err", row -> Long.toString(errors(row)));
        }
        table.left("change", EndpointDiffText::verdict)
                .subject("endpoint", EndpointDiff::name, EndpointTable.shortener(classes::endpoint))
                .lines(rows, page.width(), row -> causes(row, page.width()))
                .forEach(page::say);
        if (rows.stream()
                .anyMatch(row -> row.statementsWorkedOut() && !row.statements().isEmpty())) {
            page.say("~ a request: worked out from the statement's calls in all endpoints");
        }
    }

    /** The worst change, and another in the SQL or the traffic. A change in speed mostly follows from those. */
    private static String verdict(EndpointDiff row) {
        List<EndpointChange> changes = row.changes().stream().sorted().toList();
        Stream<EndpointChange> others = changes.stream()
                .skip(1)
                .filter(change -> change != EndpointChange.SLOWER && change != EndpointChange.FASTER);
        return Stream.concat(changes.stream().limit(1), others)
                .limit(2)
                .map(EndpointChange::label)
                .collect(joining(", "));
    }

    private static long errors(EndpointDiff row) {
        return row.after() == null ? 0 : row.after().errors();
    }

    private static String perRequest(EndpointDiff row, Change change, DoubleFunction<String> unit) {
        return row.after() != null && row.after().requests() == 0 ? "-" : figure(row, change, unit);
    }

    private static String figure(EndpointDiff row, Change change, DoubleFunction<String> unit) {
        if (row.after() == null) {
            return "-";
        }
        return Phrases.mark(row.exact())
                + (row.before() == null ? unit.apply(change.after()) : DiffText.figure(change, unit));
    }

    private static List<String> causes(EndpointDiff row, int width) {
        if (row.lacksCause()) {
            return List.of(StatementTable.UNDER + "which statements it sent was not kept for both periods");
        }
        boolean exact = row.exact() && !row.statementsWorkedOut();
        List<StatementGrowth> main = row.statements().stream()
                .sorted(Comparator.comparingDouble(growth -> -Math.abs(growth.added())))
                .limit(FEW_STATEMENTS)
                .toList();
        Function<StatementGrowth, String> label =
                growth -> StatementTable.UNDER + Phrases.rate(growth.callsPerRequestBefore(), exact) + " -> "
                        + Phrases.rate(growth.callsPerRequestAfter(), exact) + " a request: ";
        int room =
                width - main.stream().map(label).mapToInt(String::length).max().orElse(0);
        Map<String, String> queries = ShortSql.ofAll(
                main.stream().map(growth -> PlainText.line(growth.query())).toList(), Math.max(1, room));
        return main.stream()
                .map(growth -> label.apply(growth) + queries.get(PlainText.line(growth.query())))
                .toList();
    }
}
