package io.jdbcstat.cli.server;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The generic plan of a statement, or why there is none.
 *
 * @param sql what was planned, with the numbers that the plan gives its parameters; null if refused
 * @param cautions why the application's plan is, or may be, another. They are shown first
 * @param lines as EXPLAIN prints them
 * @param notes each sequential scan of a large table, and what the plan was made with
 */
public record GenericPlan(
        @Nullable String sql,
        List<String> cautions,
        List<String> lines,
        List<String> notes,
        @Nullable String refusal) {
    /** What a reader of any plan should know. */
    public static final String CAVEAT = "This is the generic plan, in which no value is known; with real values"
            + " the server may choose another. The statement was not run, but planning takes table locks and may call"
            + " stable functions.";

    static GenericPlan refused(String why) {
        return new GenericPlan(null, List.of(), List.of(), List.of(), why);
    }
}
