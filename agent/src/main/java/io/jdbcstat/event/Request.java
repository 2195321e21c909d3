package io.jdbcstat.event;

import java.util.concurrent.atomic.AtomicLongFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * One run of an entry point, with the work that it hands to other threads. Parcels point to it.
 *
 * <p>Those parcels arrive in any order. So each thread that leaves it says how many events it sent, and the request is
 * whole once nobody holds it and the aggregator has read that many.
 */
public final class Request {
    /** What the aggregator keeps for it, which the application's threads never look into. */
    public interface Link {}

    /** The rank of a name that is a route, which no better one will replace. */
    public static final int ROUTE_RANK = 2;

    private static final long HOLD = 1L << 36;
    private static final AtomicLongFieldUpdater<Request> STATE =
            AtomicLongFieldUpdater.newUpdater(Request.class, "state");

    public final long startNanos;

    /** It is more of an earlier request, and does not count as one. */
    public final boolean continued;

    // Written by the application's threads.

    /** Its name so far. */
    public Endpoint endpoint;

    public int rank;

    /** It is a test's set-up or tear-down. Set before its first event. */
    public boolean fixture;

    /** Counts the calls that a test's own code has made. */
    public int turn;

    /** How long its entry point ran; -1 until that has returned. */
    public long nanos = -1;

    /** It is one of its endpoint's first, and so is drawn on every thread. */
    public boolean amongFirst;

    /** Its entry point has returned, and its servlet container will say when it is answered. */
    public boolean awaitsCompletion;

    /** Some of its executions sent no event. */
    public boolean partial;

    /** The holds beside the entry point's, less one; and below them, the events of the threads that have left. */
    private volatile long state;

    // Written by the aggregator.
    public @Nullable Link link;
    public long eventsRead;

    public Request(Endpoint endpoint, boolean continued, long startNanos) {
        this.endpoint = endpoint;
        this.continued = continued;
        this.startNanos = startNanos;
    }

    /** Keeps it open for one more task. Only for a thread that works for it. */
    public void hold() {
        STATE.getAndAdd(this, HOLD);
    }

    /** Ends the entry point's hold or a task's, under which so many events were sent. */
    public void release(long events) {
        STATE.getAndAdd(this, events - HOLD);
    }

    /** An HTTP request is likely to get a route, if it has none yet. */
    public boolean mayBeRenamed() {
        return rank < ROUTE_RANK && endpoint.kind.equals(Endpoint.HTTP);
    }

    public boolean isAnswered() {
        return nanos >= 0;
    }

    public boolean isHeld() {
        return state >= 0;
    }

    /** Aggregator only. */
    public boolean isWhole() {
        return state + HOLD == eventsRead;
    }
}
