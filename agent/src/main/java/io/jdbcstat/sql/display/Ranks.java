package io.jdbcstat.sql.display;

import io.jdbcstat.sql.display.Clause.Kind;
import java.util.List;
import java.util.Set;

/**
 * Says for each token how soon it is left out: the higher its rank, the sooner.
 *
 * <p>Aliases go first, then long lists of columns. Joins, conditions and subqueries have small ranks that count how far
 * they are from the start of their clause and from the outermost query, so the fifth join and the sixth condition go
 * before the first of either. The verb and the first table have rank 0.
 */
final class Ranks {
    /** Aliases, qualifiers and the conditions of joins, which leave no mark. */
    static final int NOISE = Integer.MAX_VALUE;

    private static final int LONG_LIST = NOISE - 1;
    /** A table's schema, which leaves no mark either. */
    static final int SCHEMA = NOISE - 2;

    // Distances, in which one more condition or join is STEP.
    private static final int STEP = 2;
    static final int FIRST_CONDITION = 1;
    private static final int FIRST_JOIN = 2;
    private static final int SHORT_CALL = 2;
    private static final int SHORT_LIST = 4;
    private static final int ORDER = 8;

    /** A list this short, such as {@code count(*)}, says what the statement is for. */
    private static final int SHORT_LIST_CHARS = 16;

    private static final Set<String> FILLERS = Set.of("inner", "outer");
    private static final Set<String> BEFORE_TABLE = Set.of("lateral", "only", "table");
    private static final Set<String> NO_ALIASES = Set.of("on", "using", "with", "default", "use", "force", "ignore");

    private final Tokens tokens;
    private final int[] ranks;
    private int firstTable = -1;

    private Ranks(Tokens tokens) {
        this.tokens = tokens;
        ranks = new int[tokens.size()];
    }

    static Ranks of(Tokens tokens) {
        Ranks ranks = new Ranks(tokens);
        ranks.statements(0, tokens.size(), 0);
        return ranks;
    }

    int[] byToken() {
        return ranks;
    }

    /** The name of the first of the tables that are left out last; -1 if there is none. */
    int firstTable() {
        return firstTable;
    }

    private void statements(int from, int to, int outer) {
        List<Clause> clauses = Clause.split(tokens, from, to);
        boolean hasTables = clauses.stream().anyMatch(clause -> clause.kind() == Kind.TABLES);
        int base = outer;
        int joins = 0;
        for (Clause clause : clauses) {
            if (clause.kind() == Kind.NEXT_QUERY || (clause.start() > from && tokens.is(clause.start() - 1, ";"))) {
                base = base + STEP;
                joins = 0;
            }
            int rank = base
                    + switch (clause.kind()) {
                        case JOIN -> FIRST_JOIN + STEP * joins++;
                        case CONDITIONS, VARIANT -> FIRST_CONDITION;
                        case ASSIGNMENTS -> FIRST_JOIN;
                        case ORDER, VALUES -> hasTables ? ORDER : 0;
                        default -> 0;
                    };
            raise(clause.start(), clause.end(), rank);
            clause(clause, rank, hasTables);
        }
    }

    private void clause(Clause clause, int rank, boolean hasTables) {
        int body = clause.body();
        int end = tokens.is(clause.end() - 1, ";") ? clause.end() - 1 : clause.end();
        switch (clause.kind()) {
            case WITH -> commonTables(body, end, rank);
            case TABLES, JOIN -> tables(clause, end, rank);
            case CONDITIONS, ASSIGNMENTS -> items(body, end, rank);
            case SELECT, VALUES -> {
                if (hasTables) {
                    int distance = tokens.opensBracket(body + 1) ? SHORT_CALL : SHORT_LIST;
                    list(body, end, clause.kind() == Kind.SELECT ? rank + distance : rank);
                } else {
                    items(body, end, rank);
                }
            }
            case ORDER -> list(body, end, rank);
            case VARIANT -> {
                expression(body, end, rank + ORDER);
                raise(body + 1, end, rank + ORDER);
            }
            default -> other(body, end, rank);
        }
    }

    private void commonTables(int from, int to, int rank) {
        List<Integer> bounds = Clause.itemBounds(tokens, from, to);
        for (int n = 0; n + 1 < bounds.size(); n++) {
            int name = rank + FIRST_JOIN + STEP * n;
            raise(bounds.get(n), bounds.get(n + 1), name);
            for (int i = bounds.get(n); i < bounds.get(n + 1); i = tokens.after(i)) {
                if (Clause.opensQuery(tokens, i)) {
                    statements(i + 1, tokens.contentsEnd(i), name);
                } else if (tokens.opensBracket(i)) {
                    raise(i, tokens.after(i), NOISE);
                }
            }
        }
    }

