package io.jdbcstat.cli.gate;

import io.jdbcstat.show.text.Phrases;
import java.util.List;

/**
 * How one scope compares with the baseline.
 *
 * @param differences those that fail come first
 * @param changes its statements that have another text
 */
record Outcome(
        Scope scope,
        Status status,
        long totalBefore,
        long totalNow,
        List<Difference> differences,
        List<TextChange> changes) {
    /** In the order of a report. The first two fail. */
    enum Status {
        FAILED("Failed"),
        REWORDED("Changed texts"),
        CHANGED("Changed, and passed"),
        NEW("Not in the baseline"),
        NOT_RUN("Did not run"),
        SAME("Unchanged");

        final String heading;

        Status(String heading) {
            this.heading = heading;
        }
    }

    /** What follows the scope's name. An endpoint has no total, since its counts may come from different requests. */
    String remark() {
        if (differences.isEmpty()) {
            return status == Status.NEW && scope.kind() == Scope.Kind.TEST
                    ? " sends " + Phrases.plural(totalNow, "statement")
                    : "";
        }
        return scope.kind() == Scope.Kind.ENDPOINT
                ? ", in one request"
                : " sent " + Phrases.plural(totalBefore, "statement") + ", and now sends " + totalNow;
    }
}
