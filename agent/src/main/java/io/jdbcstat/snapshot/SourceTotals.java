package io.jdbcstat.snapshot;

/** One JVM's part in a merged snapshot. */
public record SourceTotals(
        Info info, double calls, long errors, double rows, double totalExecTime, double p99ExecTime) {}
