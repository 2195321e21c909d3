package io.jdbcstat.cli.gate;

import io.jdbcstat.cli.gate.Outcome.Status;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.stream.Collectors;

/** The rules of the gate. */
final class Comparison {
    private static final String NOW_SEEN = ", which version 1 did not see";

    private record KnownFinding(String kind, Statement.Key statement) {}

    private final Counts baseline;
    private final Counts run;
    private final Tolerance tolerance;
    private final TextChanges textChanges;
    private final Set<KnownFinding> knownAnywhere = new HashSet<>();

    Comparison(Counts baseline, Counts run, Tolerance tolerance) {
        this.baseline = baseline;
        this.run = run;
        this.tolerance = tolerance;
        this.textChanges = new TextChanges(baseline, run);
        for (Scope scope : baseline.scopes()) {
            for (Statement statement : baseline.statements(scope)) {
                for (String kind : baseline.use(scope, statement).findings()) {
                    knownAnywhere.add(new KnownFinding(kind, statement.key()));
                }
            }
        }
        for (TextChange change : textChanges.all()) {
            for (String kind : Use.COMPARED_FINDINGS) {
                if (knownAnywhere.contains(
                        new KnownFinding(kind, change.before().key()))) {
                    knownAnywhere.add(new KnownFinding(kind, change.now().key()));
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
        List<TextChange> changes = textChanges.in(scope);
        List<Difference> differences = run.has(scope) ? differences(scope, changes) : List.of();
        Status status = status(scope, differences, changes);
        return new Outcome(scope, status, baseline.total(scope), run.total(scope), differences, changes);
    }

    private Status status(Scope scope, List<Difference> differences, List<TextChange> changes) {
        if (differences.stream().anyMatch(Difference::fails)) {
            return Status.FAILED;
        }
        if (!changes.isEmpty()) {
            return Status.REWORDED;
        }
        if (!baseline.has(scope)) {
            return Status.NEW;
        }
        if (!run.has(scope)) {
            return Status.NOT_RUN;
        }
        return differences.isEmpty() ? Status.SAME : Status.CHANGED;
    }

    private List<Difference> differences(Scope scope, List<TextChange> changes) {
        Map<Statement.Key, Statement> statements = new LinkedHashMap<>();
        run.statements(scope).forEach(statement -> statements.put(statement.key(), statement));
        baseline.statements(scope).forEach(statement -> statements.putIfAbsent(statement.key(), statement));
        Map<Statement.Key, Statement> earlierTexts = new HashMap<>();
        for (TextChange change : changes) {
            statements.remove(change.before().key());
            earlierTexts.put(change.now().key(), change.before());
        }
        List<Difference> differences = new ArrayList<>();
        Map<Statement.Key, String> names = Map.of();
        for (Statement statement : statements.values()) {
            Use before = baseline.use(scope, earlierTexts.getOrDefault(statement.key(), statement));
            Use now = run.use(scope, statement);
            if (now.count() != before.count() || !now.findings().equals(before.findings())) {
                names = names.isEmpty() ? names(statements.values()) : names;
                compare(scope, statement, before, now, names.getOrDefault(statement.key(), ""), differences);
            }
        }
        differences.sort(Comparator.comparing(difference -> !difference.fails()));
        return differences;
    }

    /** Short texts that tell these statements apart. */
    private static Map<Statement.Key, String> names(Collection<Statement> statements) {
        Map<String, String> shortTexts = Counts.shortTexts(statements);
        boolean severalDialects =
                statements.stream().map(one -> one.key().dialect()).distinct().count() > 1;
        return statements.stream()
                .collect(Collectors.toMap(
                        Statement::key,
                        one -> shortTexts.get(one.text()) + (severalDialects ? " [" + one.product() + "]" : "")));
    }

    private void compare(
            Scope scope, Statement statement, Use before, Use now, String text, List<Difference> differences) {
        if (baseline.has(scope) && now.count() != before.count()) {
            differences.add(ofCount(before, now, text));
        }
        for (String kind : now.findings()) {
            if (isKnown(kind, scope, statement, before, now)) {
                continue;
            }
            differences.add(
                    baseline.has(scope) && wasUnseen(before, now)
                            ? new Difference(false, kind + NOW_SEEN + counts(before, now), text, now.callSite())
                            : new Difference(true, "new finding " + kind + counts(before, now), text, now.callSite()));
        }
        for (String kind : before.findings()) {
            boolean moved = now.count() == before.count() && hasFinding(run, scope);
            if (now.count() > 0 && !now.findings().contains(kind) && !moved) {
                differences.add(new Difference(false, "no longer " + kind + counts(before, now), text, null));
            }
        }
    }

    private boolean isKnown(String kind, Scope scope, Statement statement, Use before, Use now) {
        if (!baseline.has(scope)) {
            // A test that is new or renamed does not answer for a fault that the baseline already accepts.
            return knownAnywhere.contains(new KnownFinding(kind, statement.key()));
        }
        // A loop is reported under one of its statements, and a cure of that one moves it to the next.
        return before.findings().contains(kind) || (now.count() <= before.count() && hasFinding(baseline, scope));
    }

    private static boolean hasFinding(Counts counts, Scope scope) {
        return counts.total(scope, use -> use.findings().size()) > 0;
    }

    /** Whether all that is more can be what the baseline's version did not see. */
    private boolean wasUnseen(Use before, Use now) {
        return baseline.ofVersion1 && now.count() - now.onOtherThreads() <= before.count();
    }

    private Difference ofCount(Use before, Use now, String text) {
        String counts = counts(before, now);
        if (now.count() < before.count()) {
            return new Difference(false, (now.count() == 0 ? "gone" : "fewer") + counts, text, null);
        }
        if (wasUnseen(before, now)) {
            return new Difference(false, "more, on other threads" + NOW_SEEN + counts, text, now.callSite());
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
