package io.jdbcstat.cli;

import io.jdbcstat.show.text.Selection;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose rows. */
final class RowOptions {
    @Option(
            names = "--filter",
            paramLabel = "TEXT",
            description = "Only what has this in its text, id, database or any frame of its stacks.")
    private String filter = "";

    @Option(names = "--limit", paramLabel = "N", description = "At most so many rows.")
    private @Nullable Integer limit;

    Selection selection() {
        return Selection.ALL.withFilter(filter).withLimit(limitOr(Selection.NO_LIMIT));
    }

    int limitOr(int defaultLimit) {
        return limit == null ? defaultLimit : atLeastOne("--limit", limit);
    }

    static int atLeastOne(String option, int value) {
        if (value < 1) {
            throw new CommandException(option + " " + value + " leaves nothing; give 1 or more");
        }
        return value;
    }
}
