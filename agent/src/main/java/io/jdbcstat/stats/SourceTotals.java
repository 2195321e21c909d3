package io.jdbcstat.stats;

import java.util.List;

/**
 * One JVM's part in a merged snapshot. The sums leave out nested statements, which are inside their outer ones.
 *
 * @param exact false when any of the sums is an estimate
 * @param statements its part in the costliest statements, without histograms
 * @param endpoints its part in the costliest endpoints, without histograms
 */
public record SourceTotals(
        Info info,
        double calls,
        long errors,
        double rows,
        double totalExecTime,
        double p99ExecTime,
        boolean exact,
        List<WindowRow> statements,
        List<WindowEndpoint> endpoints) {}
