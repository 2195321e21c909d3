package io.jdbcstat.probe;

import io.jdbcstat.handoff.Pool;
import io.jdbcstat.hook.Call;
import org.jspecify.annotations.Nullable;

/** A {@code getConnection} in progress. Unlike a {@link Frame} it hides nothing: a pool's validation query counts. */
final class Borrow extends Call {
    final Caller caller;
    final @Nullable Borrow outer;
    final Pool.Waiter waiter;

    @Nullable
    Borrow inner;

    Borrows.Source source;

    /** False when a call around or inside this one is the pool's. */
    boolean counts;

    /** A connection was opened during this call. */
    boolean opened;

    /** Where {@link #waiter} is listed, if it is. */
    @Nullable
    Pool listedIn;

    int slot;

    Borrow(Caller caller, @Nullable Borrow outer, Borrows.Source source) {
        this.caller = caller;
        this.outer = outer;
        this.waiter = new Pool.Waiter(caller);
        this.source = source;
    }

    void unlist() {
        if (listedIn != null) {
            listedIn.leave(slot);
            listedIn = null;
        }
    }

    /** Marks this call and those in progress inside it. */
    void noteOpened() {
        for (Borrow borrow = this; borrow != null && borrow.open; borrow = borrow.inner) {
            borrow.opened = true;
        }
    }

    /** Whether a driver's own source is opening this connection now, as some do without {@code Driver.connect}. */
    boolean isOpening(Object connection) {
        if (!open) {
            return false;
        }
        if (inner != null && inner.open) {
            return inner.isOpening(connection);
        }
        return !source.knownPool && connection.getClass().getName().startsWith(source.vendor);
    }
}
