package io.jdbcstat.event.queue;

import io.jdbcstat.event.Detail;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The clocks. Simulations override them. */
public class Clock {
    /** The thread's CPU time, or -1. Null until it is loaded, off the application's threads, and where there is none. */
    public volatile @Nullable LongSupplier cpuClock;

    public long nanoTime() {
        return System.nanoTime();
    }

    public long epochMillis() {
        return System.currentTimeMillis();
    }

    /** Negative where the JVM cannot tell. */
    public final long cpuNanos() {
        LongSupplier clock = cpuClock;
        return clock == null ? Detail.NO_CPU_TIME : clock.getAsLong();
    }
}
