package io.jdbcstat.cli.gate;

import io.jdbcstat.show.text.Phrases;
import io.jdbcstat.sql.display.ShortSql;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How often each scope sends each statement: what a baseline holds, and what a run is reduced to. */
public final class Counts {
    private static final int SHORT_TEXT_CHARS = 100;

    private final SortedMap<Scope, Map<Statement.Key, Use>> scopes = new TreeMap<>();
    private final Map<Statement.Key, Statement> statements = new HashMap<>();

    /** Version 1 counted fixtures. It saw no other thread, fewer engines of tests, and fewer loops. */
    boolean ofVersion1;

    Counts() {}

    Counts withoutFixtures() {
        Counts left = new Counts();
        scopes.forEach((scope, uses) -> {
            left.add(scope);
            uses.forEach((key, use) -> {
                if (use.count() > use.inFixtures()) {
                    left.add(scope, Objects.requireNonNull(statements.get(key)), use.withoutFixtures(), Use::plus);
                }
            });
        });
        return left;
    }

    /** A scope without SQL is known too, so that its first statement fails. */
    void add(Scope scope) {
        scopes.putIfAbsent(scope, new HashMap<>());
    }

    void add(Scope scope, Statement statement, Use use, BinaryOperator<Use> join) {
        statements.merge(statement.key(), statement, Statement::orEarlier);
        scopes.computeIfAbsent(scope, unused -> new HashMap<>()).merge(statement.key(), use, join);
    }

    SortedSet<Scope> scopes() {
        return new TreeSet<>(scopes.keySet());
    }

    boolean has(Scope scope) {
        return scopes.containsKey(scope);
    }

    boolean isEmpty() {
        return scopes.isEmpty();
    }

    Use use(Scope scope, Statement statement) {
        return scopes.getOrDefault(scope, Map.of()).getOrDefault(statement.key(), Use.NONE);
    }

    long total(Scope scope) {
        return total(scope, Use::count);
    }

    long total(Scope scope, ToLongFunction<Use> figure) {
        return scopes.getOrDefault(scope, Map.of()).values().stream()
                .mapToLong(figure)
                .sum();
    }

    List<Statement> statements() {
        return statements.values().stream().sorted(Statement.ORDER).toList();
    }

    List<Statement> statements(Scope scope) {
        return scopes.getOrDefault(scope, Map.of()).keySet().stream()
                .map(key -> Objects.requireNonNull(statements.get(key)))
                .sorted(Statement.ORDER)
                .toList();
    }

    /** As in "12 tests and 1 endpoint, with 30 distinct statements". */
    public String summary() {
        return describe(scopes.keySet()) + ", with " + Phrases.plural(statements.size(), "distinct statement");
    }

    /** As in "12 tests and 1 endpoint". */
    static String describe(Collection<Scope> scopes) {
        if (scopes.contains(Scope.RUN)) {
            return "the whole run";
        }
        Map<Scope.Kind, Long> sizes =
                scopes.stream().collect(Collectors.groupingBy(Scope::kind, Collectors.counting()));
        return Stream.of(Scope.Kind.TEST, Scope.Kind.ENDPOINT)
                .filter(sizes::containsKey)
                .map(kind -> Phrases.plural(sizes.getOrDefault(kind, 0L), kind.word()))
                .collect(Collectors.joining(" and "));
    }

    /** By whole text. Give it one scope's statements, so that a change elsewhere leaves that scope's lines alone. */
    static Map<String, String> shortTexts(Collection<Statement> statements) {
        return ShortSql.ofAll(statements.stream().map(Statement::text).toList(), SHORT_TEXT_CHARS);
    }
}
