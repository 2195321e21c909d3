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
        @Nullable Histogram execHistogram) {}
