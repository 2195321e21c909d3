package io.jdbcstat.record.probe.state;

import io.jdbcstat.event.Context;
import io.jdbcstat.event.Request;
import io.jdbcstat.stack.CallStack;
import org.jspecify.annotations.Nullable;

/** A connection that is out of its pool. The connection's state and the pool's wrapper both refer to it. */
public final class Loan {
    private static final int MAX_EARLIER = 8;

    public final ConnectionState connection;
    public final Context context;
    public final long since;
    public final @Nullable Request request;
    public final @Nullable CallStack stack;

    /** A loan that the borrower still held when it took this one. */
    public final @Nullable Loan earlier;

    private final ThreadState borrower;
    private final int depth;

    /** It seemed to have leaked, and its pool was told. */
    private volatile boolean suspected;

    public Loan(
            ConnectionState connection,
            Context context,
            long since,
            ThreadState borrower,
            @Nullable Loan earlier,
            @Nullable CallStack stack) {
        this.connection = connection;
        this.context = context;
        this.since = since;
        this.borrower = borrower;
        this.request = borrower.visit().request;
        this.stack = stack;
        // Or a thread that always borrows before it returns would keep all its loans.
        this.earlier = earlier == null || earlier.depth == MAX_EARLIER ? null : earlier;
        this.depth = this.earlier == null ? 0 : this.earlier.depth + 1;
    }

    /** That loan or an earlier one, whichever is still out; null if none is. */
    public static @Nullable Loan firstOut(@Nullable Loan latest) {
        Loan loan = latest;
        while (loan != null && !loan.isOut()) {
            loan = loan.earlier;
        }
        return loan;
    }

    @SuppressWarnings("ReferenceEquality")
    public boolean isOut() {
        return connection.loan == this;
    }

    /** Each loan raises the alarm once, so one that is held on purpose costs little. */
    public void suspect() {
        if (!suspected) {
            suspected = true;
            context.pool().watch();
        }
    }

    public void end() {
        connection.loan = null;
        if (suspected) {
            context.pool().stopWatching();
        }
    }

    /** Whether the borrower has gone on to other work, which suggests a leak. */
    @SuppressWarnings("ReferenceEquality")
    boolean borrowerMovedOn() {
        Thread thread = borrower.thread();
        return thread == null || !thread.isAlive() || borrower.loan != this || isInLaterRequest();
    }

    @SuppressWarnings("ReferenceEquality")
    public boolean isInLaterRequest() {
        return borrower.visit().request != request;
    }
}
