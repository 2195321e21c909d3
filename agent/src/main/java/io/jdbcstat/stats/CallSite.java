package io.jdbcstat.stats;

import java.util.List;

/**
 * A line of the application that sends a statement, with its estimated share.
 *
 * @param frame reads like a stack trace line
 * @param stacks the main paths to that line; they may add up to less than the site
 * @param samples the stacks that its figures rest on
 */
public record CallSite(
        String frame,
        double calls,
        double totalExecTime,
        double idleInTransactionTime,
        List<CallPath> stacks,
        long samples) {
    /** The frame of the call site or borrow site that holds what was dropped. */
    public static final String OTHER = "<other>";
}
