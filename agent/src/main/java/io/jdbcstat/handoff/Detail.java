package io.jdbcstat.handoff;

import org.jspecify.annotations.Nullable;

/** What only few samples have. */
public final class Detail {
    public static final long NO_CPU_TIME = -1;

    /** The SQLSTATE of a pool's timeout. */
    public static final String TIMEOUT = "timeout";

    /** Null unless the call failed. */
    public @Nullable String sqlstate;

    /** The sample is of a prepare, not an execution. */
    public boolean plan;

    public long batchEntries;

    /** The application's frames, innermost first. */
    public StackTraceElement @Nullable [] stack;

    /** How many samples the stack stands for; 0 when it was not drawn at random. */
    public int probeWeight;

    public long cpuNanos = NO_CPU_TIME;

    /** How many samples the CPU time stands for. */
    public double cpuWeight;

    /** Null unless the execution is a slow example. */
    public @Nullable String slowThread;
}
