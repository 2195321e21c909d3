package io.jdbcstat.handoff;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The time that stack walks and CPU clock reads may take: 0.5% of one core, with ten seconds' worth saved up. The last
 * part of the savings is kept for statements that have no call site yet.
 */
public final class ProbeBudget {
    private static final int SHARE_OF_A_CORE = 200;
    private static final long MAX_SAVED_NANOS = 10_000_000_000L / SHARE_OF_A_CORE;
    private static final long RESERVE_NANOS = MAX_SAVED_NANOS * 2 / 5;

    /** A longer probe was preempted, or loaded classes. */
    private static final long MAX_CHARGE_NANOS = 200_000;

    /** Probes that a series gets at one chance before it is halved. */
    private static final int PROBES_WHEN_RICH = 128;

    private static final int PROBES_WHEN_POOR = 8;

    private final AtomicLong savedNanos = new AtomicLong(MAX_SAVED_NANOS);

    /** The thread's CPU time, or -1. Null until it is loaded, off the application's threads, and where the JVM has none. */
    public volatile @Nullable LongSupplier cpuClock;

    /** How many samples the probe of a series whose draw came up stands for; 0 if it is refused. */
    public int grant(Series series, ProbeOdds odds) {
        long saved = savedNanos.get();
        // A flood of one-off texts stops at 0, which leaves a little for a statement that comes back.
        long floor = series.hasCallSite ? RESERVE_NANOS : odds.wasRefused() ? -RESERVE_NANOS / 4 : 0;
        return odds.settle(saved > floor, saved > RESERVE_NANOS * 3 / 2 ? PROBES_WHEN_RICH : PROBES_WHEN_POOR);
    }

    /** Whether a slow execution or a finding may have its stack. One that is rare by nature may overdraw. */
    public boolean grantsEvidence(boolean rare) {
        return savedNanos.get() > (rare ? -RESERVE_NANOS / 2 : RESERVE_NANOS);
    }

    /** Doubled, because the aggregator spends about as much again on the result. */
    public void spend(long nanos) {
        savedNanos.addAndGet(-2 * Math.min(nanos, MAX_CHARGE_NANOS));
    }

    /** Aggregator only. */
    public void earn(long elapsedNanos) {
        savedNanos.addAndGet(Math.min(elapsedNanos / SHARE_OF_A_CORE, MAX_SAVED_NANOS - savedNanos.get()));
    }
}
