package io.jdbcstat.event.queue;

import io.jdbcstat.event.StatementHandle;
import io.jdbcstat.event.Subject;
import io.jdbcstat.event.Tally;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Gives subjects their {@link Tally}, within one budget, and tells the aggregator of each. */
public final class Tallies {
    private static final int MAX_BYTES = 4_000_000;
    private static final int MAX_STRIPES = 32;
    private static final int LINE_BYTES = 64;

    /** The tally itself, and the aggregator's record of it. */
    private static final int FIXED_BYTES = 700;

    private final ConcurrentLinkedQueue<Tally> opened = new ConcurrentLinkedQueue<>();
    private final AtomicInteger bytes = new AtomicInteger();
    private final int stripes;

    Tallies(int stripes) {
        this.stripes = Math.min(MAX_STRIPES, stripes);
    }

    /** Null when it has none and the budget is spent. */
    public @Nullable Tally of(Subject subject) {
        Tally known = subject.tally();
        return known != null || bytes() >= MAX_BYTES ? known : open(subject);
    }

    private Tally open(Subject subject) {
        Tally tally = new Tally(subject, stripes);
        // Announced first, so that a read finds whatever is counted in it. One that loses the race stays empty.
        bytes.addAndGet(bytesOf(subject));
        opened.add(tally);
        Tally winner = subject.swapTally(null, tally) ? tally : subject.tally();
        return winner != null ? winner : tally;
    }

    /** A tally that the aggregator does not know yet; null if there is none. */
    public @Nullable Tally pollOpened() {
        return opened.poll();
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
                + (subject instanceof StatementHandle handle ? handle.text.length() : 0);
    }
}
