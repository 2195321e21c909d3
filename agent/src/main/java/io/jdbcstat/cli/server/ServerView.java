package io.jdbcstat.cli.server;

import io.jdbcstat.stats.StatementKey;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the server said, joined to our snapshots. A part that could not be read is empty.
 *
 * @param db the label of the database that was asked; null in {@link #NONE}
 * @param consultation null unless advice was asked for and the database was reached
 * @param problems one line for each part that is missing, with its cure
 */
public record ServerView(
        @Nullable String db,
        ServerActivity activity,
        ServerStatements statements,
        Map<StatementKey, GenericPlan> plans,
        @Nullable Consultation consultation,
        List<String> problems) {
    /** Without {@code --server}: it adds no field and no line. */
    public static final ServerView NONE =
            new ServerView(null, ServerActivity.NONE, ServerStatements.NONE, Map.of(), null, List.of());

    public boolean wasAsked() {
        return db != null;
    }

    /** This view, with the statements' figures since the earlier one. */
    public ServerView since(ServerView earlier) {
        return new ServerView(db, activity, statements.since(earlier.statements), plans, consultation, problems);
    }
}
