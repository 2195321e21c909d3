package io.jdbcstat.cli.server;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The generic plan of a statement, or why there is none.
 *
 * @param sql what was planned, with the numbers that the plan gives its parameters; null if refused
 * @param lines as EXPLAIN prints them
 * @param notes one for each sequential scan of a large table
 */
public record GenericPlan(
        @Nullable String sql,
        List<String> lines,
        List<String> notes,
        @Nullable String refusal) {
    /** What a reader of any plan should know. */
    public static final String CAVEAT = "This is the generic plan, in which every value is unknown; with real values"
            + " the server may choose another. The statement was not run, but planning takes table locks and may call"
            + " stable functions.";

    static GenericPlan refused(String why) {
        return new GenericPlan(null, List.of(), List.of(), why);
    }
}
