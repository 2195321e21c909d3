package io.jdbcstat.snapshot;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Everything that the agent knew at one moment. Immutable, and free of literals and credentials. All times in this
 * package are milliseconds.
 *
 * @param windows the recent minutes, oldest first; the last one is still running
 * @param sources the JVMs that a merged snapshot was made from; empty for a single JVM
 */
public record Snapshot(
        Info info,
        List<StatementStats> statements,
        List<Activity> activity,
        List<Finding> findings,
        List<TransactionStats> transactions,
        List<PoolStats> pools,
        List<Window> windows,
        @Nullable BorrowTimeout lastBorrowTimeout,
        List<SourceTotals> sources) {}
