package io.jdbcstat.probe;

import io.jdbcstat.handoff.Detail;
import io.jdbcstat.handoff.Event;
import io.jdbcstat.handoff.IdleGap;
import io.jdbcstat.handoff.Policy;
import io.jdbcstat.handoff.Sample;
import io.jdbcstat.handoff.SampleQueues;
import io.jdbcstat.handoff.Series;
import io.jdbcstat.handoff.Switchboard;
import io.jdbcstat.handoff.Tally;
import io.jdbcstat.handoff.TallyBook;
import io.jdbcstat.handoff.TallyBooks;
import io.jdbcstat.handoff.Ticker;
import org.jspecify.annotations.Nullable;

/**
 * Gives a finished call its weight and hands it to the aggregator.
 *
 * <p>At a numeric rate a sample stands for 1/rate calls, and a full queue drops it. Under {@code auto} a thinned call
 * is counted in the thread's own {@link Tally} and its weight rides on the next sample, so neither thinning nor a full
 * queue loses a count. A virtual thread has no tallies, and weights its samples by their chance.
 */
record Recorder(Switchboard switchboard, Ticker ticker, SampleQueues queues, TallyBooks tallies, Series other) {
    /** A call this long is never thinned: half of the 20 ms that is promised. */
    static final long SLOW_NANOS = 10_000_000;

    /** The largest count that a float holds exactly. */
    private static final long MAX_WEIGHT = 1 << 24;

    /** By pressure: the executions of one series that a thread keeps in full. Beyond, it keeps this many in n. */
    private static final int[] KEPT = {0, 1024, 16, 0};

    /** By pressure: the halvings of the chance, where there is no tally. */
    private static final int[] HALVINGS = {0, 0, 4, 10};

    private static final int GAUGE_ONE_IN = 32;

    /** Whether a sample of weight 1 needs none of the care below: its row exists, and the queues have room. */
    boolean takesAsItIs(Series series) {
        return series.entry != null && queues.pressure == SampleQueues.RELAXED;
    }

    /** A sample of weight 1, for a call that must not be thinned. */
    Sample alone(Series series, long nanos) {
        return new Sample(affordable(series), nanos, 1);
    }

    /** At a numeric rate; null if skipped. */
    @Nullable
    Sample atFixedRate(Series series, long threshold, boolean drawn, long nanos) {
        float weight = threshold == Policy.ALWAYS ? 1 : (float) Policy.ALWAYS / threshold;
        if (drawn) {
            return new Sample(affordable(series), nanos, weight);
        }
        series.markSkipped(switchboard.epoch);
        if (series.skippedWeight < weight) {
            series.skippedWeight = weight;
        }
        return null;
    }

    /** Under {@code auto}; null if skipped. */
    @Nullable
    Sample adaptively(Caller caller, Series series, long threshold, boolean drawn, long nanos) {
        int pressure = queues.pressure;
        if (threshold == Policy.ALWAYS && pressure == SampleQueues.RELAXED) {
            return alone(series, nanos);
        }
        Tally tally = openTally(caller, series);
        if (tally == null && mayOpenTally(caller)) {
            tally = tallyOf(caller, affordable(series), nanos);
        }
        if (tally == null) {
            long lowered = Math.max(1, threshold >> HALVINGS[pressure]);
            return atFixedRate(series, lowered, drawn && (caller.nextRandom() >>> 24) % threshold < lowered, nanos);
        }
        tally.executed++;
        if (!drawn || (pressure != SampleQueues.RELAXED && !survivesPressure(caller, tally, pressure))) {
            return null;
        }
        Sample sample =
                new Sample(tally.series, nanos, (float) Math.min(MAX_WEIGHT, tally.executed - tally.handedOver));
        sample.link = tally;
        return sample;
    }

    /** Records a commit, a borrow or the like. These are counted in full at any rate, and thinned as under auto. */
    void measured(Caller caller, Series of, long nanos, long rows, @Nullable Detail detail) {
        Series series = of.current();
        long threshold = series.threshold;
        Sample sample = detail != null || nanos >= SLOW_NANOS
                ? alone(series, nanos)
                : adaptively(caller, series, threshold, Caller.isDrawn(caller.nextRandom(), threshold), nanos);
        if (sample != null) {
            sample.rows = rows;
            sample.detail = detail;
            send(caller, sample, true);
        }
    }

    /** Queues a new sample, or accounts for its loss. */
    boolean send(Caller caller, Sample sample, boolean adaptive) {
        // Both change once the aggregator has the sample.
        Object link = sample.link;
        float weight = sample.weight;
        if (offer(caller, sample)) {
            if (link != null) {
                ((Tally) link).handedOver += (long) weight;
            }
            return true;
        }
        if (link == null) {
            lose(caller, sample, adaptive);
        }
        return false;
    }

    /** Queues an event that is no execution of its own; its loss makes the row inexact. */
    boolean sendExtra(Caller caller, Event event) {
        if (offer(caller, event)) {
            return true;
        }
        event.series.markSkipped(switchboard.epoch);
        queues.refund(event.series);
        return false;
    }

    /** Gaps give way to executions when the queues fill. */
    void sendIdleGap(Caller caller, Series before, long nanos, @Nullable StackTraceElement site) {
        if (queues.pressure == SampleQueues.RELAXED && (before.entry != null || queues.charge(before))) {
            sendExtra(caller, new IdleGap(before, nanos, site));
        }
    }

    private boolean offer(Caller caller, Event event) {
        int stripe = queues.offer(caller.stripe, event);
        if (stripe < 0) {
            return false;
        }
        caller.stripe = stripe;
        if ((++caller.sent & (GAUGE_ONE_IN - 1)) == 0) {
            queues.gauge(stripe);
        }
        return true;
    }

    private void lose(Caller caller, Sample sample, boolean adaptive) {
        Series series = sample.series;
        Tally tally = adaptive && sample.weight == 1 ? tallyOf(caller, series, sample.elapsedNanos) : null;
        if (tally != null) {
            tally.executed++;
            return;
        }
        series.markSkipped(switchboard.epoch);
        queues.refund(series);
        if (series.kind == Series.Kind.STATEMENT) {
            queues.countDropped(sample.weight);
        }
    }

    /** The busier a series, the fewer of its samples get into a filling queue; so rare ones are thinned last. */
    private static boolean survivesPressure(Caller caller, Tally tally, int pressure) {
        return (tally.executed == 1 && tally.series.entry == null)
                || (caller.nextRandom() >>> 1) % tally.executed < KEPT[pressure];
    }

    static @Nullable Tally openTally(Caller caller, Series series) {
        TallyBook book = caller.book;
        return book == null || book.closed ? null : book.find(series);
    }

    private boolean mayOpenTally(Caller caller) {
        return !caller.virtual && tallies.hasRoom();
    }

    private @Nullable Tally tallyOf(Caller caller, Series series, long nanos) {
        Tally tally = openTally(caller, series);
        if (tally != null || !mayOpenTally(caller)) {
            return tally;
        }
        TallyBook book = caller.book;
        if (book == null || book.closed) {
            book = tallies.open(ticker.coarseNanos);
            caller.book = book;
        }
        tally = tallies.add(book, series);
        tally.firstNanos = nanos;
        return tally;
    }

    /** While the aggregator is too far behind to take more new texts, they count as {@code <other>}. */
    private Series affordable(Series series) {
        if (series.entry != null || series.kind != Series.Kind.STATEMENT || queues.charge(series)) {
            return series;
        }
        series.markSkipped(switchboard.epoch);
        return other;
    }
}
