package io.jdbcstat.aggregate.control;

import io.jdbcstat.stats.Snapshot;

/** A reader's share of a snapshot. The next snapshot waits until it is closed, so keep no part of it after that. */
public interface LentSnapshot extends AutoCloseable {
    Snapshot snapshot();

    /** Whether other readers wait for this one. */
    boolean isAwaited();

    /** Any thread may close it, and more than once. */
    @Override
    void close();
}
