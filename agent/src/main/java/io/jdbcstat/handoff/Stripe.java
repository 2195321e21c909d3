package io.jdbcstat.handoff;

import java.util.ArrayList;
import java.util.List;
import org.jctools.queues.atomic.MpscAtomicArrayQueue;
import org.jspecify.annotations.Nullable;

/** One of the {@link SampleQueues}. */
public final class Stripe {
    private static final long STUCK_NANOS = 2_000_000_000L;

    final int capacity;
    volatile MpscAtomicArrayQueue<Event> queue;

    private long stuckAtIndex = -1;
    private long stuckSince;
    private int abandoned;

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
     * head has been empty for long, this starts a new queue and returns the events of the old one.
     * Aggregator only.
     */
    public @Nullable List<Event> replaceIfStuck(long now) {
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
        return salvage(old);
    }

    /** The events that were never written in the queue that was replaced last. Aggregator only. */
    public int abandoned() {
        return abandoned;
    }

    @SuppressWarnings("ReferenceEquality")
    private List<Event> salvage(MpscAtomicArrayQueue<Event> old) {
        // Filled up, it refuses a producer that came for it just before the swap, whose event would vanish uncounted.
        Event filler = new Sample(Series.other(), 0, 0);
        int claimed = old.capacity();
        while (old.offer(filler)) {
            claimed--;
        }
        List<Event> written = new ArrayList<>();
        for (Event event : old) {
            if (event != filler) {
                written.add(event);
            }
        }
        abandoned = claimed - written.size();
        return written;
    }
}
