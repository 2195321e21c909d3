package io.jdbcstat.record.probe.state;

import io.jdbcstat.event.Endpoint;
import io.jdbcstat.event.StatementCounts;
import io.jdbcstat.hook.Call;
import org.jspecify.annotations.Nullable;

/** A run of an entry point. Each thread reuses its own. */
public final class Request extends Call {
    /** While open, the thread's SQL belongs to no request. */
    public static final class Suspension extends Call {}

    public final ThreadState thread;
    public Endpoint endpoint;
    public int rank;
    public boolean continued;
    public long startNanos;
    public boolean sentEvents;

    /** A pool's own queries, such as for validation, come when the pool pleases, and belong to no request. */
    public boolean insidePool;

    /** Its executions that sent no event; null if everything that it did sent one. */
    public @Nullable StatementCounts unsent;

    public @Nullable Suspension suspension;

    public Request(ThreadState thread, Endpoint endpoint) {
        this.thread = thread;
        this.endpoint = endpoint;
    }

    /** Whether the thread's SQL belongs to it now. */
    boolean isActive() {
        return isUnderWay() && !insidePool;
    }

    boolean isUnderWay() {
        Suspension paused = suspension;
        return open && (paused == null || !paused.open);
    }

    /** Something that it did sent no event. An execution is then to be added here. */
    public StatementCounts noteUnsent() {
        StatementCounts counts = unsent;
        if (counts == null) {
            counts = new StatementCounts();
            unsent = counts;
        }
        return counts;
    }
}
