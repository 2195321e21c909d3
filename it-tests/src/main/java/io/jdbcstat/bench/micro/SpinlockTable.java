package io.jdbcstat.bench.micro;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * The design of pg_stat_statements at its best: the executing thread updates its statement's entry under that entry's
 * spinlock. It looks nothing up, and keeps no histogram, call site or activity.
 */
final class SpinlockTable {
    /** As PostgreSQL does, a waiter sleeps when the holder seems to have lost its core. */
    private static final int SPINS_BEFORE_SLEEP = 1000;

    private static final long SLEEP_NANOS = 1_000_000;

    private final Entry[] entries;

    SpinlockTable(int statements) {
        entries = Stream.generate(Entry::new).limit(statements).toArray(Entry[]::new);
    }

    void record(int statement, long nanos, long rows) {
        Entry entry = entries[statement];
        for (int spins = 1; entry.locked.get() || !entry.locked.compareAndSet(false, true); spins++) {
            if (spins % SPINS_BEFORE_SLEEP == 0) {
                LockSupport.parkNanos(SLEEP_NANOS);
            }
            Thread.onSpinWait();
        }
        entry.add(nanos, rows);
        entry.locked.setRelease(false);
    }

    @SuppressWarnings("UnusedVariable") // Only the cost of keeping the figures is of interest.
    private static final class Entry {
        final AtomicBoolean locked = new AtomicBoolean();
        long calls;
        long rows;
        long total;
        long min = Long.MAX_VALUE;
        long max;
        double mean;
        double squares;

        void add(long nanos, long moreRows) {
            calls++;
            rows += moreRows;
            total += nanos;
            min = Math.min(min, nanos);
            max = Math.max(max, nanos);
            double before = nanos - mean;
            mean += before / calls;
            squares += before * (nanos - mean);
        }
    }
}
