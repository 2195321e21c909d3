package io.jdbcstat.event;

import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/**
 * The sums of the events of one kind, subject and endpoint that were not sent. It has a cache line of cells for each
 * stripe, so threads on different cores share nothing.
 */
public final class Tally {
    public static final int COUNT = 0;
    public static final int NANOS = 1;

    /** As in an event; for requests, the pieces of their work that could not be followed. */
    public static final int AMOUNT = 2;

    public static final int MAX_NANOS = 3;

    /** For requests, those that could not be followed. */
    public static final int FAILURES = 4;

    /** An execution's fetch time, a transaction's length, or the executions that a request skipped. */
    public static final int SECOND = 5;

    /** A batch's entries, the commits that ended a transaction, a pool's timeouts, or a request's most executions. */
    public static final int THIRD = 6;

    private static final int CELLS = 8;

    public final long key;

    /** One of those of {@link Event}. */
    public final int kind;

    public final Subject subject;

    /** Null outside a request. */
    public final @Nullable Endpoint endpoint;

    /** It will soon be read for the last time. Aggregator only. */
    public volatile boolean retired;

    /** A line of padding comes first, since every thread reads the array's length. */
    private final AtomicLongArray cells;

    private final int stripeMask;

    /** {@code stripes}: a power of two. */
    public Tally(int kind, Subject subject, @Nullable Endpoint endpoint, int stripes) {
        this.key = keyOf(kind, subject, endpoint);
        this.kind = kind;
        this.subject = subject;
        this.endpoint = endpoint;
        this.stripeMask = stripes - 1;
        this.cells = new AtomicLongArray((stripes + 1) * CELLS);
    }

    public static long keyOf(int kind, Subject subject, @Nullable Endpoint endpoint) {
        return subject.key + kind + (endpoint == null ? 0 : endpoint.key * 62);
    }

    /** Counts one event. Returns false if another thread was at the same stripe; it is counted all the same. */
    public boolean count(int stripe, long nanos) {
        int index = indexOf(stripe, COUNT);
        long before = cells.getPlain(index);
        boolean alone = cells.getAndIncrement(index) == before;
        cells.getAndAdd(index + NANOS, nanos);
        raise(stripe, MAX_NANOS, nanos);
        return alone;
    }

    public void add(int stripe, int cell, long amount) {
        if (amount != 0) {
            cells.getAndAdd(indexOf(stripe, cell), amount);
        }
    }

    /** For a cell that holds a maximum. */
    public void raise(int stripe, int cell, long value) {
        int index = indexOf(stripe, cell);
        for (long seen = cells.get(index); seen < value && !cells.compareAndSet(index, seen, value); ) {
            seen = cells.get(index);
        }
    }

    public boolean isEmpty() {
        for (int index = CELLS; index < cells.length(); index++) {
            if (cells.get(index) != 0) {
                return false;
            }
        }
        return true;
    }

    /** What was added since the last call. */
    public long take(int cell) {
        long sum = 0;
        for (int stripe = 0; stripe <= stripeMask; stripe++) {
            sum += clear(indexOf(stripe, cell));
        }
        return sum;
    }

    /** The most that was raised to since the last call. */
    public long takeMax(int cell) {
        long max = 0;
        for (int stripe = 0; stripe <= stripeMask; stripe++) {
            max = Math.max(max, clear(indexOf(stripe, cell)));
        }
        return max;
    }

    private long clear(int index) {
        return cells.get(index) == 0 ? 0 : cells.getAndSet(index, 0);
    }

    private int indexOf(int stripe, int cell) {
        return ((stripe & stripeMask) + 1) * CELLS + cell;
    }
}
