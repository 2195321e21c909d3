package io.jdbcstat.event.queue;

import io.jdbcstat.event.Parcel;
import io.jdbcstat.event.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jctools.queues.atomic.MpscAtomicArrayQueue;
import org.jspecify.annotations.Nullable;

/** One of the {@link ParcelQueues}. */
public final class Stripe {
    private static final long STUCK_NANOS = 2_000_000_000L;

    // The results of failFastOffer.
    private static final int OFFERED = 0;
    private static final int NO_ROOM = 1;

    final int capacity;

    private volatile MpscAtomicArrayQueue<Parcel> queue;

    private final Overflow ofTests;

    volatile boolean hasCarriedTests;

    // Aggregator only.
    private long stuckAtIndex = -1;
    private long stuckSince;

    Stripe(int capacity, AtomicInteger roomForTests) {
        this.ofTests = new Overflow(roomForTests);
        this.capacity = capacity;
        this.queue = new MpscAtomicArrayQueue<>(capacity);
    }

    ParcelQueues.Offer offer(Parcel parcel) {
        Request request = parcel.request;
        if (request == null || !request.endpoint.isTest) {
            return enqueue(parcel);
        }
        hasCarriedTests = true;
        // While any wait, later ones go behind them.
        ParcelQueues.Offer offer = ofTests.size() == 0 ? enqueue(parcel) : ParcelQueues.Offer.REFUSED;
        return offer == ParcelQueues.Offer.REFUSED && ofTests.add(parcel) ? ParcelQueues.Offer.TAKEN : offer;
    }

    private ParcelQueues.Offer enqueue(Parcel parcel) {
        int result = queue.failFastOffer(parcel);
        if (result == OFFERED) {
            return ParcelQueues.Offer.TAKEN;
        }
        return result != NO_ROOM && queue.offer(parcel)
                ? ParcelQueues.Offer.TAKEN_AFTER_CONTENTION
                : ParcelQueues.Offer.REFUSED;
    }

    /** The next parcel, or null; never waits for a producer. Aggregator only. */
    public @Nullable Parcel poll() {
        Parcel next = queue.relaxedPoll();
        return next != null ? next : ofTests.poll();
    }

    /** The parcels whose slots are claimed, whether or not they are written yet. */
    public int size() {
        return queue.size() + ofTests.size();
    }

    /** The parcels that are written, also behind a slot that a descheduled producer has only claimed. They stay. */
    public Iterable<Parcel> written() {
        return queue;
    }

    /**
     * A producer whose stack overflows between claiming a slot and filling it would block the queue for good. When the
     * head has been empty for long, this starts a new queue and returns the parcels of the old one. That producer still
     * has its own parcel, and offers it again. Aggregator only.
     */
    @SuppressWarnings("ReferenceEquality")
    public List<Parcel> replaceIfStuck(long now) {
        MpscAtomicArrayQueue<Parcel> old = queue;
        List<Parcel> written = new ArrayList<>();
        if (old.isEmpty() || old.relaxedPeek() != null) {
            return written;
        }
        if (old.currentConsumerIndex() != stuckAtIndex) {
            stuckAtIndex = old.currentConsumerIndex();
            stuckSince = now;
        }
        if (now - stuckSince >= STUCK_NANOS) {
            stuckAtIndex = -1;
            queue = new MpscAtomicArrayQueue<>(capacity);
            // Filled up, it refuses a producer that came for it just before the swap, whose parcel would vanish.
            Parcel filler = new Parcel(0, null);
            for (boolean room = true; room; ) {
                room = old.offer(filler);
            }
            for (Parcel parcel : old) {
                if (parcel != filler) {
                    written.add(parcel);
                }
            }
        }
        return written;
    }
}
