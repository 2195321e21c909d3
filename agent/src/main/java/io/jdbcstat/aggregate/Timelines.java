package io.jdbcstat.aggregate;

import io.jdbcstat.aggregate.findings.Findings;
import io.jdbcstat.aggregate.table.Tables;
import io.jdbcstat.event.Database;
import io.jdbcstat.event.Parcel;
import io.jdbcstat.event.StatementHandle;
import io.jdbcstat.event.queue.Status;
import io.jdbcstat.record.probe.state.ThreadState;
import io.jdbcstat.record.probe.state.ThreadTable;
import java.util.Iterator;
import org.agrona.collections.Int2ObjectHashMap;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** The timelines of the threads that are at work, bounded. Most requests come in one parcel, and are never kept here. */
final class Timelines {
    private static final int MAX_THREADS = 1024;
    private static final int MAX_REQUESTS = 4096;

    /** Past this many steps in all, a request keeps only its first. Past twice as many, it is given up. */
    private static final int MAX_STEPS = 40_000;

    private static final int TIMELINE_BYTES = 1000;
    private static final int STEP_BYTES = 96;
    private static final long IDLE_NANOS = 5_000_000_000L;

    private final Int2ObjectHashMap<ThreadTimeline> threads = new Int2ObjectHashMap<>();

    /** By thread and request: a thread that has changed queues can have its next request read before its last. */
    private final Long2ObjectHashMap<RequestTimeline> requests = new Long2ObjectHashMap<>();

    private final Tables tables;
    private final Findings findings;
    private final Paths paths;
    private final Status status;
    private final StatementHandle other;
    private final StatementHandle unknown;
    private @Nullable RequestTimeline spare;

    /** What the kept requests hold. */
    private int steps;

    Timelines(Tables tables, Findings findings, Paths paths, Status status, StatementHandle other) {
        this.tables = tables;
        this.findings = findings;
        this.paths = paths;
        this.status = status;
        this.other = other;
        this.unknown = StatementHandle.unknown(Database.UNKNOWN);
    }

    Timeline open(Parcel parcel, long now) {
        Timeline timeline = parcel.request == Parcel.NO_REQUEST ? ofThread(parcel.threadNumber) : ofRequest(parcel);
        timeline.readAt = now;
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
        ThreadTimeline added = new ThreadTimeline(tables, findings, paths);
        threads.put(number, added);
        return added;
    }

    private RequestTimeline ofRequest(Parcel parcel) {
        RequestTimeline request =
                requests.isEmpty() ? null : requests.remove(keyOf(parcel.threadNumber, parcel.request));
        if (request == null) {
            request = spare != null ? spare : new RequestTimeline(tables, findings, paths, other, unknown);
            spare = null;
        }
        steps -= request.size();
        request.endpoint = parcel.endpoint;
        return request;
    }

    private static long keyOf(int threadNumber, int request) {
        return (long) threadNumber << Integer.SIZE | request;
    }

    void close(Parcel parcel, Timeline timeline) {
        if (!(timeline instanceof RequestTimeline request)) {
            return;
        }
        if (request.hasEnded()) {
            spare = request;
            return;
        }
        if (steps >= MAX_STEPS) {
            request.keepFirstSteps();
        }
        if (requests.size() < MAX_REQUESTS && steps < 2 * MAX_STEPS) {
            requests.put(keyOf(parcel.threadNumber, parcel.request), request);
            steps += request.size();
        } else {
            status.missedRequest.set(true);
        }
    }

    /** So that a flood of texts is not kept alive here. */
    void forgetRowless() {
        for (Timeline timeline : threads.values()) {
            timeline.forgetRowless(other);
        }
        for (Timeline timeline : requests.values()) {
            timeline.forgetRowless(other);
        }
    }

    /** Lets go of threads that have fallen silent, and of requests whose thread has left them without an end. */
    void expire(ThreadTable table, long now) {
        for (Iterator<ThreadTimeline> all = threads.values().iterator(); all.hasNext(); ) {
            ThreadTimeline timeline = all.next();
            if (now - timeline.readAt > IDLE_NANOS) {
                timeline.loops.endAll();
                all.remove();
            }
        }
        if (requests.isEmpty()) {
            return;
        }
        for (ThreadState thread : table.all()) {
            RequestTimeline request = requests.get(keyOf(thread.number, thread.lastRequestNumber));
            if (request != null && thread.request != null && thread.request.open) {
                request.readAt = now;
            }
        }
        for (Iterator<RequestTimeline> all = requests.values().iterator(); all.hasNext(); ) {
            RequestTimeline request = all.next();
            if (now - request.readAt > IDLE_NANOS) {
                steps -= request.size();
                status.missedRequest.set(true);
                all.remove();
            }
        }
    }

    void reportOpenLoops(Findings draft) {
        for (Timeline timeline : threads.values()) {
            timeline.reportOpenLoops(draft);
        }
        for (Timeline timeline : requests.values()) {
            timeline.reportOpenLoops(draft);
        }
    }

    /** What ran before a reset is no evidence. A request that is under way counts whole when it ends. */
    void reset() {
        threads.clear();
    }

    long bytes() {
        return (long) (threads.size() + requests.size()) * TIMELINE_BYTES + (long) steps * STEP_BYTES;
    }
}
