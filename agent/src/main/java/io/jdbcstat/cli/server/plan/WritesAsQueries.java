package io.jdbcstat.cli.server.plan;

/**
 * Rewrites each write in a statement as the query that finds its rows, and drops row locks. PostgreSQL plans a write
 * only for a role that may write, and the search is the part that an index can help.
 */
final class WritesAsQueries {
    private final EditedSql sql;
    private final int start;
    private final int end;

    private WritesAsQueries(EditedSql sql, int start) {
        this.sql = sql;
        this.start = start;
        this.end = sql.find(start, sql.size(), ")");
    }

    static void rewrite(EditedSql sql) {
        for (int i = 0; i < sql.size(); i++) {
            if (sql.at(i).is("for") && sql.at(i + 1).is("update", "share", "no", "key")) {
                sql.replace(i, sql.find(i, sql.size(), ")", "limit", "offset", "fetch"), "");
            }
            // A statement begins the text or a bracket, or follows the last bracket of a WITH.
            boolean begins = i == 0
                    || sql.at(i - 1).is(")")
                    || (sql.at(i - 1).is("(") && sql.at(i - 2).is("as", "materialized"));
            if (begins && sql.at(i).is("update", "delete", "insert", "merge")) {
                WritesAsQueries write = new WritesAsQueries(sql, i);
                sql.replace(i, write.end, write.asQuery());
            }
        }
    }

    private String asQuery() {
        int returning = find("returning");
        String columns = returning < end ? text(returning + 1, end) : "*";
        if (sql.at(start).is("update")) {
            int set = find("set");
            int where = Math.min(returning, find("where"));
            int from = Math.min(where, fromAfter(set));
            return "select " + columns + subqueries(set, from) + " from " + text(start + 1, set)
                    + (from < where ? ", " + text(from + 1, where) : "") + " " + text(where, returning);
        }
        if (sql.at(start).is("delete")) {
            int using = Math.min(find("using"), find("where"));
            return sql.at(using).is("using")
                    ? "select " + columns + " " + text(start + 1, using) + ", " + text(using + 1, returning)
                    : "select " + columns + " " + text(start + 1, returning);
        }
        if (sql.at(start).is("merge")) {
            int using = find("using");
            return "select * from " + text(start + 2, using) + " join " + text(using + 1, find("when"));
        }
        int select = find("select", "with");
        int conflict = select;
        while (conflict < returning && !sql.has(conflict, "on", "conflict")) {
            conflict++;
        }
        return select < returning
                ? text(select, conflict)
                : "select " + columns + " from " + text(start + 2, find("(", "values", "default", "overriding"))
                        + " where false";
    }

    /** The word is also part of IS DISTINCT FROM. */
    private int fromAfter(int set) {
        int from = sql.find(set, end, "from");
        return sql.at(from - 1).is("distinct") ? fromAfter(from + 1) : from;
    }

    /** Those that give a column its new value, which run for each row. */
    private String subqueries(int set, int to) {
        StringBuilder columns = new StringBuilder();
        for (int i = sql.find(set, to, "="); i < to; i = sql.find(i + 1, to, "=")) {
            if (sql.has(i + 1, "(", "select") && !sql.at(i - 1).is(")")) {
                columns.append(", ").append(text(i + 1, sql.partner(i + 1) + 1));
            }
        }
        return columns.toString();
    }

    private int find(String... any) {
        return sql.find(start, end, any);
    }

    private String text(int from, int to) {
        return from < Math.min(to, end) ? sql.text(from, Math.min(to, end)) : "";
    }
}
