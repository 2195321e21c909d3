package io.jdbcstat.handoff;

import io.jdbcstat.snapshot.Activity;
import org.jspecify.annotations.Nullable;

/**
 * What one connection is doing. The thread that uses the connection writes the plain fields, and readers take what they
 * find. No count of the statement table depends on them, so threads that share a connection lose nothing there.
 */
public final class Session {
    public static final int IDLE = 0;
    public static final int EXECUTING = 1;
    public static final int INSIDE_NEXT = 2;
    public static final int BETWEEN_ROWS = 3;

    /** Owns what is never counted: wrappers, their statements, and statements that a driver makes for itself. */
    public static final Session IGNORED = new Session(false, 0, 0);

    /** After this long between rows, the application is doing something else. */
    private static final long FETCH_PAUSE_NANOS = 250_000_000;

    /** The engine runs in this JVM, so a statement can run inside another. */
    public final boolean embedded;

    /** Null until the connection has made a statement, unless {@link #connectSeen}. */
    public @Nullable Database database;

    /** It came out of {@code Driver.connect}, so it is no wrapper. */
    public boolean connectSeen;

    public boolean listed;
    public boolean closed;

    public int state;
    public long startedAt;

    /** When the connection was last in use. */
    public long idleSince;

    public @Nullable Series series;
    public @Nullable Worker worker;

    /** Auto-commit is known to be off. */
    public boolean manualCommit;

    public boolean inTransaction;
    public long transactionStartedAt;
    public int transactionStatements;

    /** The coarse clock when the connection was last in use. */
    public long idleSinceCoarse;

    public int idleSinceTick;

    /** The last statement ended by the real clock. */
    public boolean idleSinceIsExact;

    /** Idle time too short to report yet. */
    public long idleNanosOwed;

    /** Where the transaction's last statement came from, if it was probed. */
    public @Nullable StackTraceElement lastSite;

    /** Changes with each transaction and borrow, and differs between sessions. */
    public long unit;

    /** Null unless the connection is out of a pool. */
    public @Nullable Pool pool;

    public long borrowedAt;
    public StackTraceElement @Nullable [] borrowStack;
    public int borrowProbeWeight;

    public Session(boolean embedded, long firstUnit, long now) {
        this.idleSince = now;
        this.embedded = embedded;
        this.unit = firstUnit;
    }

    @SuppressWarnings("ReferenceEquality")
    public void startExecuting(Series statement, Worker by, long now) {
        startedAt = now;
        if (series != statement) {
            series = statement;
        }
        if (worker != by) {
            worker = by;
        }
        state = EXECUTING;
    }

    /** Notes, by the coarse clock, that the connection is in use. */
    public void touch(Ticker ticker) {
        long coarse = ticker.coarseNanos;
        if (coarse != idleSinceCoarse) {
            idleSinceCoarse = coarse;
            idleSinceTick = ticker.tick;
            idleSince = Math.max(idleSince, coarse);
        }
    }

    /** One of the states of {@link Activity}. */
    public String describe(long now) {
        int seen = state;
        if (seen == EXECUTING) {
            return Activity.EXECUTING;
        }
        if (seen == INSIDE_NEXT || (seen == BETWEEN_ROWS && now - idleSince < FETCH_PAUSE_NANOS)) {
            return Activity.FETCHING;
        }
        return inTransaction ? Activity.IDLE_IN_TRANSACTION : Activity.IDLE;
    }
}
