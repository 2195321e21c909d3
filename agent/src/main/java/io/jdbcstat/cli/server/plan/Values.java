package io.jdbcstat.cli.server.plan;

import io.jdbcstat.cli.server.ServerException;
import io.jdbcstat.cli.server.SqlToken;
import io.jdbcstat.sql.ValueTypes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;

/** Numbers a statement's values, so that each keeps its type while the text is rewritten. */
final class Values {
    private final List<Value> all = new ArrayList<>();

    /** What is known of the items of each folded list, in the order of the text. */
    private final Deque<List<Value>> folds = new ArrayDeque<>();

    private final boolean known;

    /** Writes {@code $1}, {@code $2} and so on for each {@code ?}. Types that do not fit the text are not used. */
    Values(EditedSql sql, List<String> types) throws ServerException {
        List<Integer> places = new ArrayList<>();
        for (int i = 0; i < sql.size(); i++) {
            if (isValue(sql.at(i))
                    || (sql.at(i).is(SqlToken.FOLD) && sql.at(i - 1).is("(", "["))) {
                places.add(i);
            }
        }
        known = types.size() == places.size();
        for (int n = 0; n < places.size(); n++) {
            int at = places.get(n);
            List<Value> items = !known
                    ? List.of(Value.UNKNOWN)
                    : Arrays.stream(types.get(n).split(ValueTypes.BETWEEN_FIELDS, -1))
                            .map(Value::parse)
                            .toList();
            if (!isValue(sql.at(at))) {
                folds.add(items);
            } else if ((sql.at(at - 1).isWord() && !sql.at(at).spaced())
                    || (sql.at(at + 1).isWord() && !sql.at(at + 1).spaced())) {
                throw new ServerException("a name in it has a generated part, which our text hides; run EXPLAIN"
                        + " with one of the real names yourself");
            } else {
                sql.replace(at, at + 1, add(items.get(0)));
            }
        }
    }

    /** Whether the application's types are known, as they are for a statement that has no value. */
    boolean areKnown() {
        return known;
    }

    List<Value> nextFold() {
        return folds.isEmpty() ? List.of(Value.UNKNOWN) : folds.remove();
    }

    /** Returns its parameter. */
    String add(Value value) {
        all.add(value);
        return "$" + all.size();
    }

    Value of(SqlToken parameter) {
        return all.get(indexOf(parameter));
    }

    void standIn(SqlToken parameter, String sql) {
        all.set(indexOf(parameter), of(parameter).standingIn(sql));
    }

    List<Value> all() {
        return List.copyOf(all);
    }

    static int indexOf(SqlToken parameter) {
        return Integer.parseInt(parameter.text().substring(1)) - 1;
    }

    private static boolean isValue(SqlToken token) {
        return token.is(SqlToken.VALUE) || token.isParameter();
    }
}
