package io.jdbcstat.record.probe.state;

import io.jdbcstat.event.Pool;
import io.jdbcstat.hook.Call;
import org.jspecify.annotations.Nullable;

/** A {@code getConnection} in progress. Unlike a {@link Frame} it hides nothing: a pool's validation query counts. */
public final class Borrow extends Call {
    public final ThreadState thread;
    public final @Nullable Borrow outer;
    public DataSourceState source;

    /** Null until the source has shown itself to be one. */
    public @Nullable Pool pool;

    public long since;

    /** False when a call around or inside this one is the pool's. */
    public boolean counts;

    /** A connection was opened during this call. */
    public boolean opened;

    private @Nullable Borrow inner;

    private Borrow(ThreadState thread, @Nullable Borrow outer, DataSourceState source) {
        this.thread = thread;
        this.outer = outer;
        this.source = source;
    }

    /** The thread's first that is not in progress. A new one gets this source; a used one still has its last. */
    public static Borrow claim(ThreadState thread, DataSourceState source) {
        Borrow borrow = thread.borrow;
        if (borrow == null) {
            borrow = new Borrow(thread, null, source);
            thread.borrow = borrow;
        }
        while (borrow.open) {
            if (borrow.inner == null) {
                borrow.inner = new Borrow(thread, borrow, source);
            }
            borrow = borrow.inner;
        }
        return borrow;
    }

    /** The one that waits for a pool, from this one inwards; null if none does. */
    @Nullable
    Borrow waiting() {
        Borrow next = inner;
        return !open ? null : counts ? this : next == null ? null : next.waiting();
    }

    /** Marks this call and those in progress inside it. */
    public void noteOpened() {
        for (Borrow borrow = this; borrow != null && borrow.open; borrow = borrow.inner) {
            borrow.opened = true;
        }
    }

    /** Whether a driver's own source is opening this connection now, as some do without {@code Driver.connect}. */
    public boolean isOpening(Object connection) {
        if (!open) {
            return false;
        }
        if (inner != null && inner.open) {
            return inner.isOpening(connection);
        }
        return !source.knownPool && connection.getClass().getName().startsWith(source.vendor);
    }
}
