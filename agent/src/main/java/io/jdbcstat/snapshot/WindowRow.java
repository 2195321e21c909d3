package io.jdbcstat.snapshot;

import org.jspecify.annotations.Nullable;

/**
 * What one row gained in a {@link Window}.
 *
 * @param execHistogram null outside the window's top 100 by time
 */
public record WindowRow(
        StatementKey key,
        double calls,
        long samples,
        long errors,
        double rows,
        double totalExecTime,
        double totalFetchTime,
        @Nullable Histogram execHistogram) {

    public WindowRow as(StatementKey other) {
        return new WindowRow(other, calls, samples, errors, rows, totalExecTime, totalFetchTime, execHistogram);
    }

    /** The sum has a histogram only if that covers every call: the percentiles of a part say nothing about the whole. */
    public WindowRow plus(WindowRow more) {
        Histogram first = calls == 0 ? Histogram.EMPTY : execHistogram;
        Histogram second = more.calls == 0 ? Histogram.EMPTY : more.execHistogram;
        return new WindowRow(
                key,
                calls + more.calls,
                samples + more.samples,
                errors + more.errors,
                rows + more.rows,
                totalExecTime + more.totalExecTime,
                totalFetchTime + more.totalFetchTime,
                first == null || second == null ? null : first.plus(second));
    }
}
