package io.jdbcstat.record.probe.request;

import io.jdbcstat.event.Endpoint;
import io.jdbcstat.event.Parcel;
import io.jdbcstat.event.RequestEnd;
import io.jdbcstat.event.StatementCounts;
import io.jdbcstat.event.StatementHandle;
import io.jdbcstat.event.queue.Channel;
import io.jdbcstat.event.queue.Clock;
import io.jdbcstat.event.queue.Status;
import io.jdbcstat.hook.Call;
import io.jdbcstat.record.probe.state.Outbox;
import io.jdbcstat.record.probe.state.Request;
import io.jdbcstat.record.probe.state.ThreadState;
import io.jdbcstat.record.probe.state.ThreadTable;
import org.jspecify.annotations.Nullable;

/** Marks the events between an entry point's entry and exit as one request. The aggregator adds them up. */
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
     * Null if this thread is in a request already, or recording is off.
     *
     * @param continued an ASYNC or ERROR dispatch, or more of the same test, which adds to its endpoint and is no new
     *     request
     */
    public @Nullable Call begin(Endpoint endpoint, boolean continued) {
        if (status.policy.off) {
            return null;
        }
        ThreadState thread = threads.current();
        Request request = thread.request;
        if (request == null) {
            request = new Request(thread, endpoint);
            thread.request = request;
        } else if (request.open) {
            return null;
        }
        name(request, endpoint, 0);
        request.continued = continued;
        request.unsent = null;
        request.sentEvents = false;
        request.insidePool = false;
        request.startNanos = clock.nanoTime();
        thread.lastRequestNumber = thread.lastRequestNumber == Integer.MAX_VALUE ? 1 : thread.lastRequestNumber + 1;
        thread.previous = 0;
        request.open = true;
        if (!ThreadTable.isListed(thread)) {
            status.missedRequest.set(true);
            request.open = false;
            return null;
        }
        return request;
    }

    private static void name(Request request, Endpoint endpoint, int rank) {
        if (request.endpoint != endpoint) {
            request.endpoint = endpoint;
        }
        request.thread.inTest = endpoint.isTest;
        request.rank = rank;
        request.thread.endpointHash = (int) endpoint.key | 1;
    }

    /**
     * Renames this thread's request, if it has one of the same kind and its name so far has a lower rank. The name
     * given to {@link #begin} has rank 0.
     */
    public void rename(Endpoint endpoint, int rank) {
        Request request = open();
        if (request != null && request.rank < rank && request.endpoint.kind.equals(endpoint.kind)) {
            name(request, endpoint, rank);
            Parcel parcel = request.thread.unqueued();
            if (parcel != null && parcel.request == request.thread.lastRequestNumber) {
                parcel.endpoint = endpoint;
            }
        }
    }

    /** The endpoint of this thread's request; null outside one. */
    public @Nullable Endpoint current() {
        Request request = open();
        return request == null ? null : request.endpoint;
    }

    private @Nullable Request open() {
        ThreadState thread = threads.existing();
        Request request = thread == null ? null : thread.request;
        return request != null && request.open ? request : null;
    }

    public void end(Call call) {
        Request request = (Request) call;
        ThreadState thread = request.thread;
        long nanos = clock.nanoTime() - request.startNanos;
        // The end of a request that has sent events must follow them, even in a parcel that is full.
        Parcel parcel = thread.unqueued();
        boolean inOwnParcel = parcel != null && parcel.request == thread.requestNumber();
        if (inOwnParcel || (request.sentEvents ? outbox.hasReserve(thread) : outbox.hasRoom(thread))) {
            outbox.add(
                    thread,
                    new RequestEnd(request.endpoint, request.startNanos, nanos, request.continued, request.unsent));
            leave(request);
            outbox.send(thread);
        } else {
            count(request);
            leave(request);
        }
    }

    private static void leave(Request request) {
        request.open = false;
        request.unsent = null;
        request.thread.endpointHash = 0;
        request.thread.inTest = false;
        request.thread.previous = 0;
    }

    /** With the queues full, a request keeps its counts and loses its times. */
    private void count(Request request) {
        ThreadState thread = request.thread;
        Endpoint endpoint = request.endpoint;
        boolean counted =
                outbox.count(thread, endpoint, Endpoint.REQUESTS, request.continued ? 0 : 1) && !request.sentEvents;
        StatementCounts unsent = request.unsent;
        long statements = 0;
        for (int slot = 0; unsent != null && slot < unsent.slots(); slot++) {
            StatementHandle handle = unsent.handle(slot);
            if (handle != null) {
                Endpoint.Sent sent = endpoints.sent(endpoint, handle);
                counted &= outbox.count(thread, sent, Endpoint.Sent.CALLS, unsent.count(slot));
                outbox.raise(thread, sent, Endpoint.Sent.MAX_CALLS, unsent.count(slot));
                statements += unsent.count(slot);
            }
        }
        outbox.raise(thread, endpoint, Endpoint.MAX_STATEMENTS, statements);
        if (!counted) {
            status.missedRequest.set(true);
        }
    }

    /**
     * Until the call is closed, this thread's SQL goes under {@code <none>}, as when a test starts a Spring context.
     * Null outside a request.
     */
    public @Nullable Call suspend() {
        Request request = open();
        if (request == null || request.thread.activeRequest() == null) {
            return null;
        }
        Request.Suspension suspension = new Request.Suspension();
        request.suspension = suspension;
        suspension.open = true;
        return suspension;
    }
}
