package io.jdbcstat.cli.server;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One thing to do.
 *
 * @param title in a few words
 * @param sentences what to do, and what it rests on
 * @param ddl one statement on each line, safe to print; null where there is nothing to paste
 * @param proof null if unproven
 * @param statements those that it helps, the weightiest first
 * @param boundAt the line that binds the wrong type, if that is the advice and the line is known
 */
public record Advice(
        Kind kind,
        String title,
        List<String> sentences,
        @Nullable String ddl,
        @Nullable Proof proof,
        List<SeenStatement> statements,
        @Nullable String boundAt) {

    /** Named in JSON in lower case. */
    public enum Kind {
        INDEX,
        PARAMETER_TYPE;

        String field() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** The planner's cost of the weightiest statement that it was proven for. */
    public record Proof(double costBefore, double costAfter) {}

    String message() {
        return String.join(" ", sentences);
    }
}
