package io.jdbcstat.stats.analysis;

import io.jdbcstat.stats.EndpointFigures;
import io.jdbcstat.stats.EndpointStatement;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.StatementKey;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * How often the endpoints of a period sent each statement. Recent minutes do not keep that, so it is worked out: an
 * endpoint has a statement's calls, less what the other endpoints usually send in as many requests as they had.
 */
public final class SentCalls {
    /** The calls of each statement beyond what all endpoints usually send; negative if there were fewer. */
    private final Map<StatementKey, Double> surplus = new HashMap<>();

    SentCalls(Period period) {
        period.rows().forEach(row -> surplus.put(row.key(), row.calls()));
        for (PeriodEndpoint row : period.endpoints()) {
            double share = shareOfLife(row);
            ofLife(row.endpoint()).forEach(part -> surplus.merge(part.key(), -share * part.calls(), Double::sum));
        }
    }

    /**
     * All of an endpoint's statements are counted, and each one's may be sampled. Times this factor, those add up to the
     * count.
     */
    public static double fit(List<EndpointStatement> parts, EndpointFigures counted, boolean exact) {
        double sampled = parts.stream().mapToDouble(EndpointStatement::calls).sum();
        return exact || sampled == 0 ? 1 : (double) counted.statements() / sampled;
    }

    /** Just the calls of an endpoint's statements since its reset, fitted to its count. */
    public static List<EndpointStatement> ofLife(EndpointStats endpoint) {
        return fitted(endpoint.byStatement(), endpoint, endpoint.exact());
    }

    /** Just the calls, by {@code queryid}, of one of the period's endpoints that had requests. */
    Map<Long, EndpointStatement> of(PeriodEndpoint row) {
        List<EndpointStatement> kept = row.byStatement();
        List<EndpointStatement> parts = kept != null
                ? fitted(kept, row, row.exact())
                : ofLife(row.endpoint()).stream()
                        .map(part -> withCalls(part, workedOut(part, row)))
                        .toList();
        Map<Long, EndpointStatement> byId = new LinkedHashMap<>();
        parts.forEach(part -> byId.merge(part.key().queryId(), part, EndpointStatement::plus));
        return byId;
    }

    /** The surplus may be another endpoint's. But no request, in the period or outside it, sent more than the most. */
    private double workedOut(EndpointStatement life, PeriodEndpoint row) {
        double calls = shareOfLife(row) * life.calls() + surplus.getOrDefault(life.key(), 0.0);
        double most = life.maxCalls() > 0 ? (double) life.maxCalls() : life.calls();
        double atLeast = life.calls() - most * (double) (row.endpoint().requests() - row.requests());
        double atMost = Math.min(life.calls(), most * (double) row.requests());
        return Math.min(atMost, Math.max(calls, Math.max(0, atLeast)));
    }

    private static double shareOfLife(PeriodEndpoint row) {
        EndpointStats life = row.endpoint();
        return life.requests() > 0
                ? (double) row.requests() / (double) life.requests()
                : (double) row.statements() / (double) Math.max(1, life.statements());
    }

    private static List<EndpointStatement> fitted(
            List<EndpointStatement> parts, EndpointFigures counted, boolean exact) {
        double fit = fit(parts, counted, exact);
        return parts.stream().map(part -> withCalls(part, fit * part.calls())).toList();
    }

    static EndpointStatement withCalls(EndpointStatement part, double calls) {
        return new EndpointStatement(part.key(), calls, part.maxCalls(), 0, 0, null);
    }
}
