package io.jdbcstat.stats;

import java.util.List;

/**
 * A line of the application that borrows connections, with its estimated share.
 *
 * @param samples the stacks that its figures rest on
 * @param borrowed its connections that are still out
 * @param stacks the main paths to that line; their calls are borrows, and their time is hold time
 */
public record BorrowSite(
        String frame, double borrows, double totalHoldTime, long samples, long borrowed, List<CallPath> stacks) {}
