package io.jdbcstat.stats;

import org.jspecify.annotations.Nullable;

/**
 * What one endpoint gained in a {@link Window}, or in another stretch of time.
 *
 * @param requestHistogram null when the requests' durations were not kept
 */
public record WindowEndpoint(
        String name, Totals totals, @Nullable Histogram requestHistogram) implements EndpointFigures {
    public WindowEndpoint as(String other) {
        return new WindowEndpoint(other, totals, requestHistogram);
    }

    /** The sum has a histogram only if that covers every request. */
    public WindowEndpoint plus(WindowEndpoint more) {
        Histogram first = requests() == 0 ? Histogram.EMPTY : requestHistogram;
        Histogram second = more.requests() == 0 ? Histogram.EMPTY : more.requestHistogram;
        return new WindowEndpoint(
                name, totals.plus(more.totals), first == null || second == null ? null : first.plus(second));
    }
}
