package io.jdbcstat.event;

import io.jdbcstat.stack.CallStack;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What only few borrows and returns have. */
public final class BorrowDetail extends Topic {
    public final Context context;

    /** Of the borrow. */
    public final @Nullable CallStack stack;

    /** Its request already holds a connection of this pool, on which this ran last; else null. */
    public final @Nullable StatementHandle heldAfter;

    /** What was open at a timeout; empty otherwise, and for all but one timeout a second. */
    public final List<Sighting> sightings;

    /** The thread that noted those down; null if none were. */
    public final @Nullable Thread waiter;

    public BorrowDetail(
            Context context, @Nullable CallStack stack, @Nullable StatementHandle heldAfter, List<Sighting> sightings) {
        this.context = context;
        this.stack = stack;
        this.heldAfter = heldAfter;
        this.sightings = sightings;
        this.waiter = sightings.isEmpty() ? null : Thread.currentThread();
    }
}
