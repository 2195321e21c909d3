package io.jdbcstat.stats;

/** A slow example with its statement: one line of the slow log. */
public record SlowExecution(StatementKey key, String query, SlowExample example) {}
