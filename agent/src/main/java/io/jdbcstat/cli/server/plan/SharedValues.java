package io.jdbcstat.cli.server.plan;

/**
 * Gives an item of GROUP BY, ORDER BY or DISTINCT ON the same parameters wherever it stands. The server demands that
 * such an item equals one in the select list, and with {@code date_trunc($1, d)} and {@code date_trunc($2, d)} it
 * does not.
 */
final class SharedValues {
    private static final String[] ENDS_LIST =
            ") having window order limit offset fetch for union intersect except".split(" ", -1);

    private SharedValues() {}

    static void unite(EditedSql sql) {
        for (int i = 0; i < sql.size(); i++) {
            if (sql.has(i, "group", "by") || sql.has(i, "order", "by")) {
                uniteItems(sql, i + 2);
            } else if (sql.has(i, "distinct", "on", "(")
                    || (sql.at(i + 1).is("rollup", "cube") && sql.at(i + 2).is("("))) {
                uniteItems(sql, i + 3);
            }
        }
    }

    private static void uniteItems(EditedSql sql, int first) {
        int end = sql.find(first, sql.size(), ENDS_LIST);
        int start = first;
        while (start < end) {
            int itemEnd = sql.find(start, end, ",", "asc", "desc", "nulls");
            unite(sql, start, itemEnd - start);
            start = itemEnd + 1;
        }
    }

    private static void unite(EditedSql sql, int item, int length) {
        for (int other = 0; length > 1 && other + length <= sql.size(); other++) {
            if (other != item && areAlike(sql, item, other, length)) {
                for (int i = 0; i < length; i++) {
                    sql.replace(other + i, other + i + 1, sql.at(item + i).text());
                }
            }
        }
    }

    private static boolean areAlike(EditedSql sql, int one, int other, int length) {
        boolean hasParameter = false;
        for (int i = 0; i < length; i++) {
            boolean parameters =
                    sql.at(one + i).isParameter() && sql.at(other + i).isParameter();
            if (!parameters && !sql.at(one + i).text().equals(sql.at(other + i).text())) {
                return false;
            }
            hasParameter |= parameters;
        }
        return hasParameter;
    }
}
