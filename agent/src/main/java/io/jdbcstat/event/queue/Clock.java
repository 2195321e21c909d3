package io.jdbcstat.event.queue;

import io.jdbcstat.event.Detail;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The clock, and a coarse copy of it that the aggregator publishes whenever it wakes. An execution of a very hot
 * statement reads only the copy.
 *
 * <p>An execution that saw two ticks go by lasted at least from the first of them until now. Each tick is stamped after
 * it is published, so that bound holds however long the aggregator was kept from running: a stalled clock can hide a
 * slow execution, but cannot invent one.
 */
public class Clock {
    /** The time between ticks while skipped executions depend on them. */
    public static final long FAST_PERIOD_NANOS = 5_000_000;

    /** The time between ticks otherwise. */
    public static final long SLOW_PERIOD_NANOS = 40_000_000;

    private static final int REMEMBERED = 1024;

    private final long[] stamps = new long[REMEMBERED];

    public volatile int tick;

    /** {@link #nanoTime} at the last tick. */
    public volatile long coarseNanos;

    /** The thread's CPU time, or -1. Null until it is loaded, off the application's threads, and where there is none. */
    public volatile @Nullable LongSupplier cpuClock;

    public Clock(long startNanos) {
        coarseNanos = startNanos;
        stamps[0] = startNanos;
    }

    /** Overridden by simulations. */
    public long nanoTime() {
        return System.nanoTime();
    }

    /** Overridden by simulations. */
    public long epochMillis() {
        return System.currentTimeMillis();
    }

    /** Negative where the JVM cannot tell. */
    public final long cpuNanos() {
        LongSupplier clock = cpuClock;
        return clock == null ? Detail.NO_CPU_TIME : clock.getAsLong();
    }

    /** Aggregator only. */
    public final void advance(long now) {
        int next = tick + 1;
        coarseNanos = now;
        tick = next;
        stamps[next & (REMEMBERED - 1)] = nanoTime();
    }

    /** Whether a whole period has passed since {@code startTick} was read. */
    public final boolean outlastedPeriod(int startTick) {
        return tick - startTick >= 2;
    }

    /** The age of an execution that {@link #outlastedPeriod}, to within half a period. */
    public final long estimateElapsed(int startTick, long startCoarseNanos) {
        long now = nanoTime();
        if (tick - startTick >= REMEMBERED - 1) {
            return now - startCoarseNanos - FAST_PERIOD_NANOS / 2;
        }
        long firstTickAfter = stamps[(startTick + 1) & (REMEMBERED - 1)];
        long unknownPart = Math.min(firstTickAfter - startCoarseNanos, 2 * FAST_PERIOD_NANOS);
        return now - firstTickAfter + Math.max(0, unknownPart) / 2;
    }
}
