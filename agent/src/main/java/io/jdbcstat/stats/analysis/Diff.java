package io.jdbcstat.stats.analysis;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import io.jdbcstat.stats.Finding;
import io.jdbcstat.stats.StatementKey;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * How the statements and endpoints of two periods differ.
 *
 * @param time of all statements together, in milliseconds for each second observed
 * @param statements by added time, the worst first
 * @param newFindings those whose statement had no finding of that kind in that endpoint before
 * @param endpoints those that changed first
 */
public record Diff(
        Period before,
        Period after,
        Change time,
        List<StatementDiff> statements,
        List<Finding> newFindings,
        List<EndpointDiff> endpoints) {

    /** Compares two periods, or throws {@link IncomparableException}. */
    public static Diff of(Period before, Period after) {
        IncomparableException.requireSameIds(
                before.snapshot().info(), after.snapshot().info());
        Map<StatementKey, PeriodRow> unpaired = new LinkedHashMap<>();
        before.rows().forEach(row -> unpaired.put(row.key(), row));
        List<StatementDiff> diffs = new ArrayList<>();
        List<PeriodRow> added = new ArrayList<>();
        for (PeriodRow row : after.rows()) {
            PeriodRow old = unpaired.remove(row.key());
            if (old == null) {
                added.add(row);
            } else {
                diffs.add(StatementDiff.of(before, old, after, row));
            }
        }
        // Two deployments or test runs seldom share a database address, so the text alone pairs what it can.
        Map<StatementKey, List<PeriodRow>> oldByText =
                unpaired.values().stream().collect(groupingBy(Diff::text));
        Map<StatementKey, List<PeriodRow>> addedByText = added.stream().collect(groupingBy(Diff::text));
        for (PeriodRow row : added) {
            List<PeriodRow> olds = oldByText.getOrDefault(text(row), List.of());
            boolean unique = olds.size() == 1
                    && addedByText.getOrDefault(text(row), List.of()).size() == 1;
            diffs.add(StatementDiff.of(
                    before, unique ? unpaired.remove(olds.get(0).key()) : null, after, row));
        }
        unpaired.values().forEach(old -> diffs.add(StatementDiff.of(before, old, after, null)));
        return new Diff(
                before,
                after,
                Noise.timeRate(before, before.topLevelRows(), after, after.topLevelRows())
                        .carriedBy(addedBeyondChance(diffs)),
                Heaviest.of(diffs, diff -> diff.time().added(), diffs.size()),
                newFindings(before, after),
                EndpointDiff.of(before, after));
    }

    private static double addedBeyondChance(List<StatementDiff> diffs) {
        return diffs.stream()
                .filter(diff ->
                        diff.statement().key().toplevel() && !diff.time().noise())
                .mapToDouble(diff -> diff.time().added())
                .sum();
    }

    private static StatementKey text(PeriodRow row) {
        return new StatementKey(row.key().queryId(), "", null, row.key().toplevel());
    }

    private static List<Finding> newFindings(Period before, Period after) {
        // An older file names no endpoints.
        boolean byEndpoint = !before.snapshot().endpoints().isEmpty()
                && !after.snapshot().endpoints().isEmpty();
        Set<String> known = before.snapshot().findings().stream()
                .map(finding -> subject(finding, byEndpoint))
                .collect(toSet());
        return after.snapshot().findings().stream()
                .filter(finding -> !known.contains(subject(finding, byEndpoint)))
                .toList();
    }

    /** Not the call site, whose line number moves with every edit. */
    private static String subject(Finding finding, boolean byEndpoint) {
        return finding.kind() + finding.key().hexId() + (byEndpoint ? finding.endpoint() : "");
    }
}
