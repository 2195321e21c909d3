package io.jdbcstat.cli.gate;

import io.jdbcstat.cli.gate.Outcome.Status;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;

/** The rules of the gate. */
final class Comparison {
    private record KnownFinding(String kind, Statement.Key statement) {}

    private final Counts baseline;
    private final Counts run;
    private final Tolerance tolerance;
    private final Set<KnownFinding> knownAnywhere = new HashSet<>();

    Comparison(Counts baseline, Counts run, Tolerance tolerance) {
        this.baseline = baseline;
        this.run = run;
        this.tolerance = tolerance;
        for (Scope scope : baseline.scopes()) {
            for (Statement statement : baseline.statements(scope)) {
                for (String kind : baseline.use(scope, statement).findings()) {
                    knownAnywhere.add(new KnownFinding(kind, statement.key()));
                }
            }
        }
    }

    List<Outcome> outcomes() {
        SortedSet<Scope> scopes = baseline.scopes();
        scopes.addAll(run.scopes());
        return scopes.stream().map(this::outcome).toList();
    }

    private Outcome outcome(Scope scope) {
        List<Difference> differences = run.has(scope) ? differences(scope) : List.of();
        return new Outcome(scope, status(scope, differences), baseline.total(scope), run.total(scope), differences);
    }

    private Status status(Scope scope, List<Difference> differences) {
        if (differences.stream().anyMatch(Difference::fails)) {
            return Status.FAILED;
        }
        if (!baseline.has(scope)) {
            return Status.NEW;
        }
        if (!run.has(scope)) {
            return Status.NOT_RUN;
        }
        return differences.isEmpty() ? Status.SAME : Status.CHANGED;
    }

    private List<Difference> differences(Scope scope) {
        Map<Statement.Key, Statement> statements = new LinkedHashMap<>();
        run.statements(scope).forEach(statement -> statements.put(statement.key(), statement));
        baseline.statements(scope).forEach(statement -> statements.putIfAbsent(statement.key(), statement));
        Map<String, String> shortTexts = Counts.shortTexts(statements.values());
        boolean severalDialects = statements.keySet().stream()
                        .map(Statement.Key::dialect)
                        .distinct()
                        .count()
                > 1;
        List<Difference> differences = new ArrayList<>();
        for (Statement statement : statements.values()) {
            String text = shortTexts.getOrDefault(statement.text(), "")
                    + (severalDialects ? " [" + statement.product() + "]" : "");
            Use before = baseline.use(scope, statement);
            Use now = run.use(scope, statement);
            if (baseline.has(scope) && now.count() != before.count()) {
                differences.add(ofCount(before, now, text));
            }
            for (String kind : now.findings()) {
                // A test that is new or renamed does not answer for a fault that the baseline already accepts.
                boolean known = baseline.has(scope)
                        ? before.findings().contains(kind)
                        : knownAnywhere.contains(new KnownFinding(kind, statement.key()));
                if (!known) {
                    differences.add(
                            new Difference(true, "new finding " + kind + counts(before, now), text, now.callSite()));
                }
            }
            for (String kind : before.findings()) {
                if (now.count() > 0 && !now.findings().contains(kind)) {
                    differences.add(new Difference(false, "no longer " + kind + counts(before, now), text, null));
                }
            }
        }
        differences.sort(Comparator.comparing(difference -> !difference.fails()));
        return differences;
    }

    private Difference ofCount(Use before, Use now, String text) {
        String counts = counts(before, now);
        if (now.count() < before.count()) {
            return new Difference(false, (now.count() == 0 ? "gone" : "fewer") + counts, text, null);
        }
        if (tolerance.allows(before.count(), now.count())) {
            return new Difference(false, "more, within the tolerance" + counts, text, now.callSite());
        }
        return new Difference(true, (before.count() == 0 ? "new statement" : "more") + counts, text, now.callSite());
    }

    private static String counts(Use before, Use now) {
        return ", from " + before.count() + " to " + now.count();
    }
}
