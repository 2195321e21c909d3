package io.jdbcstat.record.probe.state;

import io.jdbcstat.event.Event;
import io.jdbcstat.event.Parcel;
import io.jdbcstat.event.Results;
import io.jdbcstat.event.Subject;
import io.jdbcstat.event.Tally;
import io.jdbcstat.event.queue.ParcelQueues;
import io.jdbcstat.event.queue.Tallies;
import java.lang.invoke.VarHandle;

/**
 * Puts a thread's events into its {@link Parcel}, and that into a queue: when it is full, when a request ends, and for a
 * thread that may not live long, after each piece of work. A parcel that the queue refuses stays with its thread.
 */
public record Outbox(ParcelQueues queues, Tallies tallies) {
    /** A thread that has sent this many parcels is likely to fill the next one. */
    private static final int ESTABLISHED = 32;

    private static final int GAUGE_ONE_IN = 8;

    /** Whether an ordinary event may be {@link #add}ed. The last eighth of a queue is kept for the others. */
    public boolean hasRoom(ThreadState thread) {
        return hasReserve(thread) && pressure(thread) != ParcelQueues.FULL;
    }

    /** Whether a failure, a slow execution or the like may be added. */
    public boolean hasReserve(ThreadState thread) {
        Parcel parcel = thread.parcel;
        return parcel == null
                || (parcel.size() < Parcel.FULL && parcel.request == thread.requestNumber())
                || send(thread);
    }

    /** Reads the shared level only while it was raised at the last look. */
    public int pressure(ThreadState thread) {
        if (thread.pressure != ParcelQueues.RELAXED) {
            thread.pressure = queues.pressure();
        }
        return thread.pressure;
    }

    public void add(ThreadState thread, Event event) {
        Parcel parcel = thread.parcel;
        if (parcel != null) {
            parcel.add(event);
        } else {
            Request request = thread.activeRequest();
            if (request != null) {
                request.sentEvents = true;
            }
            Parcel opened =
                    new Parcel(thread.number, thread.requestNumber(), request == null ? null : request.endpoint, event);
            VarHandle.releaseFence();
            thread.parcel = opened;
        }
        if (!ThreadTable.isListed(thread)) {
            sendOrDrop(thread);
        }
    }

    /** Whether this thread may still add rows to the event. */
    public static boolean isOpen(ThreadState thread, Results event) {
        Parcel parcel = thread.parcel;
        return parcel != null && parcel.endsWith(event);
    }

    /** A piece of work has ended, and perhaps the thread's last. */
    public void sendIfShortLived(ThreadState thread) {
        if (thread.parcelsSent < ESTABLISHED && thread.loans == 0 && thread.activeRequest() == null) {
            send(thread);
        }
    }

    /** For what the aggregator should hear of at once. */
    public void sendNow(ThreadState thread) {
        send(thread);
        queues.wakeAggregator();
    }

    /** Returns whether the thread is rid of its parcel. */
    public boolean send(ThreadState thread) {
        Parcel parcel = thread.parcel;
        if (parcel == null) {
            return true;
        }
        ParcelQueues.Offer offer = queues.offer(thread.queueStripe, parcel);
        if (offer == ParcelQueues.Offer.TAKEN_AFTER_CONTENTION) {
            thread.stripe++;
        }
        if (offer != ParcelQueues.Offer.REFUSED || parcel.isRead()) {
            thread.parcel = null;
            if (((thread.parcelsSent + thread.number) & (GAUGE_ONE_IN - 1)) == 0) {
                queues.gauge(thread.queueStripe);
            }
            thread.parcelsSent = thread.parcelsSent == Integer.MAX_VALUE ? ESTABLISHED : thread.parcelsSent + 1;
        }
        Request request = thread.request;
        if (request == null || !request.open) {
            thread.queueStripe = thread.stripe;
        }
        thread.pressure = queues.pressure();
        return thread.parcel == null;
    }

    /** Nobody would find the parcel of a thread that is not listed. */
    private void sendOrDrop(ThreadState thread) {
        Parcel parcel = thread.parcel;
        if (parcel != null && !send(thread)) {
            thread.parcel = null;
            queues.countDropped(parcel.unreadExecutions());
        }
    }

    /** Counts a commit, a borrow or a return that found no room. Its request loses the time of it. */
    public void countInstead(ThreadState thread, Subject subject, int cell) {
        count(thread, subject, cell, 1);
        Request request = thread.activeRequest();
        if (request != null) {
            request.noteUnsent();
        }
    }

    /** Counts what sends no event. False if the subject has no tally and cannot get one. */
    public boolean count(ThreadState thread, Subject subject, int cell, long amount) {
        Tally tally = tallies.of(subject);
        if (tally != null && !tally.add(thread.stripe, cell, amount)) {
            thread.stripe++;
        }
        return tally != null;
    }

    /** Raises a cell that holds a maximum. */
    public void raise(ThreadState thread, Subject subject, int cell, long value) {
        Tally tally = tallies.of(subject);
        if (tally != null) {
            tally.raise(thread.stripe, cell, value);
        }
    }
}
