package io.jdbcstat.sql.display;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A form of a normalised text that is the same in any order of its columns, assignments and conditions. Builders that
 * take those from a hash map send another order in each run. The form is for comparing, and is no SQL.
 */
public final class AnyOrder {
    private static final Set<String> OPERATORS = Set.of("and", "or");

    private final Tokens tokens;

    private AnyOrder(String text) {
        tokens = new Tokens(text);
    }

    public static String of(String text) {
        AnyOrder form = new AnyOrder(text);
        return form.statement(0, form.tokens.size());
    }

    private String statement(int from, int to) {
        StringBuilder form = new StringBuilder();
        for (Clause clause : Clause.split(tokens, from, to)) {
            int end = tokens.is(clause.end() - 1, ";") ? Math.max(clause.body(), clause.end() - 1) : clause.end();
            form.append(inOrder(clause.start(), clause.body(), false)).append(body(clause, end));
        }
        return form.toString();
    }

    private String body(Clause clause, int end) {
        int body = clause.body();
        return switch (clause.kind()) {
            case SELECT, ASSIGNMENTS, CONDITIONS -> sorted(body, end);
            case JOIN -> sortedAfter("on", body, end);
            case TABLES -> inOrder(body, end, !tokens.is(clause.start(), "from"));
            case VALUES -> tokens.is(clause.start(), "returning") ? sorted(body, end) : inOrder(body, end, true);
            case VARIANT -> tokens.is(body, "duplicate") ? sortedAfter("update", body, end) : inOrder(body, end, true);
            default -> inOrder(body, end, false);
        };
    }

    private String sortedAfter(String word, int from, int to) {
        int list = from;
        while (list < to && !tokens.is(list, word)) {
            list = tokens.after(list);
        }
        list = Math.min(list + 1, to);
        return inOrder(from, list, false) + sorted(list, to);
    }

    /** AND binds more tightly than OR, so a term never moves out of its run of ANDs. */
    private String sorted(int from, int to) {
        List<Integer> bounds = Clause.itemBounds(tokens, from, to);
        List<List<String>> runs = new ArrayList<>();
        for (int item = 0; item + 1 < bounds.size(); item++) {
            int start = bounds.get(item);
            if (item == 0 || !tokens.is(start, "and")) {
                runs.add(new ArrayList<>());
            }
            runs.get(runs.size() - 1).add(inOrder(item == 0 ? start : start + 1, bounds.get(item + 1), false));
        }
        return runs.stream()
                .map(run -> run.stream().sorted().collect(Collectors.joining("and ")))
                .sorted()
                .collect(Collectors.joining(", "));
    }

    /** {@code holdsColumns}: its brackets are lists of columns or their values, and not a function's arguments. */
    private String inOrder(int from, int to, boolean holdsColumns) {
        StringBuilder form = new StringBuilder();
        for (int i = from; i < to; i = tokens.after(i)) {
            form.append(tokens.opensBracket(i) ? "(" + contents(i, holdsColumns) + ")" : tokens.get(i))
                    .append(' ');
        }
        return form.toString();
    }

    private String contents(int open, boolean holdsColumns) {
        int end = tokens.contentsEnd(open);
        if (Clause.opensQuery(tokens, open)) {
            return statement(open + 1, end);
        }
        List<Integer> bounds = Clause.itemBounds(tokens, open + 1, end);
        boolean conditions = bounds.subList(1, bounds.size() - 1).stream().allMatch(at -> tokens.is(at, OPERATORS));
        return holdsColumns || conditions ? sorted(open + 1, end) : inOrder(open + 1, end, false);
    }
}
