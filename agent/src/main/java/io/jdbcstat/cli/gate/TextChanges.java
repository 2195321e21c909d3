package io.jdbcstat.cli.gate;

import io.jdbcstat.sql.display.Rewording;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Pairs the statements that a scope no longer sends with those that it newly sends. Two can be a pair if they have one
 * dialect, verb and first table; the most alike go first.
 */
final class TextChanges {
    /** Below this, a statement is another one on the same table. */
    private static final double LEAST_LIKENESS = 0.4;

    private final Map<Scope, List<TextChange>> byScope = new HashMap<>();

    // Thousands of tests send the same few statements.
    private final Map<Statement, String> subjects = new HashMap<>();
    private final Map<TextChange, Double> likenesses = new HashMap<>();

    TextChanges(Counts baseline, Counts run) {
        for (Scope scope : baseline.scopes()) {
            if (run.has(scope)) {
                byScope.put(scope, pair(onlyIn(baseline, run, scope), onlyIn(run, baseline, scope)));
            }
        }
    }

    List<TextChange> in(Scope scope) {
        return byScope.getOrDefault(scope, List.of());
    }

    List<TextChange> all() {
        return byScope.values().stream().flatMap(Collection::stream).toList();
    }

    private static List<Statement> onlyIn(Counts one, Counts other, Scope scope) {
        return one.statements(scope).stream()
                .filter(statement -> one.use(scope, statement).count() > 0
                        && other.use(scope, statement).count() == 0)
                .toList();
    }

    private List<TextChange> pair(List<Statement> gone, List<Statement> added) {
        List<TextChange> candidates = new ArrayList<>();
        for (Statement before : gone) {
            for (Statement now : added) {
                if (subject(before).equals(subject(now))) {
                    candidates.add(new TextChange(before, now));
                }
            }
        }
        candidates.sort(Comparator.comparingDouble(change -> -likeness(change)));
        Set<Statement> taken = new HashSet<>();
        List<TextChange> pairs = new ArrayList<>();
        for (TextChange change : candidates) {
            boolean free = !taken.contains(change.before()) && !taken.contains(change.now());
            if (free && likeness(change) >= LEAST_LIKENESS) {
                taken.addAll(List.of(change.before(), change.now()));
                pairs.add(change);
            }
        }
        return pairs;
    }

    private double likeness(TextChange change) {
        return likenesses.computeIfAbsent(
                change,
                pair -> Rewording.likeness(pair.before().text(), pair.now().text()));
    }

    private String subject(Statement statement) {
        return subjects.computeIfAbsent(statement, one -> one.key().dialect() + " " + Rewording.subjectOf(one.text()));
    }
}
