package io.jdbcstat.aggregate.table;

import io.jdbcstat.event.Borrowed;
import io.jdbcstat.event.Returned;
import io.jdbcstat.stack.CallSiteChooser;
import io.jdbcstat.stats.PoolStats;
import java.util.List;
import java.util.Map;

/** The running statistics of one pool. */
public final class PoolRow {
    private final String name;
    private final RunningDistribution waits = new RunningDistribution();
    private final RunningDistribution holds = new RunningDistribution();
    final Callers callers = new Callers();
    private long failures;
    private long timeouts;
    boolean exact = true;

    PoolRow(String name) {
        this.name = name;
    }

    public void add(Borrowed borrow) {
        waits.add(borrow.waitNanos);
        boolean timedOut = borrow.outcome == Borrowed.Outcome.TIMED_OUT;
        timeouts += timedOut ? 1 : 0;
        failures += timedOut || borrow.outcome == Borrowed.Outcome.FAILED ? 1 : 0;
    }

    /** {@code path}: of the borrow; empty if no stack was taken. */
    public void add(Returned returned, List<String> path, int weight) {
        holds.add(returned.holdNanos);
        if (returned.costly) {
            callers.addCostly(returned.holdNanos, 1);
        }
        if (!path.isEmpty()) {
            callers.add(path, weight, returned.holdNanos, returned.costly, holds.moments);
        }
        if (!path.isEmpty() || returned.costly || ((long) holds.moments.count & 63) == 0) {
            callers.steer(returned.pool, holds.moments.count, holds.moments.total, returned.holdNanos, false);
        }
    }

    public void addCounted(long moreWaits, long moreFailures, long moreTimeouts, long moreHolds) {
        waits.addUntimed((double) moreWaits);
        holds.addUntimed((double) moreHolds);
        failures += moreFailures;
        timeouts += moreTimeouts;
        exact = false;
    }

    public void restore(PoolStats saved, PathPool pool) {
        waits.restore(saved.waits());
        holds.restore(saved.holds());
        failures += saved.failures();
        timeouts += saved.timeouts();
        exact &= saved.exact();
        callers.restore(
                CallSiteChooser.asCallSites(saved.borrowSites()), saved.holds().timing(), pool);
    }

    void resetExtremes() {
        waits.moments.resetExtremes();
        holds.moments.resetExtremes();
    }

    PoolStats toStats() {
        PoolStats sums = new PoolStats(
                name, waits.toDistribution(), failures, timeouts, holds.toDistribution(), List.of(), exact, 0);
        return CallSiteChooser.withSites(sums, callers.toSites(holds.moments, 0), Map.of());
    }

    long bytes() {
        return name.length() + waits.bytes() + holds.bytes() + callers.bytes();
    }
}
