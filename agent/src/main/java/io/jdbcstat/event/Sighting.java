package io.jdbcstat.event;

import io.jdbcstat.stack.CallStack;
import io.jdbcstat.stats.Activity;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one connection, or one thread that waits for a pool, was doing at a glance. Times are of the monotonic clock.
 *
 * @param state one of the states of {@link Activity}
 * @param context of the running execution, or else the last one
 * @param batch the texts of a running batch that has several; otherwise empty
 * @param ending "commit" or "rollback" while it is inside that call
 * @param thread null once it has died or moved on
 * @param writes the first statements with which its open transaction has written or locked
 * @param pool that has lent it, now or earlier
 * @param loan null unless the connection is out of its pool
 */
public record Sighting(
        String state,
        long since,
        @Nullable Database database,
        @Nullable Context context,
        List<BatchPart> batch,
        @Nullable String ending,
        @Nullable Thread thread,
        @Nullable String threadName,
        @Nullable Endpoint endpoint,
        @Nullable Long transactionSince,
        List<Context> writes,
        boolean moreWrites,
        @Nullable Pool pool,
        @Nullable Lent loan,
        @Nullable Long serverPid) {

    /** With {@code threadMovedOn}, the borrower has borrowed again or ended its request, and still holds it. */
    public record Lent(long since, @Nullable CallStack stack, boolean threadMovedOn) {}

    public @Nullable StatementHandle statement() {
        return context == null ? null : context.statement();
    }

    /** Inside an execute call, and not a commit or a rollback. */
    public boolean isInStatement() {
        return state.equals(Activity.EXECUTING) && ending == null;
    }

    /** The path of the last execution; empty if unknown. */
    public List<String> lastUse() {
        return context == null ? List.of() : context.path;
    }

    public @Nullable String endpointName() {
        return endpoint == null ? null : endpoint.name;
    }
}
