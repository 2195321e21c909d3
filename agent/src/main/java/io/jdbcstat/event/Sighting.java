package io.jdbcstat.event;

import io.jdbcstat.stack.CallStack;
import io.jdbcstat.stats.Activity;
import org.jspecify.annotations.Nullable;

/**
 * What one connection, or one thread that waits for a pool, was doing at a glance. Times are of the monotonic clock.
 *
 * @param state one of the states of {@link Activity}
 * @param ending "commit" or "rollback" while it is inside that call
 * @param context of the last execution
 * @param thread null once it has died or moved on
 * @param threadMovedOn the borrower has borrowed again or ended its request, and still holds this connection
 */
public record Sighting(
        String state,
        long since,
        @Nullable Database database,
        @Nullable StatementHandle statement,
        @Nullable String ending,
        int context,
        @Nullable Thread thread,
        @Nullable String threadName,
        @Nullable Endpoint endpoint,
        @Nullable Long transactionSince,
        @Nullable Pool pool,
        @Nullable Long borrowedAt,
        @Nullable CallStack borrowStack,
        boolean threadMovedOn,
        @Nullable Long serverPid) {}
