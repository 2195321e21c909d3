package io.jdbcstat.bench.forked;

import java.util.concurrent.locks.ReentrantLock;

/** The positive control for {@link WaitRecording}: after each transaction it holds a monitor, then a lock. */
final class LockingRecorder implements Runnable {
    /** Long enough that a second thread gives up spinning and waits. */
    private static final long HOLD_NANOS = 20_000;

    private final ReentrantLock lock = new ReentrantLock();

    @Override
    public void run() {
        synchronized (this) {
            hold();
        }
        lock.lock();
        try {
            hold();
        } finally {
            lock.unlock();
        }
    }

    private static void hold() {
        long start = System.nanoTime();
        while (System.nanoTime() - start < HOLD_NANOS) {
            Thread.onSpinWait();
        }
    }
}
