package io.jdbcstat.probe;

import io.jdbcstat.handoff.Detail;
import io.jdbcstat.handoff.ProbeBudget;
import io.jdbcstat.handoff.ProbeOdds;
import io.jdbcstat.handoff.Series;
import io.jdbcstat.handoff.Stacks;
import io.jdbcstat.handoff.Ticker;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Stack walks and CPU clock reads, paid for from the {@link ProbeBudget}. */
record CostlyProbes(Ticker ticker, ProbeBudget budget, Stacks stacks) {
    private static final long CPU_READS_NANOS = 1000;

    /** How many calls a probe of this one would stand for; 0 for no probe. */
    int weigh(Series series, long random) {
        return weigh(series, series.probes, random);
    }

    int weigh(Series series, ProbeOdds odds, long random) {
        return odds.due(random) != 0 ? budget.grant(series, odds) : 0;
    }

    long cpuNanos() {
        LongSupplier clock = budget.cpuClock;
        return clock == null ? Detail.NO_CPU_TIME : clock.getAsLong();
    }

    long cpuNanosSince(long start) {
        long end = start < 0 ? start : cpuNanos();
        budget.spend(CPU_READS_NANOS);
        return end < 0 ? Detail.NO_CPU_TIME : end - start;
    }

    StackTraceElement[] stack() {
        long start = ticker.nanoTime();
        StackTraceElement[] stack = stacks.capture();
        budget.spend(ticker.nanoTime() - start);
        return stack;
    }

    StackTraceElement @Nullable [] evidence(boolean rare) {
        return budget.grantsEvidence(rare) ? stack() : null;
    }

    static @Nullable StackTraceElement siteOf(StackTraceElement @Nullable [] stack) {
        return stack == null || stack.length == 0 ? null : stack[0];
    }
}
