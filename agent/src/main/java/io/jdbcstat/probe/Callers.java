package io.jdbcstat.probe;

import io.jdbcstat.handoff.Series;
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

    @Override
    protected Caller initialValue() {
        return new Caller(threads.getAndIncrement(), seed, shared, placeholder);
    }
}
