package io.jdbcstat.load;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.stream.LongStream;

/** CPU time by thread, which is exact to the nanosecond where the process's moves in steps of 10 ms. */
public final class ThreadCpu {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private ThreadCpu() {}

    /** Of the Java threads that are alive. */
    public static long totalNanos() {
        return LongStream.of(THREADS.getThreadCpuTime(THREADS.getAllThreadIds()))
                .filter(nanos -> nanos > 0)
                .sum();
    }
}
