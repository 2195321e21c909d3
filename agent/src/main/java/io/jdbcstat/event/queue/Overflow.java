package io.jdbcstat.event.queue;

import io.jdbcstat.event.Parcel;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Where tests' parcels wait while their {@link Stripe} is full, since the gate must not depend on the aggregator's pace. */
final class Overflow {
    private final Queue<Parcel> parcels = new ConcurrentLinkedQueue<>();

    /** The queue's own size takes a walk through all of it. */
    private final AtomicInteger size = new AtomicInteger();

    /** How many more may wait, in all stripes. */
    private final AtomicInteger room;

    Overflow(AtomicInteger room) {
        this.room = room;
    }

    /** Returns false if there is no room. */
    boolean add(Parcel parcel) {
        if (room.get() <= 0) {
            return false;
        }
        room.decrementAndGet();
        parcels.add(parcel);
        size.incrementAndGet();
        return true;
    }

    /** The oldest, or null. Aggregator only. */
    @Nullable
    Parcel poll() {
        if (size.get() == 0) {
            return null;
        }
        size.decrementAndGet();
        room.incrementAndGet();
        return parcels.poll();
    }

    int size() {
        return size.get();
    }
}
