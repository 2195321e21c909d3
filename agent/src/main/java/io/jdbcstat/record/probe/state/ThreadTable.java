package io.jdbcstat.record.probe.state;

import io.jdbcstat.event.Endpoint;
import io.jdbcstat.event.Parcel;
import io.jdbcstat.event.Request;
import io.jdbcstat.event.queue.Channel;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Gives each thread its {@link ThreadState}, in bounded memory.
 *
 * <p>A {@code ThreadLocal} would cost each of a million virtual threads a few hundred bytes for as long as it lives,
 * and could not show the aggregator what is not queued yet. Here a state that holds nothing of value gives way to a
 * newcomer; its thread simply gets a new one next time. A state is never handed from one thread to another, so using one
 * of the first table needs no atomic operation. The second table exists only once the first has been too small.
 */
public final class ThreadTable {
    private static final int FIRST_SLOTS = 1 << 9;
    private static final int SECOND_SLOTS = 1 << 16;
    private static final int FIRST_WAYS = 8;
    private static final int SECOND_WAYS = 32;

    /** The most states in the second table, and how many of them may be those of idle threads for more than a second. */
    private static final int MAX_IN_SECOND = 40_000;

    private static final int MAX_KEPT_IDLE = 4096;

    private static final int STATE_BYTES = 400;

    private static final int NORMALISER_BYTES = 4000;

    private final AtomicReferenceArray<@Nullable ThreadState> first = new AtomicReferenceArray<>(FIRST_SLOTS);
    private final AtomicReference<@Nullable AtomicReferenceArray<@Nullable ThreadState>> second =
            new AtomicReference<>();
    private final AtomicInteger threads = new AtomicInteger();
    private final AtomicInteger inSecond = new AtomicInteger();
    private final Channel channel;
    private final long seed;

    public ThreadTable(Channel channel, long seed) {
        this.channel = channel;
        this.seed = seed;
    }

    /** Mostly a connection's last user is this thread, and that is quicker to check than the table. */
    public ThreadState at(ConnectionState connection) {
        ThreadState last = connection.thread;
        return last != null && last.isCurrent() ? last : current();
    }

    public ThreadState current() {
        ThreadState known = existing();
        return known != null ? known : add();
    }

    /** Null if this thread has none. */
    public @Nullable ThreadState existing() {
        int home = homeOfCurrent();
        ThreadState known = find(first, home);
        AtomicReferenceArray<@Nullable ThreadState> more = known == null ? second.get() : null;
        return more == null ? known : find(more, home);
    }

    /**
     * For a thread that has just put its state to use. The state was idle when the thread looked it up, so it may have
     * given way since; then this puts it back, unless the thread has a newer one by now.
     *
     * @return whether the thread will find it again, as it does until about 40,000 are inside requests or calls
     */
    public boolean keep(ThreadState state) {
        return state.inFirstTable || keepInSecond(state);
    }

    private boolean keepInSecond(ThreadState state) {
        Thread self = Thread.currentThread();
        // This swap is a fence: either letGo sees the use, or this sees that it has let go.
        boolean gaveWay = !state.swapThread(self, self);
        if (gaveWay && existing() == null && state.swapThread(null, self) && !insert(second(), state, true, false)) {
            state.swapThread(self, null);
            channel.status().missedAnywhere.raise();
        }
        return state.listed && state.thread() != null;
    }

    private static int homeOfCurrent() {
        return System.identityHashCode(Thread.currentThread());
    }

    private static @Nullable ThreadState find(AtomicReferenceArray<@Nullable ThreadState> table, int home) {
        int ways = waysOf(table);
        for (int way = 0; way < ways; way++) {
            ThreadState state = table.get((home + way) & (table.length() - 1));
            if (state != null && state.isCurrent()) {
                return state;
            }
        }
        return null;
    }

    private static int waysOf(AtomicReferenceArray<@Nullable ThreadState> table) {
        return table.length() == FIRST_SLOTS ? FIRST_WAYS : SECOND_WAYS;
    }

    private ThreadState add() {
        ThreadState state = new ThreadState(
                Thread.currentThread(),
                threads.getAndIncrement(),
                seed,
                channel.clock().nanoTime());
        state.inFirstTable = insert(first, state, true, false);
        int kept = inSecond.get();
        state.listed = state.inFirstTable
                || (kept >= MAX_KEPT_IDLE && insert(second(), state, false, true))
                || (kept < MAX_IN_SECOND && insert(second(), state, true, true));
        if (!state.listed) {
            state.enter(new Visit(state, new Request(Endpoint.OTHER, true, 0), true));
        }
        return state;
    }

