package io.jdbcstat.agent;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The calling thread's CPU time in nanoseconds; -1 on a virtual thread, or while the application has it turned off. */
final class CpuClock implements LongSupplier {
    // Unlike the platform MBean server, this bean does not start java.util.logging.
    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();

    static @Nullable LongSupplier ifSupported() {
        CpuClock clock = new CpuClock();
        return clock.threads.isCurrentThreadCpuTimeSupported() ? clock : null;
    }

    @Override
    public long getAsLong() {
        return threads.getCurrentThreadCpuTime();
    }
}
