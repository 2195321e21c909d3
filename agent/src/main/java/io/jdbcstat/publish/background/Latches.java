package io.jdbcstat.publish.background;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

public final class Latches {
    private Latches() {}

    /** Whether the latch opened in time. An interrupt neither ends the wait nor is lost. */
    public static boolean await(CountDownLatch latch, long deadlineNanos) {
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    return latch.await(deadlineNanos - System.nanoTime(), TimeUnit.NANOSECONDS);
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
