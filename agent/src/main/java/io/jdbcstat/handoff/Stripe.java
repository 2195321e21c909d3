package io.jdbcstat.handoff;

import org.jctools.queues.atomic.MpscAtomicArrayQueue;
import org.jspecify.annotations.Nullable;

/** One of the {@link SampleQueues}. */
public final class Stripe {
    private static final long STUCK_NANOS = 2_000_000_000L;

    final int capacity;
    volatile MpscAtomicArrayQueue<Event> queue;

    private long stuckAtIndex = -1;
    private long stuckSince;

    Stripe(int capacity) {
        this.capacity = capacity;
        this.queue = new MpscAtomicArrayQueue<>(capacity);
    }

    /** The next event, or null; never waits for a producer. Aggregator only. */
    public @Nullable Event poll() {
        return queue.relaxedPoll();
    }

    /** The events whose slots are claimed, whether or not they are written yet. */
    public int size() {
        return queue.size();
    }

    /**
     * A producer whose stack overflows between claiming a slot and filling it would block the queue for good. When the
     * head has been empty for long, this starts a new queue and returns the old one, which can still be iterated.
     * Aggregator only.
     */
    public @Nullable Iterable<Event> replaceIfStuck(long now) {
        MpscAtomicArrayQueue<Event> old = queue;
        if (old.isEmpty() || old.relaxedPeek() != null) {
            return null;
        }
        if (old.currentConsumerIndex() != stuckAtIndex) {
            stuckAtIndex = old.currentConsumerIndex();
            stuckSince = now;
        }
        if (now - stuckSince < STUCK_NANOS) {
            return null;
        }
        stuckAtIndex = -1;
        queue = new MpscAtomicArrayQueue<>(capacity);
        return old;
    }
}
