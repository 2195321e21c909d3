package io.jdbcstat.aggregate.table;

import io.jdbcstat.event.Event;
import io.jdbcstat.stack.CallSiteChooser;
import io.jdbcstat.stats.BorrowSite;
import io.jdbcstat.stats.CallSite;
import io.jdbcstat.stats.PoolStats;
import io.jdbcstat.stats.analysis.Sums;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The running statistics of one pool. */
public final class PoolRow extends Inheritor<PoolStats> {
    public final Callers callers = new Callers();
    private final String name;
    private final RunningDistribution waits = new RunningDistribution();
    private final RunningDistribution holds = new RunningDistribution();
    private long failures;
    private long timeouts;
    private long earlierFailures;
    private long earlierTimeouts;

    PoolRow(String name) {
        this.name = name;
    }

    public void addWait(long header, long nanos) {
        waits.add(nanos, Event.weight(header));
        failures += Event.is(header, Event.FAILED) ? 1 : 0;
        timeouts += Event.is(header, Event.TIMED_OUT) ? 1 : 0;
    }

    public void addHold(long nanos, double weight) {
        holds.add(nanos, weight);
    }

    public void addWaits(Unsampled more, long moreFailures, long moreTimeouts) {
        waits.moments.add(more);
        failures += moreFailures;
        timeouts += moreTimeouts;
        markEstimated();
    }

    public void addHolds(Unsampled more) {
        holds.moments.add(more);
        markEstimated();
    }

    @Override
    PoolStats sum(PoolStats first, PoolStats second) {
        return Sums.of(first, second);
    }

    /** The connections that were out then are gone with their JVM. */
    @Override
    public void inherit(PoolStats saved) {
        List<BorrowSite> sites = saved.borrowSites().stream()
                .filter(site -> site.borrows() > 0)
                .map(site -> new BorrowSite(
                        site.frame(), site.borrows(), site.totalHoldTime(), site.samples(), 0, site.stacks()))
                .toList();
        super.inherit(new PoolStats(
                name, saved.waits(), saved.failures(), saved.timeouts(), saved.holds(), sites, saved.exact(), 0));
    }

    void resetExtremes() {
        waits.moments.resetExtremes();
        holds.moments.resetExtremes();
        inherited = inherited == null ? null : Extremes.reset(inherited);
    }

    PoolStats toStats() {
        PoolStats own = new PoolStats(
                name, waits.toDistribution(), failures, timeouts, holds.toDistribution(), List.of(), exact, 0);
        List<CallSite> sites = new ArrayList<>(callers.toSites(holds.moments, 0));
        sites.addAll(CallSiteChooser.asCallSites(inherited == null ? List.of() : inherited.borrowSites()));
        return CallSiteChooser.withSites(withInherited(own), sites, Map.of());
    }

    /** What the running minute has added; null if nothing. */
    @Nullable
    PoolStats minute() {
        return waits.isIdle() && holds.isIdle()
                ? null
                : new PoolStats(
                        name,
                        waits.minute(),
                        failures - earlierFailures,
                        timeouts - earlierTimeouts,
                        holds.minute(),
                        List.of(),
                        exact,
                        0);
    }

    void closeMinute() {
        waits.closeMinute();
        holds.closeMinute();
        earlierFailures = failures;
        earlierTimeouts = timeouts;
    }

    long bytes() {
        return name.length() + waits.bytes() + holds.bytes() + callers.bytes();
    }
}