    private void tables(Clause clause, int to, int rank) {
        for (int i = clause.start(); i < clause.body(); i++) {
            raise(i, i + 1, tokens.is(i, FILLERS) ? NOISE : rank);
        }
        int end = clause.body();
        while (end < to && !tokens.is(end, "on") && !tokens.is(end, "using")) {
            end = tokens.after(end);
        }
        raise(end, to, NOISE);
        List<Integer> bounds = Clause.itemBounds(tokens, clause.body(), end);
        for (int n = 0; n + 1 < bounds.size(); n++) {
            int table = rank + STEP * n;
            raise(bounds.get(n), bounds.get(n + 1), table);
            table(bounds.get(n) + Math.min(n, 1), bounds.get(n + 1), table);
        }
    }

    private void table(int from, int to, int rank) {
        int i = from;
        for (; i < to && (tokens.isQualifier(i) || tokens.is(i, BEFORE_TABLE) || isHint(i)); i++) {
            raise(i, i + 1, tokens.isQualifier(i) ? SCHEMA : isHint(i) ? LONG_LIST : rank);
        }
        if (i >= to) {
            return;
        }
        if (tokens.opensBracket(i)) {
            bracketedTables(i, rank);
        } else if (tokens.isName(i) && (firstTable < 0 || ranks[i] < ranks[firstTable])) {
            firstTable = i;
        }
        for (i = tokens.after(i); i < to; i = tokens.after(i)) {
            if (Clause.opensQuery(tokens, i)) {
                statements(i + 1, tokens.contentsEnd(i), rank);
            } else if (tokens.opensBracket(i)) {
                raise(i, tokens.after(i), rank + SHORT_LIST);
                list(i + 1, tokens.contentsEnd(i), rank + SHORT_LIST);
            } else if (tokens.is(i, NO_ALIASES)) {
                raise(i, to, rank + ORDER);
                return;
            } else {
                raise(i, i + 1, tokens.isName(i) ? NOISE : LONG_LIST);
            }
        }
    }

    /** A subquery, or joins in brackets. */
    private void bracketedTables(int open, int rank) {
        int end = tokens.contentsEnd(open);
        List<Clause> clauses = Clause.split(tokens, open + 1, end);
        if (Clause.opensQuery(tokens, open)
                || clauses.isEmpty()
                || clauses.get(0).kind() != Kind.OTHER) {
            statements(open + 1, end, rank);
        } else {
            table(open + 1, clauses.get(0).end(), rank);
            statements(clauses.get(0).end(), end, rank);
        }
    }

    /** Items that are left out one by one, from the end. */
    private void items(int from, int to, int rank) {
        List<Integer> bounds = Clause.itemBounds(tokens, from, to);
        for (int n = 0; n + 1 < bounds.size(); n++) {
            int item = rank + STEP * n;
            raise(bounds.get(n), bounds.get(n + 1), item);
            expression(bounds.get(n), bounds.get(n + 1), item);
        }
    }

    /** Items that are left out together. */
    private void list(int from, int to, int rank) {
        expression(from, to, rank);
        int chars = 0;
        for (int i = from; i < to; i++) {
            if (tokens.is(i, "as") && (i + 2 == to || tokens.is(i + 2, ",")) && tokens.isName(i + 1)) {
                raise(i, i + 2, NOISE);
            }
            chars += ranks[i] == NOISE ? 0 : tokens.get(i).length();
        }
        raise(from, to, chars > SHORT_LIST_CHARS ? LONG_LIST : rank);
    }

    private void expression(int from, int to, int rank) {
        for (int i = from; i < to; i = tokens.after(i)) {
            if (Clause.opensQuery(tokens, i)) {
                statements(i + 1, tokens.contentsEnd(i), rank);
            } else if (tokens.opensBracket(i)) {
                items(i + 1, tokens.contentsEnd(i), rank);
            } else if (tokens.isQualifier(i)) {
                raise(i, i + 1, NOISE);
            }
        }
    }

    /** A call or a definition, whose names may all matter. */
    private void other(int from, int to, int rank) {
        for (int i = from; i < to; i = tokens.after(i)) {
            if (Clause.opensQuery(tokens, i)) {
                statements(i + 1, tokens.contentsEnd(i), rank);
            } else if (tokens.opensBracket(i)) {
                items(i + 1, tokens.contentsEnd(i), rank + STEP);
            } else if (tokens.isQualifier(i)) {
                raise(i, i + 1, rank + 1);
            }
        }
    }

    private boolean isHint(int i) {
        return tokens.get(i).startsWith("/*+");
    }

    private void raise(int from, int to, int rank) {
        for (int i = from; i < to; i++) {
            ranks[i] = Math.max(ranks[i], rank);
        }
    }
}
