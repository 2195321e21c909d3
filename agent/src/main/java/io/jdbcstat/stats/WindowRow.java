package io.jdbcstat.stats;

import org.jspecify.annotations.Nullable;

/**
 * What one row gained in a {@link Window}, or in another stretch of time.
 *
 * @param execHistogram null outside a recent minute's top 100 by time, and in the windows of a long period
 */
public record WindowRow(
        StatementKey key, Totals totals, @Nullable Histogram execHistogram) implements StatementFigures {
    public double calls() {
        return totals.get(Figure.CALLS);
    }

    public WindowRow as(StatementKey other) {
        return new WindowRow(other, totals, execHistogram);
    }

    /** The sum has a histogram only if that covers every call: the percentiles of a part say nothing about the whole. */
    public WindowRow plus(WindowRow more) {
        Histogram first = calls() == 0 ? Histogram.EMPTY : execHistogram;
        Histogram second = more.calls() == 0 ? Histogram.EMPTY : more.execHistogram;
        return new WindowRow(
                key, totals.plus(more.totals), first == null || second == null ? null : first.plus(second));
    }
}
