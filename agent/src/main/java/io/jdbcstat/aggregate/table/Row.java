package io.jdbcstat.aggregate.table;

import io.jdbcstat.stats.Figure;
import io.jdbcstat.stats.Histogram;
import io.jdbcstat.stats.RunningTotals;
import io.jdbcstat.stats.Totals;
import io.jdbcstat.stats.Work;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row of a {@link BoundedTable}. It counts into the running minute, so what a minute has gained needs no subtraction.
 *
 * @param <S> its form in a snapshot
 */
public abstract class Row<R extends Row<R, S>, S> extends Inheritor<S> {
    long tableKey;
    long order;
    long chargedBytes;

    /** Calls or requests, halved every ten minutes. */
    double usage;

    final RunningTotals minute;
    final Moments moments = new Moments();
    final Latencies latencies = new Latencies();
    private Totals earlierMinutes = Totals.NONE;

    /** What evicted rows had gained in the running minute, which is also a part of what it inherited from them. */
    private Totals evictedGain = Totals.NONE;

    private Histogram evictedLatencies = Histogram.EMPTY;

    /** The row {@code <other>}, once this one has been folded into it. */
    private @Nullable Row<R, S> foldedInto;

    Row(List<Figure> figures) {
        minute = new RunningTotals(figures);
    }

    public final void add(Figure figure, double amount) {
        minute.add(figure, amount);
    }

    final double own(Figure figure) {
        return earlierMinutes.get(figure) + minute.get(figure);
    }

    final Totals ownTotals() {
        return earlierMinutes.plus(minute.toTotals());
    }

    final Totals minuteGain() {
        return Work.neverFalling(minute.toTotals().plus(evictedGain));
    }

    final Histogram minuteLatencies() {
        return latencies.minute().plus(evictedLatencies);
    }

    /** Takes over the sums of evicted rows. They are added among themselves first, since its own histograms are wide. */
    final void absorb(List<R> evicted) {
        S all = null;
        Histogram inMinute = Histogram.EMPTY;
        for (R row : evicted) {
            ((Row<R, S>) row).foldedInto = this;
            all = all == null ? row.asOther() : sum(all, row.asOther());
            evictedGain = evictedGain.plus(row.minuteGain());
            inMinute = inMinute.plus(row.minuteLatencies());
        }
        if (all != null) {
            inherit(all);
            evictedLatencies = evictedLatencies.plus(inMinute);
        }
    }

    /** The row that has this one's figures now. */
    final Row<R, S> successor() {
        return foldedInto == null ? this : foldedInto;
    }

    /** Whether a minute with this gain has anything to show. */
    static boolean isActive(Totals gain) {
        return !gain.with(Figure.CALLS_VARIANCE, 0).equals(Totals.NONE);
    }

    void closeMinute() {
        earlierMinutes = ownTotals();
        minute.clear();
        latencies.closeMinute();
        evictedGain = Totals.NONE;
        evictedLatencies = Histogram.EMPTY;
    }

    /** Its figures as a part of the row {@code <other>}. */
    abstract S asOther();

    /** Called as it leaves the table. */
    void retire() {}

    /** The time that it has gained in the running minute. */
    abstract double minuteTime();

    abstract void keepPaths(PathPool pool);

    abstract long bytes();
}
