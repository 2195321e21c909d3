package io.jdbcstat.record.probe.state;

import io.jdbcstat.event.BorrowDetail;
import io.jdbcstat.event.Endpoint;
import io.jdbcstat.event.Event;
import io.jdbcstat.event.Parcel;
import io.jdbcstat.event.Request;
import io.jdbcstat.event.Subject;
import io.jdbcstat.event.Tally;
import io.jdbcstat.event.Topic;
import io.jdbcstat.event.queue.Clock;
import io.jdbcstat.event.queue.ParcelQueues;
import io.jdbcstat.event.queue.Policy;
import io.jdbcstat.event.queue.Status;
import io.jdbcstat.event.queue.Tallies;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * Where a thread's events go: into its {@link Parcel}, or else into a {@link Tally}. A parcel is queued when it is full,
 * when a request ends, and for a thread that may not live long, after each piece of work. One that the queue refuses
 * stays with its thread.
 */
@SuppressWarnings("ReferenceEquality")
public record Outbox(Status status, Clock clock, ThreadTable threads, ParcelQueues queues, Tallies tallies) {
    /** A thread that has sent this many parcels is likely to fill the next one. */
    private static final int ESTABLISHED = 32;

    private static final int GAUGE_ONE_IN = 16;
    private static final int CROWDED_EIGHTHS = 4;

    /** Draws the next stretch, if the last one is over. */
    public void keepUp(ThreadState thread, Policy policy) {
        if (thread.needsDraw(policy)) {
            draw(thread, policy);
        }
    }

    private void draw(ThreadState thread, Policy policy) {
        countSkipped(thread);
        boolean crowded = false;
        if (policy.auto && thread.isPaced()) {
            thread.measurePace(clock.nanoTime());
            crowded = queues.gauge(thread.queueStripe) >= CROWDED_EIGHTHS;
        }
        // A suspended request may go on at any moment, in this same stretch.
        Visit visit = thread.visit();
        Request request = visit.request != null ? visit.request : visit.outer.nearestOpen().request;
        thread.draw(policy, request, visit.request != null && visit.executions == 0, crowded);
    }

    /** Tells the endpoint of the executions that its request has skipped. */
    public void countSkipped(ThreadState thread) {
        if (thread.skipped != 0) {
            Endpoint endpoint = thread.endpoint();
            if (endpoint != null) {
                addToRequests(thread, endpoint, Tally.SECOND, thread.skipped);
            }
            thread.skipped = 0;
        }
    }

    /** Adds to a cell of the endpoint's tally of requests. */
    public void addToRequests(ThreadState thread, Endpoint endpoint, int cell, long amount) {
        Tally tally = tallies.of(Event.REQUEST, endpoint, endpoint);
        if (tally == null) {
            status.missedAnywhere.raise();
        } else {
            tally.add(thread.stripe, cell, amount);
        }
    }

    /** Returns the parcel that has the event as its last; null if there is no room. */
    public @Nullable Parcel add(ThreadState thread, long header, Topic topic, long start, long nanos, long amount) {
        Visit visit = thread.visit();
        Request request = visit.owner();
        Parcel parcel = thread.parcel;
        if (parcel == null || parcel.request != request || parcel.size() == Parcel.CAPACITY) {
            if (parcel != null && !send(thread)) {
                return null;
            }
            parcel = new Parcel(thread.number, request, request == null ? thread.name() : null);
            VarHandle.releaseFence();
            thread.parcel = parcel;
        }
        parcel.add(header | visit.marks, topic, start, nanos, amount);
        int own = request == null ? 0 : 1;
        visit.events += own;
        if (!threads.keep(thread) && !send(thread)) {
            // Nobody would find it. The thread's earlier events have gone, so it holds no other.
            thread.parcel = null;
            visit.events -= own;
            return null;
        }
        return parcel;
    }

    /**
     * Records a commit, a borrow or the like, which is counted at any rate: as an event if its stretch is drawn or its
     * subject is rare, and else in a tally.
     *
     * @return that tally, which has the count and the time, for the caller to add the rest; else null
     */
    public @Nullable Tally record(
            ThreadState thread, int header, Subject subject, Topic topic, long start, long nanos, long amount) {
        keepUp(thread, status.policy);
        thread.countEvent();
        int kind = Event.kind(header);
        boolean thinned = mayBeThinned(thread.weight, subject)
                && !(topic instanceof BorrowDetail)
                && (kind == Event.REQUEST || !mayBeRenamed(thread.visit().owner()));
        Tally tally = thinned ? tallyOf(thread, kind, subject) : null;
        long weight = tally == null ? Event.ALONE : thread.weight & ~Event.SCALED;
        if ((tally == null || thread.mode == Sampler.SENDS)
                && add(thread, header | weight, topic, start, nanos, amount) != null) {
            return null;
        }
        tally = thinned ? tally : tallyOf(thread, kind, subject);
        if (tally == null) {
            status.missedAnywhere.raise();
        } else if (Event.is(header, Event.CONTINUED)) {
            tally.add(thread.stripe, Tally.NANOS, nanos);
        } else {
            count(thread, tally, nanos);
            tally.add(thread.stripe, Tally.FAILURES, Event.is(header, Event.FAILED) ? 1 : 0);
        }
        return tally;
    }

    /**
     * Whether only some of the subject's events are to be sent, by the draw in this header. The others need a tally:
     * without one, each is sent and stands for itself alone.
     */
    public static boolean mayBeThinned(long header, Subject subject) {
        return Event.weight(header) != 1 && subject.isBusy();
    }

    /** A tally would keep the name that it has now. */
    private static boolean mayBeRenamed(@Nullable Request request) {
        return request != null && request.mayBeRenamed();
    }

    /** The one for this thread's endpoint; null if there is no room for it. */
    public @Nullable Tally tallyOf(ThreadState thread, int kind, Subject subject) {
        Request request = thread.visit().owner();
        return tallies.of(kind, subject, request == null ? null : request.endpoint);
    }

    public static void count(ThreadState thread, Tally tally, long nanos) {
        if (!tally.count(thread.stripe, nanos)) {
            thread.stripe++;
        }
    }

    /** A piece of work has ended, and perhaps the thread's last. One of very many threads keeps no parcel either. */
    public void sendIfShortLived(ThreadState thread) {
        boolean keeps = thread.inFirstTable && (thread.parcelsSent >= ESTABLISHED || thread.visit().request != null);
        if (!keeps && thread.heldLoan() == null) {
            send(thread);
        }
    }

    /** Returns whether the thread is rid of its parcel. */
    public boolean send(ThreadState thread) {
        Parcel parcel = thread.parcel;
        if (parcel == null) {
            return true;
        }
        ParcelQueues.Offer offer = queues.offer(thread.queueStripe, parcel);
        if (offer == ParcelQueues.Offer.REFUSED && !parcel.isRead()) {
            queues.wakeAggregator();
            return false;
        }
        parcel.seal();
        thread.parcel = null;
        if (((thread.parcelsSent + thread.number) & (GAUGE_ONE_IN - 1)) == 0) {
            queues.gauge(thread.queueStripe);
        }
        thread.parcelsSent = thread.parcelsSent == Integer.MAX_VALUE ? ESTABLISHED : thread.parcelsSent + 1;
        thread.stripe += offer == ParcelQueues.Offer.TAKEN_AFTER_CONTENTION ? 1 : 0;
        if (thread.visit().request == null) {
            thread.queueStripe = thread.stripe;
        }
        return true;
    }
}
