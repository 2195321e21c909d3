package io.jdbcstat.cli.server.plan;

import io.jdbcstat.cli.server.SqlToken;
import io.jdbcstat.sql.ValueTypes;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Puts constants of our own where the server would plan an unknown parameter quite unlike any real value: in a test
 * for null, a pattern and a limit. None of them is the application's.
 */
final class StandIns {
    private static final String[] ENDS_PATTERN = (", ) and or escape then when else end as is from where group having"
                    + " order limit offset fetch for union intersect except returning join left right inner full cross")
            .split(" ", -1);

    private final EditedSql sql;
    private final Values values;
    private final Set<String> notes = new LinkedHashSet<>();

    private StandIns(EditedSql sql, Values values) {
        this.sql = sql;
        this.values = values;
    }

    /** Returns what a reader of the plan should know of them. */
    static List<String> put(EditedSql sql, Values values, @Nullable Double rowsPerCall) {
        StandIns standIns = new StandIns(sql, values);
        for (int i = 0; i < sql.size(); i++) {
            if (sql.at(i).is("like", "ilike")) {
                standIns.pattern(i + 1);
            } else if (sql.at(i).isParameter()) {
                standIns.nullOrTest(i);
            }
        }
        if (rowsPerCall != null) {
            standIns.limit(Math.max(1, Math.round(rowsPerCall)));
        }
        return List.copyOf(standIns.notes);
    }

    /** The server settles {@code ? is null or a = ?} before it plans, since it has the value. */
    private void nullOrTest(int at) {
        SqlToken parameter = sql.at(at);
        boolean isNull = values.of(parameter).marks().contains(ValueTypes.NULL);
        if (isNull && values.of(parameter).isLiteral()) {
            values.standIn(parameter, "null");
            return;
        }
        int from = at;
        int is = at + 1;
        if (sql.has(at - 2, "cast", "(")) {
            from = at - 2;
            is = sql.partner(at - 1) + 1;
        } else if (sql.at(is).is("::")) {
            do {
                is++;
            } while (sql.at(is).is("[", "]")
                    || (sql.at(is).isWord() && !sql.at(is).is("is", "and", "or")));
        }
        boolean negated = sql.has(is, "is", "not", "null");
        if ((negated || sql.has(is, "is", "null"))
                && sql.at(from - 1).is("(", "where", "and", "or", "not", "on", "when")) {
            sql.replace(
                    from,
                    is + (negated ? 3 : 2),
                    values.add(Value.UNKNOWN.standingIn(Boolean.toString(isNull != negated))));
            notes.add("A test of a parameter for null is shown as true or false, "
                    + (values.areKnown() ? "as the application was seen to bind it." : "as if it were not null."));
        }
    }

    /** An index serves a pattern only if the planner can see how it begins. */
    private void pattern(int start) {
        int end = sql.find(start, sql.size(), ENDS_PATTERN);
        String standIn = null;
        for (int i = start; i < end; i++) {
            if (!sql.at(i).isParameter()) {
                continue;
            }
            List<String> marks = values.of(sql.at(i)).marks();
            if (standIn == null && !marks.contains(ValueTypes.PREFIX) && !marks.contains(ValueTypes.INFIX)) {
                return;
            }
            standIn = standIn != null ? "''" : marks.contains(ValueTypes.PREFIX) ? "'prefix%'" : "'%infix%'";
            values.standIn(sql.at(i), standIn);
        }
        if (standIn != null) {
            notes.add("The pattern is made up. It begins as the application's does, with or without a wildcard.");
            if (sql.at(end).is("escape") && sql.at(end + 1).isParameter()) {
                values.standIn(sql.at(end + 1), "''");
            }
        }
    }

    /** The planner takes an unknown limit for a tenth of the rows. */
    private void limit(long rows) {
        for (int i = 0; i < sql.size(); i = sql.at(i).is("(") ? sql.partner(i) + 1 : i + 1) {
            if (!sql.at(i).isParameter()) {
                continue;
            }
            if (sql.at(i - 1).is("limit") || sql.at(i - 2).is("fetch")) {
                values.standIn(sql.at(i), Long.toString(rows));
                notes.add("The limit is the number of rows that a call returns on average.");
            } else if (sql.at(i - 1).is("offset")) {
                values.standIn(sql.at(i), "0");
                notes.add("The offset is that of the first page.");
            }
        }
    }
}
