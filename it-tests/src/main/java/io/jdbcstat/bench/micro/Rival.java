package io.jdbcstat.bench.micro;

/** Designs that live in the benchmark, to set beside the agent. */
public enum Rival {
    NONE,

    /** {@link SpinlockTable}. */
    SPINLOCK,

    /** Each thread counts in its own slot of one cache line: false sharing on purpose. */
    SHARED_LINE
}
