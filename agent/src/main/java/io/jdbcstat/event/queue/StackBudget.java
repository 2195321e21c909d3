package io.jdbcstat.event.queue;

import io.jdbcstat.event.CalledSubject;
import io.jdbcstat.event.StatementHandle;
import io.jdbcstat.stack.CallStack;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.jspecify.annotations.Nullable;

/**
 * A guard on the number of stacks. What a statement asks for falls as it runs, so an ordinary application never meets
 * this limit; a flood of one-off texts does. A refused stack is simply not taken: nothing is owed for it.
 */
public final class StackBudget {
    private static final int MAX_SAVED = 20_000;

    /** First stacks, which a flood asks for, leave this many to the statements that come back. */
    private static final int RESERVE = MAX_SAVED / 2;

    private static final long NANOS_TO_EARN_ONE = 10_000_000;

    /** An unread stack holds a few kilobytes. */
    private static final int MAX_UNREAD = 1024;

    private static final int WAKE_EVERY = 32;
    private static final int CONTEXT_SLOTS = 1 << 15;

    /** Why a stack is wanted. */
    public enum Reason {
        /** The subject has none yet, or its context is new. */
        NEW,
        /** Likewise, in a test. */
        NEW_IN_TEST,
        DRAWN,
        /** For a slow execution or a timeout, which are rare by nature. */
        EVIDENCE
    }

    private final AtomicInteger saved = new AtomicInteger(MAX_SAVED);
    private final AtomicInteger unread = new AtomicInteger();
    private final ParcelQueues queues;

    /** The contexts that have had a stack. Lossy: one that is overwritten gets another. */
    private final AtomicIntegerArray contexts = new AtomicIntegerArray(CONTEXT_SLOTS);

    private long earnedUntil;

    StackBudget(ParcelQueues queues, long now) {
        this.queues = queues;
        this.earnedUntil = now;
    }

    public boolean knows(int context) {
        return contexts.getPlain(context & (CONTEXT_SLOTS - 1)) == context;
    }

    /** Whether a stack would be granted now. */
    public boolean allows(CalledSubject subject, int weight, Reason reason) {
        // The rarer a stack is, the more it tells; so a busy aggregator refuses the frequent ones first.
        boolean rare = reason != Reason.DRAWN || weight == 1;
        boolean mayBeOneOff = reason == Reason.NEW && subject instanceof StatementHandle handle && handle.row == null;
        int floor = mayBeOneOff ? RESERVE : rare ? 0 : RESERVE / 10;
        return (saved.get() > floor || reason == Reason.NEW_IN_TEST)
                && unread.get() < (rare ? MAX_UNREAD : MAX_UNREAD * 7 / 8);
    }

    /** Null if it is refused. */
    public @Nullable CallStack take(CalledSubject subject, int context, int weight, Reason reason) {
        if (!allows(subject, weight, reason)) {
            return null;
        }
        if (reason != Reason.NEW_IN_TEST) {
            saved.decrementAndGet();
        }
        if (unread.incrementAndGet() % WAKE_EVERY == 0) {
            queues.wakeAggregator();
        }
        contexts.lazySet(context & (CONTEXT_SLOTS - 1), context);
        subject.noteStack(context);
        return new CallStack(weight);
    }

    /** Aggregator only. */
    public void noteRead() {
        if (unread.get() > 0) {
            unread.decrementAndGet();
        }
    }

    /** The queues are empty, so a stack that still counts as unread was lost on its way. Aggregator only. */
    public void noteAllRead(long now) {
        if (unread.get() != 0) {
            unread.set(0);
        }
        long earned = (now - earnedUntil) / NANOS_TO_EARN_ONE;
        earnedUntil += earned * NANOS_TO_EARN_ONE;
        int room = MAX_SAVED - saved.get();
        if (earned > 0 && room > 0) {
            saved.addAndGet((int) Math.min(earned, room));
        }
    }

    /** After a reset every context is new again. Aggregator only. */
    public void forgetContexts() {
        for (int slot = 0; slot < CONTEXT_SLOTS; slot++) {
            contexts.lazySet(slot, 0);
        }
    }

    public long bytes() {
        return (long) CONTEXT_SLOTS * Integer.BYTES;
    }
}
