package io.jdbcstat.stats;

import org.jspecify.annotations.Nullable;

/**
 * The executions of one statement at one place of a {@link RequestExample}: a single one, a run, or those of all the
 * rounds of a loop.
 *
 * @param key {@link StatementKey#OTHER} for the statements that found no room for a step of their own
 * @param offset from the start of the request to that of the first execution
 * @param thread from 1, in the order in which the request's threads sent their first statements; or {@link
 *     #SEVERAL_THREADS}
 * @param end from the start of the request to the end of the last execution; null in an old file
 * @param gap from each execution's end to its thread's next statement, summed; null if unknown
 */
public record RequestStep(
        StatementKey key,
        double offset,
        long calls,
        double totalExecTime,
        long rows,
        long thread,
        @Nullable Double end,
        @Nullable Double gap) {
    public static final long SEVERAL_THREADS = 0;

    /** As old files have it. */
    public RequestStep(StatementKey key, double offset, long calls, double totalExecTime, long rows, long thread) {
        this(key, offset, calls, totalExecTime, rows, thread, null, null);
    }

    public RequestStep as(StatementKey otherKey) {
        return new RequestStep(otherKey, offset, calls, totalExecTime, rows, thread, end, gap);
    }
}
