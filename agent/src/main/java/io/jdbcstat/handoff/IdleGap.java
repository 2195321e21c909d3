package io.jdbcstat.handoff;

import org.jspecify.annotations.Nullable;

/** Time that a transaction stayed open and unused after a statement. */
public final class IdleGap extends Event {
    /** This gap, and the ones before it that were too short to report. */
    public final long nanos;

    /** Where the statement was sent from, if that execution was probed. */
    public final @Nullable StackTraceElement site;

    public IdleGap(Series series, long nanos, @Nullable StackTraceElement site) {
        super(series);
        this.nanos = nanos;
        this.site = site;
    }
}
