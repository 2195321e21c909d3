package io.jdbcstat.stats.analysis;

import io.jdbcstat.stats.EndpointStatement;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Histogram;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.Succession;
import io.jdbcstat.stats.Totals;
import io.jdbcstat.stats.WindowEndpoint;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the endpoints gained between two snapshots of one run. Only a reset of everything removes an endpoint, and that
 * ends the run. So one that has vanished or started again went into {@code <other>}.
 */
final class EndpointSubtraction {
    private static final Succession<String, EndpointStats> ENDPOINTS = new Succession<>(
            EndpointStats.OTHER,
            (past, now) ->
                    now.name().equals(EndpointStats.OTHER) || past.statsSince().equals(now.statsSince()),
            Sums::of);

    private static final Succession<StatementKey, EndpointStatement> STATEMENTS = new Succession<>(
            StatementKey.OTHER,
            (past, now) -> now.key().equals(StatementKey.OTHER) || past.calls() <= now.calls(),
            EndpointStatement::plus);

    private EndpointSubtraction() {}

    static List<PeriodEndpoint> gains(Snapshot earlier, Snapshot later) {
        Map<String, EndpointStats> pasts = ENDPOINTS.pasts(
                Sums.index(earlier.endpoints(), EndpointStats::name),
                Sums.index(later.endpoints(), EndpointStats::name),
                true);
        return later.endpoints().stream()
                .map(endpoint -> minus(endpoint, pasts.get(endpoint.name())))
                .filter(gain -> gain.requests() > 0 || gain.statements() > 0 || gain.totalSqlTime() > Totals.ROUNDING)
                .toList();
    }

    private static PeriodEndpoint minus(EndpointStats now, @Nullable EndpointStats past) {
        if (past == null) {
            return PeriodEndpoint.whole(now);
        }
        Histogram times = now.requestTime().histogram().minus(past.requestTime().histogram());
        return new PeriodEndpoint(
                now,
                new WindowEndpoint(now.name(), now.totals().minus(past.totals()), times),
                now.exact(),
                minus(now.byStatement(), past.byStatement()));
    }

    private static List<EndpointStatement> minus(List<EndpointStatement> now, List<EndpointStatement> past) {
        Map<StatementKey, EndpointStatement> pasts = STATEMENTS.pasts(
                Sums.index(past, EndpointStatement::key), Sums.index(now, EndpointStatement::key), true);
        return Sums.byStatement(now.stream()
                .map(part -> {
                    EndpointStatement before = pasts.get(part.key());
                    return before == null ? part : part.minus(before);
                })
                .filter(gain -> gain.calls() >= Totals.ROUNDING));
    }
}
