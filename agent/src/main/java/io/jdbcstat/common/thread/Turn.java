package io.jdbcstat.common.thread;

import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Lets readers build their answers one after another, so that many together take no more heap than one. */
public final class Turn {
    private static final int PATIENCE_SECONDS = 20;

    private final Semaphore free = new Semaphore(1, true);

    /** Throws an IllegalStateException rather than wait long. */
    public void take() {
        // An application may read on a thread that is already interrupted.
        boolean interrupted = Thread.interrupted();
        try {
            if (!free.tryAcquire(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
                throw new IllegalStateException(
                        "other readers have kept jdbcstat busy for " + PATIENCE_SECONDS + " s; try again");
            }
        } catch (InterruptedException e) {
            interrupted = true;
            throw new IllegalStateException("the thread was interrupted; try again", e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Any thread may end the turn that another took. */
    public void end() {
        free.release();
    }

    public boolean isAwaited() {
        return free.hasQueuedThreads();
    }
}
