package io.jdbcstat.cli.server;

import java.util.Collections;

/** Expands each list, row or chain that the normaliser folded into {@code ...} to one item. */
final class Folds {
    /** PostgreSQL's limit for a row. */
    private static final int MAX_COLUMNS = 1664;

    private Folds() {}

    static void expand(EditedSql sql) {
        for (int i = 0; i < sql.size(); i++) {
            if (!sql.at(i).is(SqlToken.FOLD)) {
                continue;
            }
            if (sql.has(i - 3, "(", "array", "[")
                    && sql.at(i - 4).is("any", "all", "some")
                    && sql.has(i + 1, "]", ")")) {
                // The server takes an array of parameters for one of text, but infers the type of a whole array.
                sql.replace(i - 2, i + 2, SqlToken.VALUE);
                i -= 2;
            } else if (sql.at(i - 1).is("(", "[")) {
                int width = Math.min(MAX_COLUMNS, width(sql, i - 1));
                sql.replace(i, i + 1, String.join(", ", Collections.nCopies(width, SqlToken.VALUE)));
            } else {
                // The mark of a chain, whose first item stands before it.
                int from = i - connectorLength(sql, i);
                sql.replace(from, i + 1, "");
                i = from - 1;
            }
        }
    }

    private static int connectorLength(EditedSql sql, int mark) {
        return sql.has(mark - 2, "union", "all") ? 2 : sql.at(mark - 1).is("or", "and", "when", ",") ? 1 : 0;
    }

    /** A list gets one value, and a row as many as the columns that it is compared with or stored in. */
    private static int width(EditedSql sql, int open) {
        if (sql.has(open - 2, ")", ",")) {
            return sql.items(open - 2);
        }
        if (sql.has(open + 2, ")", ",", "(") && sql.at(open - 1).is("values", "(")) {
            return sql.items(open + 4);
        }
        if (sql.has(open - 2, "in", "(")) {
            return tupleBefore(sql, open - 2);
        }
        return sql.at(open - 1).is("values") ? columnsOfValues(sql, open - 1) : 1;
    }

    private static int columnsOfValues(EditedSql sql, int values) {
        int before = sql.at(values - 3).is("overriding") ? values - 4 : values - 1;
        if (sql.at(before).is(")")) {
            return sql.items(before);
        }
        if (!sql.at(before).is("(")) {
            return 1;
        }
        if (sql.at(before - 1).is("in")) {
            return tupleBefore(sql, before - 1);
        }
        if (sql.has(before - 2, ")", "as")) {
            return sql.items(before - 2);
        }
        // (values (...)) as v (a, b)
        int close = sql.partner(before);
        int columns = close + (sql.at(close + 1).is("as") ? 3 : 2);
        return sql.at(columns).is("(") ? sql.items(columns) : 1;
    }

    private static int tupleBefore(EditedSql sql, int in) {
        int close = sql.at(in - 1).is("not") ? in - 2 : in - 1;
        return sql.at(close).is(")") ? sql.items(close) : 1;
    }
}
