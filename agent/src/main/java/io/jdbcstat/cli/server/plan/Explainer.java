package io.jdbcstat.cli.server.plan;

import io.jdbcstat.cli.server.ReadOnlySession;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sends EXPLAIN. No path here says ANALYZE, so the statement never runs. It is prepared and given a forced generic
 * plan, since EXPLAIN (GENERIC_PLAN) takes no types and needs PostgreSQL 16.
 */
final class Explainer {
    /** Always the same, since pg_stat_statements would keep an entry for each. */
    private static final String NAME = "jdbcstat_plan";

    /** The nulls would prune every partition from the plan. */
    private static final String BEGIN =
            "set local plan_cache_mode = force_generic_plan; set local enable_partition_pruning = off; savepoint planning";

    /** The {@code supposed} are the names that HypoPG gave its indexes, in the order of their DDL. */
    record Output(List<String> lines, String json, List<String> supposed) {}

    /** Indexes to suppose, and the schema of HypoPG, which does that. */
    record Hypothesis(String schema, List<String> ddl) {}

    private final ReadOnlySession session;

    Explainer(ReadOnlySession session) {
        this.session = session;
    }

    /** The {@code types} must be the server's own spellings. */
    Output explain(PlannableSql sql, List<String> types, Surroundings surroundings, @Nullable Hypothesis hypothesis)
            throws SQLException {
        String execute = "execute " + NAME + bracketed(Collections.nCopies(types.size(), "null"));
        return session.inTransaction(() -> {
            surroundings.enter(session);
            session.execute(BEGIN);
            // A rollback keeps prepared statements and HypoPG's indexes, and after one a pooler may give us another
            // connection.
            String cleanUp = "rollback to planning";
            try {
                List<String> supposed = new ArrayList<>();
                if (hypothesis != null) {
                    cleanUp += "; select " + hypothesis.schema + ".hypopg_reset()";
                    for (String ddl : hypothesis.ddl) {
                        supposed.addAll(session.query(
                                "select indexname from " + hypothesis.schema
                                        + ".hypopg_create_index(?::pg_catalog.text)",
                                row -> row.getString(1),
                                ddl));
                    }
                }
                session.execute("prepare " + NAME + bracketed(types) + " as " + sql.text());
                cleanUp += "; deallocate " + NAME;
                return new Output(
                        session.execute("explain " + execute),
                        session.execute("explain (verbose, format json) " + execute)
                                .get(0),
                        supposed);
            } finally {
                if (!session.isLost()) {
                    session.execute(cleanUp);
                }
            }
        });
    }

    private static String bracketed(List<String> items) {
        return items.isEmpty() ? "" : "(" + String.join(", ", items) + ")";
    }
}
