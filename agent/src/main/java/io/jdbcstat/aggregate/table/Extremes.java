package io.jdbcstat.aggregate.table;

import io.jdbcstat.stats.Distribution;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.PoolStats;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.Timing;
import io.jdbcstat.stats.TransactionStats;
import java.time.Instant;

/** Forgets the least and the greatest times of inherited figures. */
final class Extremes {
    private Extremes() {}

    static StatementStats reset(StatementStats row, Instant now) {
        return new StatementStats(
                row.key(),
                row.query(),
                row.exact(),
                row.totals(),
                row.errorsBySqlstate(),
                reset(row.exec()),
                row.execHistogram(),
                row.totalCpuTime(),
                reset(row.plan()),
                row.waitProfile(),
                row.statsSince(),
                now,
                row.lastSeen(),
                row.callSites(),
                row.slowExamples(),
                row.bindings());
    }

    static EndpointStats reset(EndpointStats row) {
        return new EndpointStats(
                row.name(),
                row.kind(),
                row.exact(),
                row.totals(),
                row.maxStatements(),
                reset(row.requestTime()),
                row.byStatement(),
                row.examples(),
                row.statsSince());
    }

    static PoolStats reset(PoolStats row) {
        return new PoolStats(
                row.name(),
                reset(row.waits()),
                row.failures(),
                row.timeouts(),
                reset(row.holds()),
                row.borrowSites(),
                row.exact(),
                0);
    }

    static TransactionStats reset(TransactionStats row) {
        return new TransactionStats(
                row.db(),
                row.user(),
                reset(row.commits()),
                reset(row.rollbacks()),
                row.failures(),
                reset(row.length()),
                row.statements(),
                row.exact());
    }

    private static Distribution reset(Distribution durations) {
        return new Distribution(reset(durations.timing()), durations.histogram());
    }

    private static Timing reset(Timing timing) {
        return new Timing(timing.count(), timing.total(), 0, 0, timing.squaredDeviations());
    }
}
