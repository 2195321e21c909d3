package io.jdbcstat.stats;

import io.jdbcstat.common.text.ThreadNames;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An open connection or a waiting borrower. What is unknown or does not apply is null.
 *
 * @param state one of the constants here
 * @param age time in that state
 * @param query the running statement, or else the last one
 * @param pool that it is out of, waits for, or lies free in
 * @param heldFor time since the connection was borrowed from {@code pool}
 * @param stack the thread's stack now, innermost first; empty unless asked for
 * @param serverPid the server's id of the connection
 * @param lastUsedSite the line that sends {@code query}, unless the connection is free
 * @param writes those of its open transaction, in their order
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
        @Nullable String lastUsedSite,
        List<Write> writes) {
    public static final String EXECUTING = "executing";
    public static final String FETCHING = "fetching";
    public static final String IDLE_IN_TRANSACTION = "idle in transaction";
    public static final String IDLE = "idle";
    public static final String WAITING = "waiting for connection";

    public Activity {
        thread = thread == null ? null : ThreadNames.safe(thread);
        pool = pool == null ? null : Credentials.removedFrom(pool);
    }

    public boolean isExecuting() {
        return state.equals(EXECUTING);
    }

    public boolean isRunning() {
        return isExecuting() || state.equals(FETCHING);
    }

    /** Idle, and not borrowed. */
    public boolean isFree() {
        return state.equals(IDLE) && heldFor == null;
    }

    /** A connection that its pool has not lent, or has got back. */
    public boolean isInPool() {
        return pool != null && heldFor == null && !state.equals(WAITING);
    }

    /** The one line that views show, as far as lines are known: of a running statement, or else where the holding began. */
    public @Nullable String site() {
        if (isRunning() && lastUsedSite != null) {
            return lastUsedSite;
        }
        String firstWrite = writes.isEmpty() ? null : writes.get(0).callSite();
        return borrowSite != null ? borrowSite : firstWrite != null ? firstWrite : lastUsedSite;
    }

    /** Of the row of its statement. */
    public StatementKey key() {
        return new StatementKey(
                Objects.requireNonNullElse(queryId, StatementKey.UNKNOWN_ID),
                Objects.requireNonNullElse(db, ""),
                user,
                true);
    }

    public Activity withLines(@Nullable String borrowed, @Nullable String lastUsed, List<String> frames) {
        return new Activity(
                state,
                age,
                db,
                user,
                queryId,
                query,
                thread,
                transactionAge,
                pool,
                heldFor,
                borrowed,
                frames,
                endpoint,
                serverPid,
                lastUsed,
                writes);
    }
}
