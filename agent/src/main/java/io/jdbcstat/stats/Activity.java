package io.jdbcstat.stats;

import io.jdbcstat.common.text.ThreadNames;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An open connection or a waiting borrower. What is unknown or does not apply is null.
 *
 * @param state one of the constants here
 * @param age time in that state
 * @param query the running statement, or else the last one
 * @param heldFor time since the connection was borrowed from {@code pool}
 * @param stack the thread's stack now, innermost first; empty unless asked for
 * @param serverPid the server's id of the connection
 * @param lastUsedSite the line that last used a borrowed connection, for when {@code borrowSite} is unknown
 */
public record Activity(
        String state,
        double age,
        @Nullable String db,
        @Nullable String user,
        @Nullable Long queryId,
        @Nullable String query,
        @Nullable String thread,
        @Nullable Double transactionAge,
        @Nullable String pool,
        @Nullable Double heldFor,
        @Nullable String borrowSite,
        List<String> stack,
        @Nullable String endpoint,
        @Nullable Long serverPid,
        @Nullable String lastUsedSite) {
    public static final String EXECUTING = "executing";
    public static final String FETCHING = "fetching";
    public static final String IDLE_IN_TRANSACTION = "idle in transaction";
    public static final String IDLE = "idle";
    public static final String WAITING = "waiting for connection";

    public Activity {
        thread = thread == null ? null : ThreadNames.safe(thread);
        pool = pool == null ? null : Credentials.removedFrom(pool);
    }
}
