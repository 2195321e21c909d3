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
import java.util.Objects;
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
        Visit visit = enter(thread, request, false);
        if (!ThreadTable.isListed(thread)) {
            // The thread will not find this state again, so its SQL counts under <other>.
            visit.open = false;
            Tally tally = outbox.tallies().of(Event.REQUEST, endpoint, endpoint);
            if (tally != null) {
                tally.add(thread.stripe, Tally.FAILURES, 1);
            }
            return null;
        }
        return visit;
    }

    private Visit enter(ThreadState thread, @Nullable Request request, boolean joined) {
        outbox.countSkipped(thread);
        Visit visit = new Visit(thread, request, joined);
        thread.enter(visit);
        return visit;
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
        Visit visit = own(threads.existing());
        Request request = visit == null ? null : visit.request;
        if (visit != null && request != null && request.rank < rank && request.endpoint.kind.equals(endpoint.kind)) {
            request.endpoint = endpoint;
            request.rank = rank;
            visit.noteName();
            if (visit.executions == 0) {
                // It may be one of the new endpoint's first requests.
                visit.thread().endStretch();
            }
        }
    }

    /** The endpoint of the entry point that this thread is inside; null outside one. */
    public @Nullable Endpoint current() {
        Visit visit = own(threads.existing());
        return visit == null || visit.request == null ? null : visit.request.endpoint;
    }

    /**
     * This thread's request, now held for one more task, which must {@link #join} it or be {@link #abandon}ed. Null
     * outside a request, and inside a pool's or a driver's call.
     */
    public @Nullable Request handOver() {
        ThreadState thread = threads.existing();
        Request request = thread == null ? null : thread.visit().request;
        if (thread == null || request == null || thread.frame.open || (thread.borrow != null && thread.borrow.open)) {
            return null;
        }
        request.hold();
        return request;
    }

    /** This thread works for a request that was handed over, until {@link #end}. */
    public Call join(Request request) {
        return enter(threads.current(), request, true);
    }

    /** The task that a request was held for will never run. */
    public void abandon(Request request) {
        request.release(0);
    }

    public void end(Call call) {
        Visit visit = (Visit) call;
        ThreadState thread = visit.thread();
        Request request = Objects.requireNonNull(visit.request);
        visit.insidePool = false;
        outbox.countSkipped(thread);
        if (!visit.joined) {
            request.nanos = clock.nanoTime() - request.startNanos;
            recordEnd(thread, request, visit.executions);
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
        return thread == null || thread.visit().request == null ? null : enter(thread, null, false);
    }
}