    private AtomicReferenceArray<@Nullable ThreadState> second() {
        if (second.get() == null) {
            second.compareAndSet(null, new AtomicReferenceArray<>(SECOND_SLOTS));
        }
        return Objects.requireNonNull(second.get());
    }

    private boolean insert(
            AtomicReferenceArray<@Nullable ThreadState> table,
            ThreadState state,
            boolean intoFreeSlots,
            boolean overLiveThreads) {
        int home = homeOfCurrent();
        for (int way = 0; way < waysOf(table); way++) {
            int slot = (home + way) & (table.length() - 1);
            ThreadState present = table.get(slot);
            if ((present == null ? intoFreeSlots : letGo(present, overLiveThreads))
                    && table.compareAndSet(slot, present, state)) {
                if (present == null && table.length() == SECOND_SLOTS) {
                    inSecond.incrementAndGet();
                }
                return true;
            }
        }
        return false;
    }

    /** Returns whether its slot is free to take. */
    private static boolean letGo(ThreadState state, boolean evenIfAlive) {
        Thread owner = state.thread();
        if (owner == null || !(evenIfAlive || !owner.isAlive()) || !state.isIdle() || !state.swapThread(owner, null)) {
            return false;
        }
        Parcel parcel = state.unqueued();
        if (parcel != null) {
            // Nobody would read the further rows of an open result there.
            parcel.seal();
        }
        // Its thread may have begun a call since the first look.
        return state.isIdle() || !state.swapThread(null, owner);
    }

    public List<ThreadState> all() {
        List<ThreadState> all = new ArrayList<>();
        addAll(first, all);
        addAll(second.get(), all);
        return all;
    }

    /** The calls that are inside a pool now. */
    public List<Borrow> waitingBorrows() {
        List<Borrow> waiting = new ArrayList<>();
        for (ThreadState state : all()) {
            Borrow outermost = state.borrow;
            Borrow borrow = outermost == null ? null : outermost.waiting();
            if (borrow != null && borrow.pool != null) {
                waiting.add(borrow);
            }
        }
        return waiting;
    }

    /** The parcels that threads still hold, with something new in them. */
    public List<Parcel> unreadParcels() {
        List<Parcel> unread = new ArrayList<>();
        for (ThreadState state : all()) {
            Parcel parcel = state.unqueued();
            if (parcel != null && !parcel.isRead()) {
                unread.add(parcel);
            }
        }
        return unread;
    }

    private static void addAll(@Nullable AtomicReferenceArray<@Nullable ThreadState> table, List<ThreadState> all) {
        for (int slot = 0; table != null && slot < table.length(); slot++) {
            ThreadState state = table.get(slot);
            if (state != null) {
                all.add(state);
            }
        }
    }

    /** Frees the slots of dead threads whose last parcel has been read. Aggregator only. */
    public void sweep() {
        sweep(first);
        sweep(second.get());
    }

    private void sweep(@Nullable AtomicReferenceArray<@Nullable ThreadState> table) {
        for (int slot = 0; table != null && slot < table.length(); slot++) {
            ThreadState state = table.get(slot);
            boolean crowded = table.length() == SECOND_SLOTS && inSecond.get() > MAX_KEPT_IDLE;
            if (state != null
                    && letGo(state, crowded)
                    && table.compareAndSet(slot, state, null)
                    && table.length() == SECOND_SLOTS) {
                inSecond.decrementAndGet();
            }
        }
    }

    /** For a state that a connection may be the last to refer to. */
    static void letGoIfDead(ThreadState state) {
        Thread owner = state.thread();
        if (!state.listed && owner != null && !owner.isAlive()) {
            state.swapThread(owner, null);
        }
    }

    public long bytes() {
        long bytes = (long) Integer.BYTES * (FIRST_SLOTS + (second.get() == null ? 0 : SECOND_SLOTS));
        for (ThreadState state : all()) {
            Parcel parcel = state.unqueued();
            bytes += STATE_BYTES + (state.inFirstTable ? NORMALISER_BYTES : 0) + (parcel == null ? 0 : Parcel.BYTES);
        }
        return bytes;
    }
}
