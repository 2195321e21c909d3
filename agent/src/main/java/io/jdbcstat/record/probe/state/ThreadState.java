package io.jdbcstat.record.probe.state;

import io.jdbcstat.event.Context;
import io.jdbcstat.event.Endpoint;
import io.jdbcstat.event.Event;
import io.jdbcstat.event.Keys;
import io.jdbcstat.event.Parcel;
import io.jdbcstat.event.Request;
import io.jdbcstat.sql.Normaliser;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/** One thread's own state. It is small, and what few threads need is made on demand. */
public final class ThreadState extends Sampler {
    private static final AtomicReferenceFieldUpdater<ThreadState, @Nullable Thread> THREAD =
            AtomicReferenceFieldUpdater.newUpdater(ThreadState.class, Thread.class, "thread");

    /** Null while the {@link ThreadTable} has let this state go, so that a dead thread and its class loader can go too. */
    private volatile @Nullable Thread thread;

    public final Frame frame = new Frame(this, null);

    /** The events that are not queued yet. */
    @Nullable
    Parcel parcel;

    /** Its latest, which may have ended. */
    private Visit visit = Visit.NONE;

    /** From the key of the last statement or pool in this unit of work; 0 at its start. */
    public int previous;

    /** The executions of its request that were skipped, and are in no tally yet. */
    public int skipped;

    /** {@link Event#AFTER_UNSENT} if an execution has sent no event since the last one that did; else 0. */
    public int afterUnsent;

    /** Its parcel can be found in the thread table. */
    boolean listed;

    /** It has a place in the small table that long-lived threads share. */
    boolean inFirstTable;

    /** Where it counts; that moves on when it meets another thread. */
    public int stripe;

    /** Where it queues. That follows {@link #stripe} only between requests, so that a request stays in order. */
    int queueStripe;

    int parcelsSent;

    /** The class of the literals in the text that it has just read, as one bit; 0 if there were none. */
    public long literals;

    /** Its latest, which may have ended. */
    public @Nullable Loan loan;

    public @Nullable Borrow borrow;
    public final int number;

    private @Nullable Normaliser normaliser;
    private @Nullable ConnectionState stray;
    private final String firstName;
    private final long id;

    ThreadState(Thread thread, int number, long seed, long now) {
        // Mixed well, since a short thread uses only its first draw.
        super(Keys.mix(seed + Keys.mix(number)), now);
        this.thread = thread;
        this.number = number;
        this.stripe = number;
        this.queueStripe = number;
        this.firstName = thread.getName();
        this.id = thread.getId();
    }

    @SuppressWarnings("ReferenceEquality")
    public boolean isCurrent() {
        return thread == Thread.currentThread();
    }

    public @Nullable Thread thread() {
        return thread;
    }

    boolean swapThread(@Nullable Thread expected, @Nullable Thread next) {
        return THREAD.compareAndSet(this, expected, next);
    }

    /** The one that it is in now. */
    public Visit visit() {
        return visit.nearestOpen();
    }

    public void enter(Visit next) {
        visit = next;
        previous = 0;
        endStretch();
        next.open = true;
    }

    /** Lets a task become a request. */
    public void beforeSql() {
        Visit now = visit();
        if (now.watchesSql) {
            now.beforeSql();
        }
    }

    /** Whether it is inside a pool's or a driver's call. */
    public boolean isInsideJdbc() {
        Borrow last = borrow;
        return frame.open || (last != null && last.open);
    }

    /** The {@link Context#where} of what it does next. */
    public int where(int databaseHash) {
        return databaseHash + (previous + visit().placeHash * 0x2C9277B5) * 0x9E3779B9;
    }

    /** Null outside a request. */
    public @Nullable Endpoint endpoint() {
        Request request = visit().request;
        return request == null ? null : request.endpoint;
    }

    /** The latest of its loans that are still out; null if none is. */
    public @Nullable Loan heldLoan() {
        return Loan.firstOut(loan);
    }

    public @Nullable Parcel unqueued() {
        return parcel;
    }

    /** Only the few threads of the first table keep its buffers. */
    public Normaliser normaliser() {
        Normaliser known = normaliser;
        if (known == null) {
            known = new Normaliser();
            normaliser = inFirstTable ? known : null;
        }
        return known;
    }

    /** The state for statements whose connection we never saw. */
    public ConnectionState stray() {
        ConnectionState known = stray;
        if (known == null) {
            known = new ConnectionState(false);
            stray = known;
        }
        return known;
    }

    @SuppressWarnings("ReferenceEquality")
    boolean isStray(ConnectionState connection) {
        return connection == stray;
    }

    /** Whether forgetting this state would lose nothing. */
    boolean isIdle() {
        Parcel events = parcel;
        return !isInsideJdbc() && (events == null || events.isRead()) && visit().isFree();
    }

    /** Virtual threads have no name unless they are given one. */
    public String name() {
        Thread alive = thread;
        String name = alive == null ? firstName : alive.getName();
        return name.isEmpty() ? "#" + id : name;
    }
}
