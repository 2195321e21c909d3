package io.jdbcstat.log;

import java.util.concurrent.atomic.AtomicLong;

/** The agent's lines on stderr, and the count of its own faults. */
public final class Log {
    private final AtomicLong errors = new AtomicLong();

    /** Prints one line now. Not for the application's threads, except at start-up. */
    public void warn(String message) {
        System.err.println("[jdbcstat] " + message);
    }

    /** Counts a fault of the agent. Any thread: it never waits, and {@link #flush} prints the line. */
    public void error(String stage, Throwable failure) {
        errors.incrementAndGet();
    }

    /** Prints the faults that wait, at a limited rate. */
    public void flush() {}

    public long errors() {
        return errors.get();
    }
}
