package io.jdbcstat.event.queue;

import io.jdbcstat.event.Parcel;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The bounded queues from the application's threads to the aggregator, one for each core.
 *
 * <p>Java cannot tell which core a thread is on. So threads are dealt to the queues in turn, and one that meets another
 * at its queue moves to the next. An offer never waits. The total capacity is fixed, whatever the number of cores.
 */
public final class ParcelQueues {
    /** What an offer came to. */
    public enum Offer {
        TAKEN,
        TAKEN_AFTER_CONTENTION,
        REFUSED
    }

    private static final int CAPACITY = 1 << 13;
    private static final int MIN_CAPACITY_EACH = 1 << 7;
    private static final long MAX_BYTES_FOR_TESTS = 256L << 20;

    /** Dropped weights are summed in fixed point. */
    private static final double DROPPED_SCALE = 1024;

    private final Stripe[] stripes;
    private final LongAdder dropped = new LongAdder();
    private final AtomicReference<@Nullable Thread> sleeper = new AtomicReference<>();

    ParcelQueues(int cores) {
        int count = Math.min(CAPACITY / MIN_CAPACITY_EACH, Integer.highestOneBit(Math.max(1, 2 * cores - 1)));
        stripes = new Stripe[count];
        long forTests = Math.min(MAX_BYTES_FOR_TESTS, Runtime.getRuntime().maxMemory() / 8) / Parcel.BYTES;
        AtomicInteger roomForTests = new AtomicInteger((int) forTests);
        for (int i = 0; i < count; i++) {
            stripes[i] = new Stripe(CAPACITY / count, roomForTests);
        }
    }

    public Offer offer(int stripe, Parcel parcel) {
        return stripe(stripe).offer(parcel);
    }

    /**
     * How many eighths of a queue are taken. From one, the aggregator is woken. That reads the consumer's cache line,
     * so producers do it only now and then.
     */
    public int gauge(int stripe) {
        int eighths = 8 * stripe(stripe).size() / stripe(stripe).capacity;
        if (eighths >= 1) {
            wakeAggregator();
        }
        return eighths;
    }

    /** Aggregator only: null when it has woken. */
    public void noteSleeping(@Nullable Thread aggregator) {
        sleeper.set(aggregator);
    }

    public void wakeAggregator() {
        if (sleeper.get() != null) {
            LockSupport.unpark(sleeper.getAndSet(null));
        }
    }

    public void countDropped(double weight) {
        dropped.add(Math.round(weight * DROPPED_SCALE));
    }

    /** Since the JVM started. */
    public long dropped() {
        return Math.round(dropped.sum() / DROPPED_SCALE);
    }

    /** Whether tests have run in this JVM. A large suite's snapshot is then worth a longer wait. */
    public boolean haveCarriedTests() {
        for (Stripe stripe : stripes) {
            if (stripe.hasCarriedTests) {
                return true;
            }
        }
        return false;
    }

    /** A power of two. */
    public int stripeCount() {
        return stripes.length;
    }

    /** Any number names a stripe. */
    public Stripe stripe(int number) {
        return stripes[number & (stripes.length - 1)];
    }

    public long bytes() {
        long bytes = (long) CAPACITY * Integer.BYTES;
        for (Stripe stripe : stripes) {
            bytes += (long) stripe.size() * Parcel.BYTES;
        }
        return bytes;
    }
}
