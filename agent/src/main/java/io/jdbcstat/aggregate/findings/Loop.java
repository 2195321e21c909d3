package io.jdbcstat.aggregate.findings;

import io.jdbcstat.event.StatementHandle;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One loop of the application's that sends statements one by one, however many statements and inner loops it has.
 *
 * @param statement the one that it is reported under: the select that ran most often, or else the write
 * @param nanos of all the statements that it sends one by one
 * @param others how many more of those there are
 * @param otherRepeats how often those ran in all
 * @param inOneUnit it lay in one request, transaction, borrow or unbroken run
 * @param partial some of its executions may not have been seen
 */
public record Loop(
        StatementHandle statement,
        List<String> path,
        long repeats,
        long nanos,
        int others,
        long otherRepeats,
        @Nullable Parent parent,
        boolean inOneUnit,
        boolean partial) {
    /** The select whose rows it goes through. */
    record Parent(long queryId, long rows) {}

    public Loop asPartial() {
        return new Loop(statement, path, repeats, nanos, others, otherRepeats, parent, inOneUnit, true);
    }

    /** A sentence with a space before it; empty for a loop of one statement. */
    String aboutOthers() {
        return others == 0
                ? ""
                : " The same code sent " + (others == 1 ? "another statement " : others + " other statements ")
                        + otherRepeats + " times.";
    }
}
