package io.jdbcstat.stats;

/**
 * A run of one statement by one thread in a {@link RequestExample}.
 *
 * @param offset from the start of the request to that of the first execution
 * @param thread from 1, in the order in which the request's threads sent their first statements
 */
public record RequestStep(StatementKey key, double offset, long calls, double totalExecTime, long rows, long thread) {}
