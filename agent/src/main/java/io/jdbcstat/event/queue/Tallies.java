package io.jdbcstat.event.queue;

import io.jdbcstat.event.Endpoint;
import io.jdbcstat.event.StatementHandle;
import io.jdbcstat.event.Subject;
import io.jdbcstat.event.Tally;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Finds a {@link Tally} without a lock, makes new ones within one budget, and tells the aggregator of each. */
public final class Tallies {
    private static final int MAX_BYTES = 6_000_000;
    private static final int MAX_STRIPES = 32;
    private static final int LINE_BYTES = 64;
    private static final int SLOTS = 1 << 15;
    private static final int WAYS = 16;

    /** The tally itself, and the aggregator's record of it. */
    private static final int FIXED_BYTES = 400;

    private final AtomicReferenceArray<@Nullable Tally> byKey = new AtomicReferenceArray<>(SLOTS);
    private final ConcurrentLinkedQueue<Tally> opened = new ConcurrentLinkedQueue<>();
    private final AtomicInteger bytes = new AtomicInteger();
    private final int stripes;

    Tallies(int stripes) {
        this.stripes = Math.min(MAX_STRIPES, stripes);
    }

    /** Null when there is none and no room for one. */
    public @Nullable Tally of(int kind, Subject subject, @Nullable Endpoint endpoint) {
        long key = Tally.keyOf(kind, subject, endpoint);
        Tally first = byKey.get((int) key & (SLOTS - 1));
        return first != null && first.key == key ? first : search(key, kind, subject, endpoint);
    }

    private @Nullable Tally search(long key, int kind, Subject subject, @Nullable Endpoint endpoint) {
        int free = -1;
        for (int way = 0; way < WAYS; way++) {
            int slot = ((int) key + way) & (SLOTS - 1);
            Tally known = byKey.get(slot);
            if (known != null && known.key == key) {
                return known;
            }
            free = known == null && free < 0 ? slot : free;
        }
        if (free < 0 || bytes.get() >= MAX_BYTES) {
            return null;
        }
        Tally tally = new Tally(kind, subject, endpoint, stripes);
        // Announced first, so that a read finds whatever is counted in it. One that loses the race is read all the
        // same.
        bytes.addAndGet(bytesOf(subject));
        opened.add(tally);
        byKey.compareAndSet(free, null, tally);
        return tally;
    }

    /** A tally that the aggregator does not know yet; null if there is none. */
    public @Nullable Tally pollOpened() {
        return opened.poll();
    }

    /** Nobody finds it from now on. Aggregator only. */
    public void retire(Tally tally) {
        tally.retired = true;
        for (int way = 0; way < WAYS; way++) {
            byKey.compareAndSet(((int) tally.key + way) & (SLOTS - 1), tally, null);
        }
    }

    /** The aggregator has let one go. */
    public void release(Tally tally) {
        bytes.addAndGet(-bytesOf(tally.subject));
    }

    public long bytes() {
        return bytes.get();
    }

    /** A tally may outlive its statement's row, and then keeps the text alive. */
    private int bytesOf(Subject subject) {
        return FIXED_BYTES
                + stripes * LINE_BYTES
                + (subject instanceof StatementHandle handle ? handle.text.length() + handle.constantBytes() : 0);
    }
}
