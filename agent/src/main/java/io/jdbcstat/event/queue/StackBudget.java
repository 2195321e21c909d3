package io.jdbcstat.event.queue;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * A guard on the number of stacks: 20,000 at once, and then 100 a second. The less a stack tells, the more it leaves to
 * the others. A refused stack is simply not taken: nothing is owed for it.
 */
public final class StackBudget {
    private static final int MAX_SAVED = 20_000;
    private static final long NANOS_TO_EARN_ONE = 10_000_000;

    /** An unread stack holds a few kilobytes. */
    private static final int MAX_UNREAD = 1024;

    private static final int WAKE_EVERY = 32;

    /** Why a stack is wanted. */
    public enum Reason {
        /** Its context has one already. */
        DRAWN(4000, MAX_UNREAD / 2),
        /** Its statement has never run before, and may be one of a flood. */
        NEW_STATEMENT(2000, MAX_UNREAD * 3 / 4),
        /** For a slow execution or a timeout. */
        EVIDENCE(1000, MAX_UNREAD),
        NEW_CONTEXT(0, MAX_UNREAD),
        /** A test's lines are compared from run to run. */
        NEW_IN_TEST(Integer.MIN_VALUE, 2 * MAX_UNREAD);

        private final int leaves;
        private final int maxUnread;

        Reason(int leaves, int maxUnread) {
            this.leaves = leaves;
            this.maxUnread = maxUnread;
        }
    }

    private final AtomicInteger saved = new AtomicInteger(MAX_SAVED);
    private final AtomicInteger unread = new AtomicInteger();
    private final ParcelQueues queues;
    private long earnedUntil;

    StackBudget(ParcelQueues queues, long now) {
        this.queues = queues;
        this.earnedUntil = now;
    }

    /** Returns whether the caller may take one. */
    public boolean grant(Reason reason) {
        if (saved.get() <= reason.leaves || unread.get() >= reason.maxUnread) {
            return false;
        }
        if (reason != Reason.NEW_IN_TEST) {
            saved.decrementAndGet();
        }
        if (unread.incrementAndGet() % WAKE_EVERY == 0) {
            queues.wakeAggregator();
        }
        return true;
    }

    public int unread() {
        return unread.get();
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
}
