package io.jdbcstat.cli.server;

import io.jdbcstat.common.text.ThreadNames;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One connection as the server shows it, in the words of pg_stat_activity. Times are milliseconds. What the role may not see is null.
 *
 * @param pid 0 for a prepared transaction, which holds locks without a connection
 * @param waitEvent such as {@code Lock:transactionid}
 * @param age time in its state
 * @param query its running or last statement, normalised
 * @param blockedBy the ids of those that hold a lock which it wants, or stand before it in the queue for one
 */
public record Backend(
        long pid,
        @Nullable String database,
        @Nullable String user,
        @Nullable String applicationName,
        @Nullable String clientAddress,
        @Nullable String state,
        @Nullable String waitEvent,
        @Nullable Double age,
        @Nullable Double transactionAge,
        @Nullable Double connectionAge,
        @Nullable String query,
        List<Long> blockedBy) {

    public Backend {
        applicationName = applicationName == null ? null : ThreadNames.ofClient(applicationName);
    }

    /** A blocker that the server does not list. */
    public static Backend unlisted(long pid, @Nullable String state) {
        return new Backend(pid, null, null, null, null, state, null, null, null, null, null, List.of());
    }
}
