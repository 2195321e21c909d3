package io.jdbcstat.record.probe.state;

import io.jdbcstat.event.Endpoint;
import io.jdbcstat.event.Parcel;
import io.jdbcstat.event.Pool;
import io.jdbcstat.stack.CallStack;
import org.jspecify.annotations.Nullable;

/**
 * A connection that is out of its pool. The connection's state and the pool's wrapper both refer to it.
 *
 * @param number which of the borrower's borrows it was
 * @param request the number of the borrower's request
 */
public record Loan(
        ConnectionState connection,
        Pool pool,
        long since,
        ThreadState borrower,
        int number,
        int request,
        @Nullable Endpoint endpoint,
        @Nullable CallStack stack) {
    /** Whether the borrower has gone on to other work, which suggests a leak. */
    boolean borrowerMovedOn() {
        Thread thread = borrower.thread();
        return thread == null || !thread.isAlive() || borrower.borrows != number || isInLaterRequest();
    }

    boolean isInLaterRequest() {
        return (borrower.endpoint() == null ? Parcel.NO_REQUEST : borrower.lastRequestNumber) != request;
    }
}
