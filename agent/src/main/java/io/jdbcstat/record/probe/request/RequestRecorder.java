package io.jdbcstat.record.probe.request;

import io.jdbcstat.event.Endpoint;
import io.jdbcstat.event.Event;
import io.jdbcstat.event.Request;
import io.jdbcstat.event.Tally;
import io.jdbcstat.event.queue.Channel;
import io.jdbcstat.event.queue.Clock;
import io.jdbcstat.event.queue.Status;
import io.jdbcstat.hook.Call;
import io.jdbcstat.record.probe.state.Outbox;
import io.jdbcstat.record.probe.state.ThreadState;
import io.jdbcstat.record.probe.state.ThreadTable;
import io.jdbcstat.record.probe.state.Visit;
import org.jspecify.annotations.Nullable;

/** Begins and ends requests, and lets other threads join them. The aggregator adds up their events. */
@SuppressWarnings("ReferenceEquality")
public record RequestRecorder(Status status, Clock clock, ThreadTable threads, Outbox outbox, Endpoints endpoints) {
    public static RequestRecorder create(Channel channel, ThreadTable threads, Outbox outbox) {
        Endpoints endpoints = new Endpoints(channel.status().policy.settings.max());
        return new RequestRecorder(channel.status(), channel.clock(), threads, outbox, endpoints);
    }

    /** Mostly the same object for a name. It is a hash look-up, so callers cache it. */
    public Endpoint endpoint(String kind, String name) {
        return endpoints.named(kind, name);
    }

    /**
     * Null if this thread is inside an entry point already, or recording is off. It replaces a request that the thread
     * has only joined.
     *
     * @param continued an ASYNC or ERROR dispatch, or more of the same test, which adds to its endpoint and is no new
     *     request
     */
    public @Nullable Call begin(Endpoint endpoint, boolean continued) {
        if (status.policy.off) {
            return null;
        }
        ThreadState thread = threads.current();
        if (own(thread) != null) {
            return null;
        }

        Request request = new Request(endpoint, continued, clock.nanoTime());
        Visit visit = new Visit(thread, request, false);
        if (!enter(visit)) {
            // The thread will not find this state again, so its SQL counts under <other>.
            visit.open = false;
            outbox.addToRequests(thread, endpoint, Tally.FAILURES, 1);
            return null;
        }
        return visit;
    }

    /** A server comes back to a request that it has not answered. Null if this thread would not find it again. */
    public @Nullable Call resume(Request request) {
        ThreadState thread = threads.current();
        if (!threads.keep(thread)) {
            noteUnseen(thread, request.endpoint);
            return null;
        }
        request.hold();
        Visit visit = enter(thread, request);
        visit.endsRequest = false;
        return visit;
    }

    private Visit enter(ThreadState thread, @Nullable Request request) {
        Visit visit = new Visit(thread, request, false);
        enter(visit);
        return visit;
    }

    /**
     * The visit lasts until {@link #end}, which releases a hold on its request.
     *
     * @return whether its thread will find it again
     */
    public boolean enter(Visit visit) {
        outbox.countSkipped(visit.thread());
        visit.thread().enter(visit);
        try {
            return threads.keep(visit.thread());
        } catch (Throwable fault) {
            // The advice will not get the visit, and so would never close it.
            visit.open = false;
            throw fault;
        }
    }

    /** A task that has no request becomes one, unless its thread would not find it again. */
    public boolean beginWithin(Visit task, Endpoint endpoint) {
        if (!threads.keep(task.thread())) {
            return false;
        }
        task.request = new Request(endpoint, false, clock.nanoTime());
        task.endsRequest = true;
        task.noteName();
        task.thread().enter(task);
        return true;
    }

    /** A task goes on without its request. */
    public void leaveWithin(Visit task) {
        end(task);
        task.request = null;
        task.endsRequest = false;
        task.events = 0;
        task.executions = 0;
        task.noteName();
        task.open = true;
    }

    /** Ends a request that its entry point left open, and releases a hold on it. */
    public void answer(Request request) {
        end(enter(threads.current(), request));
    }

    /** Some of a request's work could not be followed, so its endpoint's figures are not exact. */
    public void noteUnseen(ThreadState thread, Endpoint endpoint) {
        outbox.addToRequests(thread, endpoint, Tally.AMOUNT, 1);
    }

    /** The visit of the entry point that the thread is inside, even while that is suspended; else null. */
    private static @Nullable Visit own(@Nullable ThreadState thread) {
        Visit visit = thread == null ? null : thread.visit();
        while (visit != null && visit.request == null) {
            visit = visit.outer == visit ? null : visit.outer.nearestOpen();
        }
        return visit == null || visit.joined ? null : visit;
    }

    /**
     * Renames this thread's request, if it has one of the same kind and its name so far has a lower rank. The name
     * given to {@link #begin} has rank 0.
     */
    public void rename(Endpoint endpoint, int rank) {
        Visit visit = unansweredVisit();
        Request request = visit == null ? null : visit.request;
        if (visit != null && request != null && request.rank < rank && mayBecome(request.endpoint, endpoint)) {
            request.endpoint = endpoint;
            request.rank = rank;
            visit.noteName();
            if (visit.executions == 0) {
                // It may be one of the new endpoint's first requests.
                visit.thread().endStretch();
            }
        }
    }

    private static boolean mayBecome(Endpoint old, Endpoint next) {
        return old.kind.equals(next.kind) || (old.kind.equals(Endpoint.HTTP) && next.kind.equals(Endpoint.GRAPHQL));
    }

    /** The request of the entry point that this thread is inside; null outside one. */
    public @Nullable Request current() {
        Visit visit = own(threads.existing());
        return visit == null ? null : visit.request;
    }

    /** The endpoint of that request; or else that of one which this thread works for, and which is not answered yet. */
    public @Nullable Endpoint unanswered() {
        Visit visit = unansweredVisit();
        return visit == null ? null : visit.request().endpoint;
    }

    private @Nullable Visit unansweredVisit() {
        ThreadState thread = threads.existing();
        Visit visit = thread == null ? null : thread.visit();
        return visit != null && visit.joined && visit.request != null && !visit.request.isAnswered()
                ? visit
                : own(thread);
    }

    public void end(Call call) {
        Visit visit = (Visit) call;
        ThreadState thread = visit.thread();
        Request request = visit.request();
        visit.insidePool = false;
        outbox.countSkipped(thread);
        if (visit.endsRequest) {
            request.nanos = clock.nanoTime() - request.startNanos;
            if (request.fixture && visit.outer.request != null) {
                // The test around it has its time already.
                visit.outer.executions += visit.executions;
            } else {
                recordEnd(thread, request, visit.executions);
            }
        }
        request.release(visit.events);
        visit.open = false;
        thread.previous = 0;
        thread.endStretch();
        if (visit.events != 0) {
            outbox.send(thread);
        }
    }

    private void recordEnd(ThreadState thread, Request request, long executions) {
        int header = Event.REQUEST | (request.continued ? Event.CONTINUED : 0);
        Tally tally = outbox.record(thread, header, request.endpoint, request.endpoint, 0, request.nanos, executions);
        if (tally != null) {
            tally.raise(thread.stripe, Tally.THIRD, executions);
        }
    }

    /**
     * Until the call is closed, this thread's SQL goes under {@code <none>}, as when a test starts a Spring context.
     * Null outside a request.
     */
    public @Nullable Call suspend() {
        ThreadState thread = threads.existing();
        return thread == null || thread.visit().request == null ? null : enter(thread, null);
    }
}
