package io.jdbcstat.stats;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One row of the table. It stores what adds up; means, intervals and percentiles are derived.
 *
 * @param totals its calls and execution time are always those of {@code exec}
 * @param plan its count is the prepares
 * @param slowExamples slowest first
 * @param bindings in the order in which they were seen; empty if unknown
 */
public record StatementStats(
        StatementKey key,
        String query,
        boolean exact,
        Totals totals,
        Map<String, Long> errorsBySqlstate,
        Timing exec,
        Histogram execHistogram,
        @Nullable Double totalCpuTime,
        Timing plan,
        WaitProfile waitProfile,
        Instant statsSince,
        Instant minmaxStatsSince,
        Instant lastSeen,
        List<CallSite> callSites,
        List<SlowExample> slowExamples,
        List<Binding> bindings)
        implements StatementFigures {
    private static final double Z_95 = 1.96;

    public StatementStats {
        totals = totals.with(Figure.CALLS, exec.count()).with(Figure.EXEC_TIME, exec.total());
    }

    public long calls() {
        return Math.round(exec.count());
    }

    /** Half-width of the 95% interval around {@link #calls()}. */
    public double callsError() {
        return errorOf(callsVariance());
    }

    /** Half-width of the 95% interval of an estimate. */
    public static double errorOf(double variance) {
        return Z_95 * Math.sqrt(variance);
    }

    /** The line with the most time; null if none is known. */
    public @Nullable String mainCallSite() {
        return callSites.stream()
                .filter(site -> !site.frame().equals(CallSite.OTHER))
                .max(Comparator.comparingDouble(CallSite::totalExecTime))
                .map(CallSite::frame)
                .orElse(null);
    }

    public StatementStats withCallers(List<CallSite> sites, List<SlowExample> examples) {
        return with(key, query, exact, sites, examples, bindings);
    }

    public StatementStats withBindings(List<Binding> seen) {
        return with(key, query, exact, callSites, slowExamples, seen);
    }

    /** The same figures under another name, or no longer exact. Bindings belong to their text. */
    public StatementStats as(StatementKey otherKey, String otherQuery, boolean stillExact) {
        return with(
                otherKey,
                otherQuery,
                stillExact,
                callSites,
                slowExamples,
                otherQuery.equals(query) ? bindings : List.of());
    }

    private StatementStats with(
            StatementKey otherKey,
            String otherQuery,
            boolean stillExact,
            List<CallSite> sites,
            List<SlowExample> examples,
            List<Binding> seen) {
        return new StatementStats(
                otherKey,
                otherQuery,
                stillExact,
                totals,
                errorsBySqlstate,
                exec,
                execHistogram,
                totalCpuTime,
                plan,
                waitProfile,
                statsSince,
                minmaxStatsSince,
                lastSeen,
                sites,
                examples,
                seen);
    }
}
