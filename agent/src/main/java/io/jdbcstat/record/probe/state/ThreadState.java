package io.jdbcstat.record.probe.state;

import io.jdbcstat.event.Endpoint;
import io.jdbcstat.event.Keys;
import io.jdbcstat.event.Parcel;
import io.jdbcstat.event.Subject;
import io.jdbcstat.sql.Normaliser;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/** One thread's own state. It is small, and what few threads need is made on demand. */
public final class ThreadState {
    private static final AtomicReferenceFieldUpdater<ThreadState, @Nullable Thread> THREAD =
            AtomicReferenceFieldUpdater.newUpdater(ThreadState.class, Thread.class, "thread");

    /** The executions of thinned statements that a thread sends in order, each second. */
    private static final int TRACED_PER_SECOND = 2048;

    private static final long UNHURRIED_NANOS = 500_000;
    private static final long SECOND_NANOS = 1_000_000_000;

    /** Null once the {@link ThreadTable} has let this state go, so that a dead thread and its class loader can go too. */
    private volatile @Nullable Thread thread;

    private long random;
    public final Frame frame = new Frame(this, null);

    /** The events that are not queued yet. */
    @Nullable
    Parcel parcel;

    /** From the key of the last statement or pool in this unit of work; 0 at its start. */
    public int previous;

    /** From the key of the request's endpoint; 0 outside one. */
    public int endpointHash;

    /** {@link Parcel#NO_REQUEST} outside one; see {@link #requestNumber}. */
    public int lastRequestNumber;

    /** Its request is a test. */
    public boolean inTest;

    /** An execution has sent no event since the last one that did. */
    public boolean afterSkipped;

    /** Its parcel can be found in the thread table. */
    boolean listed;

    /** It has a place in the small table that long-lived threads share. */
    boolean inFirstTable;

    /** The queues' pressure when it last looked. */
    int pressure;

    /** Where it counts; that moves on when it meets another thread. */
    int stripe;

    /** Where it queues. That follows {@link #stripe} only between requests, so that a request stays in order. */
    int queueStripe;

    int parcelsSent;

    /** Borrows that it has made, and how many of them it has not ended itself. */
    public int borrows;

    public int loans;

    /** The class of the literals in the text that it has just read, as one bit; 0 if there were none. */
    public long literals;

    public @Nullable Request request;
    public @Nullable Borrow borrow;
    public final int number;

    private int tracesLeft = 2 * TRACED_PER_SECOND;
    private long tracesGivenAt;
    private long lastStartUnderPressure;
    private @Nullable Normaliser normaliser;
    private @Nullable ConnectionState stray;
    private final String firstName;
    private final long id;

    ThreadState(Thread thread, int number, long seed, int pressure, long now) {
        this.thread = thread;
        this.number = number;
        this.stripe = number;
        this.queueStripe = number;
        this.pressure = pressure;
        this.tracesGivenAt = now;
        this.lastStartUnderPressure = now - UNHURRIED_NANOS;
        this.firstName = thread.getName();
        this.id = thread.getId();
        // Mixed well, since a short thread uses only its first draw; and never 0, which xorshift would not leave.
        this.random = Keys.mix(seed + Keys.mix(number)) | 1;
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

    /** Marsaglia's xorshift64. */
    public long nextRandom() {
        long drawn = random;
        long next = drawn ^ drawn << 13;
        next ^= next >>> 7;
        random = next ^ next << 17;
        return drawn;
    }

    /** A hash of this subject, the one before it and the endpoint. The same code mostly runs in the same context. */
    public int contextOf(Subject subject) {
        return (int) subject.key + (previous + endpointHash * 0x2C9277B5) * 0x9E3779B9;
    }

    /** Returns its context, and makes it the one before the next. */
    public int enterContext(Subject subject) {
        int context = contextOf(subject);
        previous = (int) subject.key;
        return context;
    }

    /** Whether it may send one more event for a statement that is thinned. Findings need stretches in order. */
    public boolean mayTrace(long coarseNanos) {
        if (tracesLeft == 0) {
            if (coarseNanos - tracesGivenAt < SECOND_NANOS) {
                return inTest;
            }
            tracesGivenAt = coarseNanos;
            tracesLeft = TRACED_PER_SECOND;
        }
        tracesLeft--;
        return true;
    }

    /** Whether its last execution under pressure was a while ago. Of a new thread that cannot be known. */
    public boolean isUnhurried(long startNanos) {
        boolean paused = startNanos - lastStartUnderPressure >= UNHURRIED_NANOS;
        lastStartUnderPressure = startNanos;
        return paused && parcelsSent > 0;
    }

    /** The request that its SQL belongs to now; null if none. */
    public @Nullable Request activeRequest() {
        Request known = request;
        return known != null && known.isActive() ? known : null;
    }

    public int requestNumber() {
        return activeRequest() == null ? Parcel.NO_REQUEST : lastRequestNumber;
    }

    public @Nullable Endpoint endpoint() {
        Request known = request;
        return known != null && known.isUnderWay() ? known.endpoint : null;
    }

    /** Whether it is in a request that began less than this long ago. */
    public boolean isEarlyInRequest(long now, long nanos) {
        Request known = request;
        return known != null && known.open && now - known.startNanos < nanos;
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
            known = new ConnectionState(false, 0);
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
        Request lastRequest = request;
        Borrow lastBorrow = borrow;
        return !frame.open
                && (events == null || events.isRead())
                && (lastRequest == null || !lastRequest.open)
                && (lastBorrow == null || !lastBorrow.open);
    }

    /** Virtual threads have no name unless they are given one. */
    public String name() {
        Thread alive = thread;
        String name = alive == null ? firstName : alive.getName();
        return name.isEmpty() ? "#" + id : name;
    }
}
