package io.jdbcstat.snapshot;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One row of the table. It stores what adds up; means, intervals and percentiles are derived. Estimated counts are
 * kept unrounded.
 *
 * @param exec its count is {@code calls}
 * @param callsVariance variance of the estimate of {@code calls}; 0 when every execution was counted
 * @param plan its count is the prepares
 * @param slowExamples slowest first
 */
public record StatementStats(
        StatementKey key,
        String query,
        long samples,
        boolean exact,
        double callsVariance,
        long errors,
        Map<String, Long> errorsBySqlstate,
        double rows,
        double batchEntries,
        Timing exec,
        Histogram execHistogram,
        double totalFetchTime,
        @Nullable Double totalCpuTime,
        Timing plan,
        double idleInTransactionTime,
        WaitProfile waitProfile,
        Instant statsSince,
        Instant minmaxStatsSince,
        Instant lastSeen,
        List<CallSite> callSites,
        List<SlowExample> slowExamples) {
    private static final double Z_95 = 1.96;

    public long calls() {
        return Math.round(exec.count());
    }

    /** Half-width of the 95% interval around {@link #calls()}. */
    public double callsError() {
        return Z_95 * Math.sqrt(callsVariance);
    }
}
