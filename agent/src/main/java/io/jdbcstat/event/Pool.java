package io.jdbcstat.event;

import java.util.concurrent.atomic.AtomicInteger;

/** A {@code DataSource} that lends connections. It does not refer to the source. */
public final class Pool extends CalledSubject {
    private static final int WATCHED_BORROWS = 2000;

    public final String name;

    /** How often a connection that seemed to have leaked came back. */
    public final AtomicInteger falseAlarms = new AtomicInteger();

    private final AtomicInteger borrowsToWatch = new AtomicInteger();

    public Pool(String name) {
        super(Keys.ofNames(name, null));
        this.name = name;
    }

    /** A connection seems to have leaked, so the next borrows keep their stacks. */
    public void watch() {
        borrowsToWatch.set(WATCHED_BORROWS);
    }

    /** That connection has come back. */
    public void stopWatching() {
        falseAlarms.incrementAndGet();
        borrowsToWatch.set(0);
    }

    public boolean watchesThisBorrow() {
        return borrowsToWatch.get() > 0 && borrowsToWatch.decrementAndGet() >= 0;
    }
}
