package io.jdbcstat.cli.server;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.UUID;

/** Asks for a statement's generic plan. No path here says ANALYZE, so the statement never runs. */
final class Planner {
    private static final int FIRST_WITH_GENERIC_PLAN = 16;
    private static final long LARGE_TABLE_ROWS = 10_000;

    /** A table that was never analysed has no reltuples yet. */
    private static final String LARGE_SCANS = """
            select distinct c.oid::regclass::text, scan ->> 'Filter', size.rows, pg_size_pretty(pg_relation_size(c.oid))
            from jsonb_path_query(?::jsonb, 'strict $.** ? (@."Node Type" == "Seq Scan")') scan
            join pg_namespace n on n.nspname = scan ->> 'Schema'
            join pg_class c on c.relnamespace = n.oid and c.relname = scan ->> 'Relation Name',
            lateral (select case when c.reltuples > 0 then c.reltuples::int8
              else pg_stat_get_live_tuples(c.oid) end as rows) size
            where size.rows >= ? order by size.rows desc, 1, 2""";

    private final ReadOnlySession session;

    Planner(ReadOnlySession session) {
        this.session = session;
    }

    /** Words any refusal for the user. An {@code SQLException} means that the connection is lost. */
    GenericPlan plan(PlannableSql sql) throws SQLException, ServerException {
        try {
            return session.inTransaction(() -> session.majorVersion() >= FIRST_WITH_GENERIC_PLAN
                    ? explain(sql, "generic_plan, ", sql.text())
                    : explainPrepared(sql));
        } catch (SQLException failure) {
            if (session.isLost()) {
                throw failure;
            }
            throw new ServerException(describe(failure), failure);
        }
    }

    private GenericPlan explainPrepared(PlannableSql sql) throws SQLException {
        String name = "jdbcstat_" + UUID.randomUUID().toString().replace("-", "");
        String nulls = String.join(", ", Collections.nCopies(sql.parameters(), "null"));
        // The nulls would prune every partition from the plan.
        session.execute("set local plan_cache_mode = force_generic_plan; set local enable_partition_pruning = off;"
                + " savepoint planning");
        session.execute("prepare " + name + " as " + sql.text());
        try {
            return explain(sql, "", "execute " + name + (nulls.isEmpty() ? "" : "(" + nulls + ")"));
        } finally {
            // A rollback keeps prepared statements, and after one a pooler may give us another connection.
            if (!session.isLost()) {
                session.execute("rollback to planning; deallocate " + name);
            }
        }
    }

    private GenericPlan explain(PlannableSql sql, String option, String statement) throws SQLException {
        List<String> lines = session.execute("explain (" + option + "format text) " + statement);
        String json = session.execute("explain (" + option + "verbose, format json) " + statement)
                .get(0);
        return new GenericPlan(
                sql.text(), lines, session.query(LARGE_SCANS, Planner::note, json, LARGE_TABLE_ROWS), null);
    }

    private static String note(ResultSet scan) throws SQLException {
        String filter = scan.getString(2);
        return "Sequential scan of " + scan.getString(1) + ", about " + scan.getLong(3) + " rows in "
                + scan.getString(4)
                + (filter == null
                        ? ", with no filter of its own. If few rows are wanted, look for an index for the join or the"
                                + " sort."
                        : ", to find " + filter + ". If few rows pass, an index for that condition can avoid it.");
    }

    private static String describe(SQLException failure) {
        String reason = ReadOnlySession.reason(failure);
        return switch (String.valueOf(failure.getSQLState())) {
            // Indeterminate, ambiguous and mismatched types, and the operators and functions that they then miss.
            case "42P18", "42P08", "42725", "42804", "42883" ->
                "the server cannot work out the type of a parameter, or lacks a function (" + reason
                        + "); cast the parameter in the statement, or run EXPLAIN with real values yourself";
            case "42501" -> reason + "; planning needs the same rights as running, so GRANT them to this role";
            case "42P01", "3F000" ->
                reason + "; if the application sets a search path, add the same currentSchema= to --server";
            case "55P03" ->
                "planning waited " + ReadOnlySession.LOCK_TIMEOUT_SECONDS
                        + " s for a table's lock and gave up; see who holds it with activity --server";
            case "57014" ->
                "planning took over " + ReadOnlySession.STATEMENT_TIMEOUT_SECONDS + " s and was stopped; run EXPLAIN"
                        + " yourself";
            default ->
                "the server cannot plan our text, in which every literal is a parameter (" + reason
                        + "); run EXPLAIN with real values yourself";
        };
    }
}
