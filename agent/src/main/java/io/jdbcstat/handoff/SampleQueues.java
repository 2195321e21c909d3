package io.jdbcstat.handoff;

import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The bounded queues from the application's threads to the aggregator, one for each core.
 *
 * <p>Java cannot tell which core a thread is on, so threads are dealt to stripes in turn, and move on to the next when
 * theirs is full. An offer never waits. The total capacity is fixed, whatever the core count, and so is the memory that
 * queued samples can keep alive through texts that the table does not hold.
 */
public final class SampleQueues {
    /** The levels of {@link #pressure}: under half full, then from 1/2, 3/4 and 7/8. */
    public static final int RELAXED = 0;

    public static final int FILLING = 1;
    public static final int NEARLY_FULL = 2;
    public static final int FULL = 3;

    private static final int CAPACITY = 1 << 17;
    private static final int MAX_STRIPES = 256;
    private static final int TEXT_BYTES_PER_ROW = 800;
    private static final int MIN_TEXT_BYTES = 4_000_000;
    private static final int SAMPLE_BYTES = 64;

    /** Stripes that one thread tries before it gives up. */
    private static final int MAX_TRIES = 8;

    /** Dropped weights are summed in fixed point. */
    private static final double DROPPED_SCALE = 1024;

    private static final AtomicIntegerFieldUpdater<Series> CHARGED =
            AtomicIntegerFieldUpdater.newUpdater(Series.class, "charged");

    private final Stripe[] stripes;
    private final long maxTextBytes;
    private final AtomicLong textBytes = new AtomicLong();
    private final AtomicLong dropped = new AtomicLong();

    /** Raised by producers, lowered by the aggregator. Under {@code auto} producers thin their samples by it. */
    public volatile int pressure;

    /** The aggregator while it sleeps. */
    public volatile @Nullable Thread sleeper;

    SampleQueues(int cores, int maxRows) {
        int count = Math.min(MAX_STRIPES, Integer.highestOneBit(Math.max(1, 2 * cores - 1)));
        stripes = new Stripe[count];
        for (int i = 0; i < count; i++) {
            stripes[i] = new Stripe(CAPACITY / count);
        }
        maxTextBytes = Math.max(MIN_TEXT_BYTES, (long) maxRows * TEXT_BYTES_PER_ROW);
    }

    /** A first stripe for a new thread. */
    public int deal(int threadNumber) {
        return threadNumber & (stripes.length - 1);
    }

    /** Returns the stripe that took the event, or -1. */
    public int offer(int stripe, Event event) {
        return stripes[stripe].queue.offer(event) ? stripe : offerElsewhere(stripe, event);
    }

    private int offerElsewhere(int full, Event event) {
        wakeAggregator();
        for (int step = 1; step < Math.min(MAX_TRIES, stripes.length); step++) {
            int stripe = (full + step) & (stripes.length - 1);
            if (stripes[stripe].queue.offer(event)) {
                return stripe;
            }
        }
        raisePressure(FULL);
        return -1;
    }

    /** Looks at how full a stripe is. That reads the consumer's cache line, so producers do it only now and then. */
    public void gauge(int stripe) {
        int eighths = 8 * stripes[stripe].size() / stripes[stripe].capacity;
        if (eighths >= 1) {
            wakeAggregator();
        }
        if (eighths >= 4) {
            raisePressure(eighths >= 7 ? FULL : eighths >= 6 ? NEARLY_FULL : FILLING);
        }
    }

    private void raisePressure(int level) {
        if (pressure < level) {
            pressure = level;
        }
    }

    public void wakeAggregator() {
        Thread thread = sleeper;
        if (thread != null) {
            sleeper = null;
            LockSupport.unpark(thread);
        }
    }

    /** Makes room for a text that the table does not hold yet; false when the budget is spent. */
    public boolean charge(Series series) {
        if (series.charged != 0) {
            return true;
        }
        int bytes = series.bytes();
        long used = textBytes.get();
        if (used > maxTextBytes / 8) {
            wakeAggregator();
        }
        if (used + bytes > maxTextBytes) {
            return false;
        }
        if (CHARGED.compareAndSet(series, 0, 1)) {
            textBytes.addAndGet(bytes);
        }
        return true;
    }

    public void refund(Series series) {
        if (series.charged != 0 && CHARGED.compareAndSet(series, 1, 0)) {
            textBytes.addAndGet(-series.bytes());
        }
    }

    /** Empty queues keep no text alive, so this frees any charge whose sender failed before it queued. Aggregator only. */
    public void forgiveIfEmpty() {
        for (Stripe stripe : stripes) {
            if (stripe.size() > 0) {
                return;
            }
        }
        textBytes.set(0);
    }

    public void countDropped(double weight) {
        dropped.addAndGet(Math.round(weight * DROPPED_SCALE));
    }

    /** Since the JVM started. */
    public long dropped() {
        return Math.round(dropped.get() / DROPPED_SCALE);
    }

    public int stripeCount() {
        return stripes.length;
    }

    public Stripe stripe(int index) {
        return stripes[index];
    }

    public long bytes() {
        long bytes = (long) CAPACITY * Integer.BYTES + Math.max(0, textBytes.get());
        for (Stripe stripe : stripes) {
            bytes += (long) stripe.size() * SAMPLE_BYTES;
        }
        return bytes;
    }
}
