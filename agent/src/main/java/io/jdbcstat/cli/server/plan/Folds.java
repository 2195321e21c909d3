package io.jdbcstat.cli.server.plan;

import io.jdbcstat.cli.server.SqlToken;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** Expands each list, row or chain that the normaliser folded into {@code ...} to one item. */
final class Folds {
    /** PostgreSQL's limit for a row. */
    private static final int MAX_COLUMNS = 1664;

    private Folds() {}

    static void expand(EditedSql sql, Values values) {
        for (int i = 0; i < sql.size(); i++) {
            if (!sql.at(i).is(SqlToken.FOLD)) {
                continue;
            }
            if (sql.at(i - 1).is("(", "[")) {
                i = expandList(sql, i, values);
            } else {
                // The mark of a chain, whose first item stands before it.
                int from = i - connectorLength(sql, i);
                sql.replace(from, i + 1, "");
                i = from - 1;
            }
        }
    }

    /** Returns where its first item now stands. */
    private static int expandList(EditedSql sql, int fold, Values values) {
        List<Value> items = values.nextFold();
        if (!items.get(0).hasType()
                && sql.has(fold - 3, "(", "array", "[")
                && sql.at(fold - 4).is("any", "all", "some")
                && sql.has(fold + 1, "]", ")")) {
            // The server takes an array of parameters for one of text, but infers the type of a whole array.
            sql.replace(fold - 2, fold + 2, values.add(Value.UNKNOWN));
            return fold - 2;
        }
        List<Value> row = values.areKnown() ? items : Collections.nCopies(width(sql, fold - 1), Value.UNKNOWN);
        sql.replace(
                fold, fold + 1, row.stream().limit(MAX_COLUMNS).map(values::add).collect(Collectors.joining(", ")));
        return fold;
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
