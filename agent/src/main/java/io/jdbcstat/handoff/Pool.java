package io.jdbcstat.handoff;

import io.jdbcstat.sql.Dialect;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** A {@code DataSource} that lends connections, and the threads that wait for it. It does not refer to the source. */
public final class Pool {
    /** A thread inside {@code getConnection}. */
    public static final class Waiter {
        final Worker worker;
        public long since;

        public Waiter(Worker worker) {
            this.worker = worker;
        }
    }

    private static final int SLOTS = 1024;
    private static final int MAX_TRIES = 32;

    /** Slots that threads try first lie a cache line apart. */
    private static final int SPACING = 17;

    public final String name;
    public final Series waits;
    public final Series holds;

    final AtomicReferenceArray<@Nullable Waiter> waiters = new AtomicReferenceArray<>(SLOTS);

    public Pool(String name) {
        this.name = name;
        Database owner = new Database(name, null, Dialect.UNKNOWN);
        waits = Series.of(Series.Kind.POOL_WAIT, owner);
        holds = Series.of(Series.Kind.POOL_HOLD, owner);
    }

    /** Returns the slot to {@link #leave}, or -1 when there are too many waiters to list. */
    public int enter(Waiter waiter, int threadNumber) {
        for (int step = 0; step < MAX_TRIES; step++) {
            int slot = (threadNumber * SPACING + step) & (SLOTS - 1);
            if (waiters.get(slot) == null && waiters.compareAndSet(slot, null, waiter)) {
                return slot;
            }
        }
        return -1;
    }

    public void leave(int slot) {
        if (slot >= 0) {
            waiters.lazySet(slot, null);
        }
    }
}
