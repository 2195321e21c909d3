package io.jdbcstat.aggregate;

import io.jdbcstat.aggregate.findings.Findings;
import io.jdbcstat.aggregate.table.Tables;
import io.jdbcstat.event.Context;
import io.jdbcstat.event.Parcel;
import io.jdbcstat.event.Request;
import io.jdbcstat.event.StatementHandle;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Set;
import org.agrona.collections.Int2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** The timelines of the threads that are at work, bounded. Most requests come in one parcel, and are never kept here. */
final class Timelines {
    private static final int MAX_THREADS = 1024;
    private static final int MAX_REQUESTS = 4096;

    /** Past this many steps in all, a request keeps only its costliest. Past twice as many, the oldest is given up. */
    private static final int MAX_STEPS = 40_000;

    private static final int TIMELINE_BYTES = 1200;
    private static final int STEP_BYTES = 96;
    private static final long IDLE_NANOS = 5_000_000_000L;

    /** An HTTP request that has no route yet is likely to get one within this time. */
    private static final long UNNAMED_NANOS = 1_000_000_000L;

    private final Int2ObjectHashMap<ThreadTimeline> threads = new Int2ObjectHashMap<>();

    /** The one that was read longest ago comes first. */
    private final Set<RequestTimeline> requests = new LinkedHashSet<>();

    private final Tables tables;
    private final Findings findings;
    private final Context placeholder = new Context(StatementHandle.other(), 0);
    private @Nullable RequestTimeline spare;

    /** What the kept requests hold. */
    private int steps;

    Timelines(Tables tables, Findings findings) {
        this.tables = tables;
        this.findings = findings;
    }

    Timeline open(Parcel parcel, long now) {
        Request request = parcel.request;
        Timeline timeline = request == null ? ofThread(parcel.threadNumber) : ofRequest(request);
        timeline.readAt = now;
        timeline.opened(parcel);
        return timeline;
    }

    private ThreadTimeline ofThread(int number) {
        ThreadTimeline known = threads.get(number);
        if (known != null) {
            return known;
        }
        if (threads.size() >= MAX_THREADS) {
            // So many come from a thread for each task, and nearly all of those have ended.
            for (ThreadTimeline timeline : threads.values()) {
                timeline.loops.endAll();
            }
            threads.clear();
        }
        ThreadTimeline added = new ThreadTimeline(tables, findings);
        threads.put(number, added);
        return added;
    }

    private RequestTimeline ofRequest(Request request) {
        if (request.link instanceof RequestTimeline kept) {
            takeOut(kept);
            return kept;
        }
        RequestTimeline timeline = spare != null ? spare : new RequestTimeline(tables, findings);
        spare = null;
        timeline.begin(request);
        return timeline;
    }

    private void takeOut(RequestTimeline kept) {
        steps -= requests.remove(kept) ? kept.size() : 0;
    }

    void close(Timeline timeline, int newEvents) {
        if (!(timeline instanceof RequestTimeline open)) {
            return;
        }
        Request request = open.request();
        request.eventsRead += newEvents;
        if (request.isWhole()) {
            open.end(true);
            spare = open;
            return;
        }
        if (steps >= MAX_STEPS) {
            open.keepCostliestSteps();
        }
        request.link = open;
        requests.add(open);
        steps += open.size();
        while (requests.size() > MAX_REQUESTS || steps > 2 * MAX_STEPS) {
            end(requests.iterator().next(), false);
        }
    }

    private void end(RequestTimeline kept, boolean whole) {
        takeOut(kept);
        kept.end(whole);
    }

    /** Brings the endpoints up to date with the requests that are under way. */
    void flush(long now) {
        endFinished(now);
        for (RequestTimeline open : requests) {
            Request request = open.request();
            if (!request.mayBeRenamed() || now - request.startNanos >= UNNAMED_NANOS) {
                tables.endpoints.weigh(open.flush());
            }
        }
    }

    /** Ends the requests whose last thread left without an event, and those of which a parcel was lost. */
    private void endFinished(long now) {
        for (RequestTimeline open : new ArrayList<>(requests)) {
            Request request = open.request();
            if (request.isWhole() || (!request.isHeld() && now - open.readAt > IDLE_NANOS)) {
                end(open, request.isWhole());
            }
        }
    }

    /** So that a flood of texts is not kept alive here. */
    void forgetRowless() {
        for (Timeline timeline : threads.values()) {
            timeline.forgetRowless(placeholder);
        }
        for (Timeline timeline : requests) {
            timeline.forgetRowless(placeholder);
        }
    }

    /** Lets go of threads that have fallen silent, and of requests that have ended. */
    void expire(long now) {
        for (Iterator<ThreadTimeline> all = threads.values().iterator(); all.hasNext(); ) {
            ThreadTimeline timeline = all.next();
            if (now - timeline.readAt > IDLE_NANOS) {
                timeline.loops.endAll();
                all.remove();
            }
        }
        endFinished(now);
    }

    void reportOpenLoops(Findings draft) {
        for (Timeline timeline : threads.values()) {
            timeline.reportOpenLoops(draft);
        }
        for (Timeline timeline : requests) {
            timeline.reportOpenLoops(draft);
        }
    }

    /** What ran before a reset counts no more. A request that is under way is taken to begin now. */
    void reset() {
        threads.clear();
        for (RequestTimeline open : requests) {
            open.request().link = null;
        }
        requests.clear();
        steps = 0;
    }

    long bytes() {
        return (long) (threads.size() + requests.size()) * TIMELINE_BYTES + (long) steps * STEP_BYTES;
    }
}
