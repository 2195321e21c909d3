package io.jdbcstat.history;

import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.Span;
import io.jdbcstat.stats.analysis.FleetSum;
import io.jdbcstat.stats.analysis.IncidentList;
import io.jdbcstat.stats.analysis.IncomparableException;
import io.jdbcstat.stats.analysis.PeriodSum;
import io.jdbcstat.stats.analysis.Steps;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Sums a period over runs, one at a time. */
final class PeriodReader {
    private final Volume.Shelf shelf;
    private final Span asked;
    private final Duration step;
    private final int maxRows;
    private final FleetSum fleet;
    private final Set<String> unreadable = new LinkedHashSet<>();

    /** @param kept about the time for which there are records */
    PeriodReader(Volume.Shelf shelf, Span asked, Span kept, int maxRows) {
        this.shelf = shelf;
        this.asked = asked;
        this.maxRows = maxRows;
        step = Steps.lengthFor(asked.within(kept));
        fleet = new FleetSum(asked, step, maxRows);
    }

    static Map<JvmRun, List<Volume>> byRun(Collection<Volume> volumes) {
        Map<JvmRun, List<Volume>> runs = new TreeMap<>(Comparator.comparingLong(JvmRun::startMs)
                .thenComparing(JvmRun::host)
                .thenComparingLong(JvmRun::pid));
        volumes.forEach(volume ->
                runs.computeIfAbsent(volume.run(), run -> new ArrayList<>()).add(volume));
        return runs;
    }

    /** Adds a run. If it has ended by the end of the period, nobody will see its open incidents end. */
    void add(Collection<Volume> volumes, boolean ended) {
        add(sum(volumes, asked), ended);
    }

    /** Adds the run that is still going on. Its open minute may have been closed and stored since. */
    void add(Collection<Volume> volumes, Snapshot openMinute) {
        Span open = openMinute.info().span();
        PeriodSum run = sum(volumes, asked.within(new Span(Instant.MIN, open.from())));
        if (open.overlaps(asked) && openMinute.info().observedMs() > 0) {
            run.add(openMinute);
        }
        add(run, false);
    }

    private PeriodSum sum(Collection<Volume> volumes, Span wanted) {
        PeriodSum run = new PeriodSum(asked, step, maxRows);
        new RunReader(shelf, run, unreadable::add).read(volumes, wanted);
        return run;
    }

    private void add(PeriodSum run, boolean ended) {
        try {
            if (!run.isEmpty()) {
                Snapshot jvm = run.result();
                fleet.add(
                        ended ? jvm.withIncidents(IncidentList.cutUnlessSeenAfter(Instant.MAX, jvm.incidents())) : jvm);
            }
        } catch (IncomparableException e) {
            unreadable.add(run.result().info().jvmName() + ": " + e.getMessage());
        }
    }

    void leftOut(String why) {
        unreadable.add(why);
    }

    Snapshot result() {
        return fleet.result(List.copyOf(unreadable));
    }
}
