package io.jdbcstat.show.report;

import static java.util.stream.Collectors.toSet;

import io.jdbcstat.stats.CallSite;
import io.jdbcstat.stats.EndpointStatement;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.Totals;
import io.jdbcstat.stats.Window;
import io.jdbcstat.stats.WindowEndpoint;
import io.jdbcstat.stats.WindowRow;
import io.jdbcstat.stats.Work;
import io.jdbcstat.stats.analysis.Gains;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * Makes a snapshot smaller, for a page that would be too large. Every total stays true.
 *
 * @param detailed so many of the costliest statements and endpoints keep their stacks and examples
 * @param listed so many rows are named in each minute and in each of the other endpoints
 * @param named so many statements keep a row; the rest go into {@code <other>}
 */
record Abridgement(int detailed, int listed, int named) {
    static final List<Abridgement> MILDEST_FIRST = List.of(
            new Abridgement(100, 20, Integer.MAX_VALUE),
            new Abridgement(20, 8, Integer.MAX_VALUE),
            new Abridgement(20, 8, 1000),
            new Abridgement(5, 3, 100));

    boolean isHarshest() {
        return equals(MILDEST_FIRST.get(MILDEST_FIRST.size() - 1));
    }

    String words(Snapshot whole) {
        int statements = whole.statements().size();
        return "To stay under 10 MB, this report is abridged. Only the " + detailed
                + " costliest statements and endpoints have their stacks and examples, and each minute and each other"
                + " endpoint names its " + listed + " heaviest rows."
                + (statements > named
                        ? String.format(
                                Locale.ROOT, " Of %,d statements, the %,d costliest are listed.", statements, named)
                        : "")
                + " The rest is in <other>, so the totals are whole.";
    }

    Snapshot of(Snapshot whole) {
        Map<StatementKey, Double> rowTimes = new HashMap<>();
        Map<String, Double> endpointTimes = new HashMap<>();
        // The minutes can be of an earlier run, whose costliest rows are light in this one.
        for (Window window : whole.windows()) {
            window.statements()
                    .forEach(gain -> rowTimes.merge(gain.key(), Work.allSpentIn(gain.totals()), Double::sum));
            window.endpoints()
                    .forEach(gain -> endpointTimes.merge(gain.name(), Work.allSpentIn(gain.totals()), Double::sum));
        }
        whole.statements().forEach(row -> rowTimes.merge(row.key(), Work.allSpentIn(row.totals()), Math::max));
        whole.endpoints().forEach(row -> endpointTimes.merge(row.name(), Work.allSpentIn(row.totals()), Math::max));
        Set<StatementKey> kept = heaviest(rowTimes, named);
        Set<StatementKey> detailedRows = heaviest(rowTimes, detailed);
        Set<String> detailedEndpoints = heaviest(endpointTimes, detailed);
        List<Window> windows =
                whole.windows().stream().map(window -> abridged(window, kept)).toList();
        return whole.withStatements(statements(whole, kept, detailedRows))
                .withEndpoints(endpoints(whole, kept, detailedEndpoints))
                .withWindows(windows);
    }

    private static List<StatementStats> statements(
            Snapshot whole, Set<StatementKey> kept, Set<StatementKey> detailedRows) {
        List<StatementStats> rows = new ArrayList<>();
        WindowRow rest = new WindowRow(StatementKey.OTHER, Totals.NONE, null);
        boolean exact = true;
        for (StatementStats row : whole.statements()) {
            if (kept.contains(row.key()) && !row.key().equals(StatementKey.OTHER)) {
                rows.add(detailedRows.contains(row.key()) ? row : withoutStacks(row));
            } else if (row.key().toplevel()) {
                rest = rest.plus(new WindowRow(row.key(), row.totals(), row.execHistogram()));
                exact &= row.exact();
            }
        }
        // Also when it is empty: the minutes and the endpoints refer to it.
        rows.add(Gains.statement(
                rest, StatementKey.OTHER_QUERY, exact, Map.of(), whole.info().span()));
        return rows;
    }

    private static StatementStats withoutStacks(StatementStats row) {
        return row.withCallers(
                row.callSites().stream()
                        .map(site -> new CallSite(
                                site.frame(),
                                site.calls(),
                                site.totalExecTime(),
                                site.idleInTransactionTime(),
                                List.of(),
                                site.samples()))
                        .toList(),
                List.of());
    }

    private List<EndpointStats> endpoints(Snapshot whole, Set<StatementKey> kept, Set<String> detailedEndpoints) {
        List<EndpointStats> endpoints = new ArrayList<>();
        for (EndpointStats endpoint : whole.endpoints()) {
            boolean isDetailed = detailedEndpoints.contains(endpoint.name());
            Set<StatementKey> main = heaviest(
                    endpoint.byStatement().stream().filter(sent -> kept.contains(sent.key())),
                    EndpointStatement::key,
                    EndpointStatement::totalExecTime,
                    isDetailed ? Integer.MAX_VALUE : listed);
            Map<StatementKey, EndpointStatement> byKey = new LinkedHashMap<>();
            endpoint.byStatement().stream()
                    .filter(sent -> sent.key().toplevel() || main.contains(sent.key()))
                    .map(sent -> main.contains(sent.key()) ? sent : sent.asOther())
                    .forEach(sent -> byKey.merge(sent.key(), sent, EndpointStatement::plus));
            endpoints.add(
                    endpoint.withDetails(List.copyOf(byKey.values()), isDetailed ? endpoint.examples() : List.of()));
        }
        if (endpoints.size() > listed
                && endpoints.stream().noneMatch(endpoint -> endpoint.name().equals(EndpointStats.OTHER))) {
            endpoints.add(Gains.emptyEndpoint(
                    EndpointStats.OTHER, EndpointStats.OTHER_KIND, whole.info().span()));
        }
        return endpoints;
    }

    private Window abridged(Window window, Set<StatementKey> kept) {
        Set<StatementKey> rows = heaviest(
                window.statements().stream().filter(gain -> kept.contains(gain.key())),
                WindowRow::key,
                gain -> Work.allSpentIn(gain.totals()),
                listed);
        Set<String> endpoints = heaviest(
                window.endpoints().stream(), WindowEndpoint::name, gain -> Work.allSpentIn(gain.totals()), listed);
        return window.naming(rows::contains, endpoints::contains);
    }

    private static <K> Set<K> heaviest(Map<K, Double> times, int most) {
        return heaviest(times.entrySet().stream(), Map.Entry::getKey, Map.Entry::getValue, most);
    }

    private static <T, K> Set<K> heaviest(Stream<T> items, Function<T, K> key, ToDoubleFunction<T> time, int most) {
        return items.sorted(Comparator.comparingDouble(time).reversed())
                .limit(most)
                .map(key)
                .collect(toSet());
    }
}
