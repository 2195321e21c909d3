package io.jdbcstat.stats;

/**
 * A run of one statement in a {@link RequestExample}.
 *
 * @param offset from the start of the request to that of the first execution
 */
public record RequestStep(StatementKey key, double offset, long calls, double totalExecTime, long rows) {}
