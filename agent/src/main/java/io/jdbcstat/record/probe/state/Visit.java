package io.jdbcstat.record.probe.state;

import io.jdbcstat.event.Event;
import io.jdbcstat.event.Request;
import io.jdbcstat.hook.Call;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A time in which one thread works for one request, or for none although it is inside one. */
public class Visit extends Call {
    /** Stands for no visit. Nothing writes to it. */
    static final Visit NONE = new Visit();

    /** Each costs a stack for each of its statements, so a long loop of a test's shares them. */
    private static final int TURNS_TOLD_APART = 64;

    private final @Nullable ThreadState thread;

    /** A task that was not handed over has none until its first SQL. */
    public @Nullable Request request;

    /** What the thread goes back to. */
    public final Visit outer;

    /** It is a task's, and so gives way to an entry point. */
    public final boolean joined;

    /** The request is answered when this ends. */
    public boolean endsRequest;

    /** Whether {@link #beforeSql} has anything to do. */
    public boolean watchesSql;

    /** From the key of the endpoint, and the part of a test; 0 outside a request. */
    public int placeHash;

    /** A pool's own queries, such as for validation, come when the pool pleases, and belong to no request. */
    public boolean insidePool;

    /** The bits that each of its events has in its header. */
    public long marks;

    public long events;

    /** Its top-level executions. */
    public long executions;

    private Visit() {
        this.thread = null;
        this.request = null;
        this.outer = this;
        this.joined = false;
        this.open = true;
    }

    public Visit(ThreadState thread, @Nullable Request request, boolean joined) {
        this.thread = thread;
        this.request = request;
        this.outer = thread.visit();
        this.joined = joined;
        this.endsRequest = !joined;
        noteName();
    }

    public ThreadState thread() {
        return Objects.requireNonNull(thread);
    }

    public Request request() {
        return Objects.requireNonNull(request);
    }

    /** The thread is about to borrow a connection or to execute. */
    public void beforeSql() {}

    /** Whether the thread is in no request, not even a suspended one. */
    @SuppressWarnings("ReferenceEquality")
    public boolean isFree() {
        return this == NONE || (joined && request == null);
    }

    public final void noteName() {
        placeHash = request == null ? 0 : ((int) request.endpoint.key | 1) + 2 * partOfTest(request);
        marks = request == null ? 0 : Event.inTurn(request.turn) | (joined && !endsRequest ? Event.HANDED_OVER : 0);
    }

    /** A loop is judged by its context's stack, which must not be a fixture's or another turn's. */
    private static int partOfTest(Request request) {
        return request.fixture ? TURNS_TOLD_APART : request.turn & (TURNS_TOLD_APART - 1);
    }

    /** This one, or else the nearest around it that is still open. */
    public Visit nearestOpen() {
        Visit visit = this;
        while (!visit.open) {
            visit = visit.outer;
        }
        return visit;
    }

    public void countExecution() {
        if (owner() != null) {
            executions++;
        }
    }

    /** The request that the thread's SQL belongs to. */
    public @Nullable Request owner() {
        return insidePool ? null : request;
    }
}
