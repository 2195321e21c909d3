package io.jdbcstat.show.text;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.analysis.Change;
import io.jdbcstat.stats.analysis.Diff;
import io.jdbcstat.stats.analysis.EndpointChange;
import io.jdbcstat.stats.analysis.EndpointDiff;
import io.jdbcstat.stats.analysis.PeriodEndpoint;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.DoubleFunction;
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

    static void add(Page page, Diff diff, Selection selection) {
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
        new TextTable<EndpointDiff>()
                .right("req/s", row -> figure(row, row.requests(), Units::number))
                .right("sql/req", row -> figure(row, row.statementsPerRequest(), Units::number))
                .right("mean", row -> figure(row, row.meanTime(), Units::duration))
                .left("change", EndpointDiffText::verdict)
                .subject("endpoint", EndpointDiff::name, EndpointTable::shortNames)
                .lines(rows, page.width(), row -> causes(row, page.width()))
                .forEach(page::say);
    }

    /** The worst change, and another in the SQL or the traffic. A change in speed mostly follows from those. */
    private static String verdict(EndpointDiff row) {
        List<EndpointChange> changes = row.changes().stream().sorted().toList();
        Stream<EndpointChange> others = changes.stream()
                .skip(1)
                .filter(change -> change != EndpointChange.SLOWER && change != EndpointChange.FASTER);
        return Phrases.mark(row.exact())
                + Stream.concat(changes.stream().limit(1), others)
                        .limit(2)
                        .map(EndpointChange::label)
                        .collect(joining(", "));
    }

    private static String figure(EndpointDiff row, Change change, DoubleFunction<String> unit) {
        if (row.after() == null) {
            return "-";
        }
        return row.before() == null ? unit.apply(change.after()) : DiffText.figure(change, unit);
    }

    private static List<String> causes(EndpointDiff row, int width) {
        return row.statements().stream()
                .sorted(Comparator.comparingDouble(growth -> -Math.abs(growth.added())))
                .limit(FEW_STATEMENTS)
                .map(growth -> Phrases.sql(
                        StatementTable.UNDER + Units.number(growth.callsPerRequestBefore()) + " -> "
                                + Units.number(growth.callsPerRequestAfter()) + " a request: ",
                        growth.query(),
                        width))
                .toList();
    }
}
