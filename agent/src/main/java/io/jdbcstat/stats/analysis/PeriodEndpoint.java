package io.jdbcstat.stats.analysis;

import io.jdbcstat.stats.EndpointFigures;
import io.jdbcstat.stats.EndpointStatement;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Figure;
import io.jdbcstat.stats.Histogram;
import io.jdbcstat.stats.Totals;
import io.jdbcstat.stats.WindowEndpoint;
import io.jdbcstat.stats.format.Percentiles;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one endpoint did in a {@link Period}.
 *
 * @param endpoint its totals at the end of the period, with its kind and examples
 * @param byStatement its statements in the period, most time first; null for recent minutes, which do not keep them
 */
public record PeriodEndpoint(
        EndpointStats endpoint,
        WindowEndpoint gain,
        boolean exact,
        @Nullable List<EndpointStatement> byStatement) implements EndpointFigures {
    static PeriodEndpoint whole(EndpointStats endpoint) {
        return new PeriodEndpoint(
                endpoint,
                new WindowEndpoint(
                        endpoint.name(),
                        endpoint.totals(),
                        endpoint.requestTime().histogram()),
                endpoint.exact(),
                endpoint.byStatement());
    }

    static PeriodEndpoint idle(EndpointStats endpoint) {
        return new PeriodEndpoint(endpoint, new WindowEndpoint(endpoint.name(), Totals.NONE, null), true, List.of());
    }

    @Override
    public String name() {
        return endpoint.name();
    }

    @Override
    public Totals totals() {
        return gain.totals();
    }

    public double meanRequestTime() {
        return perRequest(Figure.REQUEST_TIME);
    }

    /** Of the request time; null when the period's durations were not kept. */
    public @Nullable Double percentile(double share) {
        Histogram histogram = gain.requestHistogram();
        return histogram == null || histogram.size() == 0
                ? null
                : Percentiles.clamped(histogram, endpoint.requestTime().timing(), share);
    }

    /** The most statements in one request; null unless the period holds all of the endpoint's requests, and in history. */
    public @Nullable Long maxStatements() {
        return isWhole() && (endpoint.maxStatements() > 0 || statements() == 0) ? endpoint.maxStatements() : null;
    }

    /** Whether it sent statements, and not even its whole life tells which, as in the coarsest sums of history. */
    public boolean lacksStatements() {
        return statements() > 0 && endpoint.byStatement().isEmpty();
    }

    private boolean isWhole() {
        return requests() == endpoint.requests();
    }
}
