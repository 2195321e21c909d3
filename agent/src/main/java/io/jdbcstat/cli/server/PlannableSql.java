package io.jdbcstat.cli.server;

import org.postgresql.jdbc.EscapeSyntaxCallMode;

/**
 * A normalised text, turned back into one statement that PostgreSQL can parse. There is no other way to make one, so
 * whatever is sent for planning has passed {@link SafeSql}.
 */
public final class PlannableSql {
    /** Words that may be followed by a size in brackets, which cannot be a parameter. */
    private static final String[] SIZED = ("varchar char character varying bpchar numeric decimal float bit varbit"
                    + " time timetz timestamp timestamptz interval current_time current_timestamp localtime"
                    + " localtimestamp")
            .split(" ", -1);

    /** Types that may stand before a literal, as in {@code date '2030-01-01'}, but not before a parameter. */
    private static final String[] LITERAL_TYPES = ("date time timetz timestamp timestamptz interval uuid json jsonb"
                    + " text varchar char bytea inet cidr numeric decimal boolean bool int integer bigint point")
            .split(" ", -1);

    private final String text;
    private final int parameters;

    private PlannableSql(String text, int parameters) {
        this.text = text;
        this.parameters = parameters;
    }

    /** Refuses a text that is cut, or is not plainly one statement that can be planned. */
    public static PlannableSql of(String normalised) throws ServerException {
        if (SqlToken.isCut(normalised)) {
            throw new ServerException("our text of it was cut, so it cannot be planned; run EXPLAIN on the whole"
                    + " statement yourself");
        }
        SafeSql.check(SqlToken.split(normalised));
        String withoutHints = SqlToken.join(SqlToken.split(normalised));
        EditedSql sql = new EditedSql(DriverEscapes.replace(withoutHints, EscapeSyntaxCallMode.SELECT));
        Folds.expand(sql);
        dropSizes(sql);
        castTypedLiterals(sql);
        int parameters = numberParameters(sql);
        String text = sql.text(0, sql.size());
        // Again, since a step above may have joined two harmless tokens.
        SafeSql.check(SqlToken.split(text));
        return new PlannableSql(text, parameters);
    }

    /** With {@code $1}, {@code $2} and so on. */
    String text() {
        return text;
    }

    int parameters() {
        return parameters;
    }

    private static void dropSizes(EditedSql sql) {
        for (int i = 0; i < sql.size(); i++) {
            if (sql.at(i).is(SIZED) && (sql.has(i + 1, "(", "?", ")") || sql.has(i + 1, "(", "?", ",", "?", ")"))) {
                sql.replace(i + 1, sql.partner(i + 1) + 1, "");
            } else if (sql.has(i, "count", "(", "?", ")")) {
                // It was count(1), and nothing would tell the parameter's type.
                sql.replace(i + 2, i + 3, "*");
            }
        }
    }

    private static void castTypedLiterals(EditedSql sql) {
        for (int i = 0; i < sql.size(); i++) {
            boolean zoned = sql.at(i + 1).is("with", "without") && sql.has(i + 2, "time", "zone");
            int value = zoned ? i + 4 : i + 1;
            if (sql.at(i).is(LITERAL_TYPES)
                    && sql.at(value).is(SqlToken.VALUE)
                    && sql.at(value).spaced()) {
                sql.replace(i, value + 1, "?::" + sql.text(i, value));
            }
        }
    }

    private static int numberParameters(EditedSql sql) throws ServerException {
        int parameters = 0;
        for (int i = 0; i < sql.size(); i++) {
            if (sql.at(i).is(SqlToken.QUESTION_MARK)) {
                sql.replace(i, i + 1, "?");
            } else if (sql.at(i).is(SqlToken.VALUE)) {
                boolean inName = (sql.at(i - 1).isWord() && !sql.at(i).spaced())
                        || (sql.at(i + 1).isWord() && !sql.at(i + 1).spaced());
                if (inName) {
                    throw new ServerException("a name in it has a generated part, which our text hides; run EXPLAIN"
                            + " with one of the real names yourself");
                }
                sql.replace(i, i + 1, "$" + ++parameters);
            }
        }
        return parameters;
    }
}
