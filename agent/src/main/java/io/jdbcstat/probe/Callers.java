package io.jdbcstat.probe;

import io.jdbcstat.handoff.Series;
import io.jdbcstat.handoff.Session;
import io.jdbcstat.handoff.Shared;
import java.util.concurrent.atomic.AtomicInteger;

/** Gives each thread its {@link Caller}. */
final class Callers extends ThreadLocal<Caller> {
    private final AtomicInteger threads = new AtomicInteger();
    private final Shared shared;
    private final long seed;
    private final Series placeholder = Series.other();

    Callers(Shared shared, long seed) {
        this.shared = shared;
        this.seed = seed;
    }

    /** Mostly a connection's last user is this thread, and that is quicker to check than a thread-local is to find. */
    Caller at(Session session) {
        return session.worker instanceof Caller last && last.refersTo(Thread.currentThread()) ? last : get();
    }

    @Override
    protected Caller initialValue() {
        return new Caller(threads.getAndIncrement(), seed, shared, placeholder);
    }
}
