package io.jdbcstat.sql.display;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The tokens of one clause: its keywords from {@code start}, and what they introduce from {@code body}. */
record Clause(Kind kind, int start, int body, int end) {
    enum Kind {
        WITH,
        SELECT,
        /** FROM, and the verbs that a table follows. */
        TABLES,
        JOIN,
        /** WHERE and HAVING. */
        CONDITIONS,
        ASSIGNMENTS,
        /** VALUES and RETURNING. */
        VALUES,
        /** Grouping, ordering and paging. */
        ORDER,
        /** What turns a statement into another sort: FOR UPDATE, ON CONFLICT, WHEN MATCHED. */
        VARIANT,
        /** UNION and its kin. */
        NEXT_QUERY,
        /** A statement, or the start of one, that is none of the above. */
        OTHER
    }

    private static final Set<String> QUERY_STARTS = Set.of("select", "with", "insert", "update", "delete", "merge");
    private static final Set<String> VERBS = Set.of("insert", "update", "delete", "merge", "replace", "upsert");
    private static final Set<String> VERB_WORDS = Set.of("into", "from", "ignore", "or", "replace", "only", "all");
    private static final Set<String> JOIN_WORDS = Set.of("left", "right", "full", "inner", "outer", "cross", "natural");
    private static final Set<String> JOINS = Set.of("join", "straight_join", "apply");
    private static final Set<String> QUANTIFIERS = Set.of("distinct", "all");
    private static final Set<String> LOCKS = Set.of("update", "share", "no", "key");
    private static final Set<String> BEFORE_STATEMENT = Set.of(";", ")", "begin", "explain", "analyze");
    private static final Set<String> LINKS = Set.of("and", "or", "not", "is", "order", "group", "by", "for", "where");

    /** Whether this is a keyword that means little without the word after it. */
    static boolean isLinkingWord(Tokens tokens, int i) {
        return tokens.is(i, LINKS) || tokens.is(i, JOIN_WORDS) || tokens.is(i, JOINS);
    }

    /** Whether the bracket that this token opens holds a query, unlike that of {@code extract(year from d)}. */
    static boolean opensQuery(Tokens tokens, int open) {
        int first = open;
        while (tokens.opensBracket(first) && (first == open || tokens.is(tokens.after(first), "union"))) {
            first++;
        }
        return first > open
                && tokens.is(first, QUERY_STARTS)
                && (tokens.is(first, "select") || tokens.isName(first + 1));
    }

    /** Splits the tokens of statements, leaving what is in brackets whole. */
    static List<Clause> split(Tokens tokens, int from, int to) {
        List<Clause> clauses = new ArrayList<>();
        Clause open = new Clause(Kind.OTHER, from, from, to);
        for (int i = from; i < to; ) {
            Clause next = startingAt(tokens, i, to, i == from, open.kind);
            if (next == null) {
                i = tokens.after(i);
                continue;
            }
            if (i > open.start) {
                clauses.add(new Clause(open.kind, open.start, open.body, i));
            }
            open = next;
            i = Math.max(next.body, tokens.after(i));
        }
        if (to > open.start) {
            clauses.add(open);
        }
        return clauses;
    }

    private static @Nullable Clause startingAt(Tokens tokens, int i, int to, boolean first, Kind current) {
        Kind kind = kindAt(tokens, i, first, current);
        if (kind == null) {
            return tokens.is(i - 1, ";") ? new Clause(Kind.OTHER, i, i, to) : null;
        }
        int body = i + 1;
        switch (kind) {
            case SELECT, NEXT_QUERY -> body += tokens.is(body, QUANTIFIERS) ? 1 : 0;
            case TABLES -> body = skip(tokens, body, VERB_WORDS);
            case JOIN -> body = skip(tokens, i, JOIN_WORDS) + 1;
            case ORDER -> body += tokens.is(body, "by") ? 1 : 0;
            default -> {}
        }
        return new Clause(kind, i, Math.min(body, to), to);
    }

    private static @Nullable Kind kindAt(Tokens tokens, int i, boolean first, Kind current) {
        if (!tokens.isName(i) || tokens.isQualifier(i - 1)) {
            return null;
        }
        boolean startsStatement = first || tokens.is(i - 1, BEFORE_STATEMENT);
        if (tokens.is(i, VERBS) && startsStatement && !tokens.is(i + 1, "(")) {
            return Kind.TABLES;
        }
        if (tokens.is(skip(tokens, i, JOIN_WORDS), JOINS) && current != Kind.SELECT) {
            return Kind.JOIN;
        }
        boolean isOperand = tokens.is(i - 1, "=") || tokens.is(i - 1, ",") || tokens.is(i + 1, "=");
        Kind kind = switch (tokens.get(i)) {
            case "select" -> Kind.SELECT;
            case "with" -> first || tokens.is(i - 1, ";") ? Kind.WITH : null;
            case "from" -> tokens.is(i - 1, "distinct") ? null : Kind.TABLES;
            case "using" -> current == Kind.TABLES ? Kind.JOIN : null;
            case "where", "having" -> Kind.CONDITIONS;
            case "set" -> current == Kind.OTHER ? null : Kind.ASSIGNMENTS;
            case "values", "returning" -> isOperand ? null : Kind.VALUES;
            case "group", "order" -> tokens.is(i + 1, "by") ? Kind.ORDER : null;
            case "limit", "offset", "fetch" -> current == Kind.OTHER || isOperand ? null : Kind.ORDER;
            case "for" -> tokens.is(i + 1, LOCKS) ? Kind.VARIANT : null;
            case "on" -> tokens.is(i + 1, "conflict") || tokens.is(i + 1, "duplicate") ? Kind.VARIANT : null;
            case "when" -> tokens.is(i + (tokens.is(i + 1, "not") ? 2 : 1), "matched") ? Kind.VARIANT : null;
            case "union", "intersect", "except", "minus" -> Kind.NEXT_QUERY;
            default -> null;
        };
        return tokens.is(i - 1, ";") && kind == Kind.ASSIGNMENTS ? null : kind;
    }

    /** Passes over up to three such words, which is as many as SQL puts in a row. */
    private static int skip(Tokens tokens, int from, Set<String> words) {
        int i = from;
        while (i < from + 3 && tokens.is(i, words)) {
            i++;
        }
        return i;
    }

    /** Where each item of a list starts, with the comma, AND or OR before it; and last where the list ends. */
    static List<Integer> itemBounds(Tokens tokens, int from, int to) {
        List<Integer> bounds = new ArrayList<>(List.of(from));
        int cases = 0;
        boolean between = false;
        for (int i = from; i < to; i = tokens.after(i)) {
            cases += tokens.is(i, "case") ? 1 : tokens.is(i, "end") && cases > 0 ? -1 : 0;
            boolean and = tokens.is(i, "and");
            if (cases == 0 && i > from && (tokens.is(i, ",") || tokens.is(i, "or") || (and && !between))) {
                bounds.add(i);
            }
            between = tokens.is(i, "between") || (between && !and);
        }
        bounds.add(to);
        return bounds;
    }
}
