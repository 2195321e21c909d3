package io.jdbcstat.record.probe.task;

import java.util.concurrent.atomic.AtomicInteger;

/** Bounds the {@link OwnThreadTask}s that exist at once. Each costs about 150 bytes with its frame. */
final class WrapperBudget {
    static final int MAX = 1 << 16;

    private final AtomicInteger waiting = new AtomicInteger();
    private final AtomicInteger running = new AtomicInteger();
    private volatile boolean startedSinceSweep;

    /** Returns false if there is no room for another. */
    boolean take() {
        if (waiting.get() + running.get() >= MAX) {
            return false;
        }
        waiting.incrementAndGet();
        return true;
    }

    void started() {
        startedSinceSweep = true;
        running.incrementAndGet();
        if (waiting.decrementAndGet() < 0) {
            // A sweep had given it up.
            waiting.incrementAndGet();
        }
    }

    void ended() {
        running.decrementAndGet();
    }

    /** Nobody tells us of a thread that is never started. If none has started since the last call, none still will. */
    void sweep() {
        if (!startedSinceSweep) {
            waiting.set(0);
        }
        startedSinceSweep = false;
    }
}
