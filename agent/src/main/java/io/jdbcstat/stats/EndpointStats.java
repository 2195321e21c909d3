package io.jdbcstat.stats;

import java.time.Instant;
import java.util.List;

/**
 * The requests of one endpoint, and their SQL. The name alone identifies it.
 *
 * @param kind {@code http}, {@code message}, {@code job}, {@code method}, {@code test}, {@code none} or {@code other}
 * @param exact false when some of the figures were sampled
 * @param totals its request time is always that of {@code requestTime}
 * @param maxStatements the most executions in one request
 * @param requestTime from entry to exit
 * @param byStatement most time first
 * @param examples the slowest request, then the one with most statements if that is another
 * @param statsSince when its counting began
 */
public record EndpointStats(
        String name,
        String kind,
        boolean exact,
        Totals totals,
        long maxStatements,
        Distribution requestTime,
        List<EndpointStatement> byStatement,
        List<RequestExample> examples,
        Instant statsSince)
        implements EndpointFigures {
    /** The name for what ran outside any request. */
    public static final String NONE = "<none>";

    /** The name for the endpoints that are past the bound. */
    public static final String OTHER = "<other>";

    public static final String NONE_KIND = "none";
    public static final String OTHER_KIND = "other";

    public EndpointStats {
        totals = totals.with(Figure.REQUEST_TIME, requestTime.timing().total());
    }

    /** The same figures under another name, or no longer exact. */
    public EndpointStats as(String otherName, String otherKind, boolean stillExact) {
        return new EndpointStats(
                otherName,
                otherKind,
                stillExact,
                totals,
                maxStatements,
                requestTime,
                byStatement,
                examples,
                statsSince);
    }

    public EndpointStats withDetails(List<EndpointStatement> statements, List<RequestExample> requests) {
        return new EndpointStats(
                name, kind, exact, totals, maxStatements, requestTime, statements, requests, statsSince);
    }
}
