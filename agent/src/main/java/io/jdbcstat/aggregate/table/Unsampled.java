package io.jdbcstat.aggregate.table;

/** The exact sums of durations that were not kept one by one. {@code maxNanos} is 0 if it is unknown. */
public record Unsampled(long count, long nanos, long maxNanos) {}
