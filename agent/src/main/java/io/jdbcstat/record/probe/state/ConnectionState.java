package io.jdbcstat.record.probe.state;

import io.jdbcstat.event.Database;
import io.jdbcstat.event.StatementHandle;
import io.jdbcstat.event.queue.Clock;
import io.jdbcstat.stats.Activity;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What one connection is doing. The thread that uses the connection writes the fields. No count of a statement depends
 * on them, so threads that share a connection lose nothing there.
 */
public final class ConnectionState {
    public static final byte IDLE = 0;
    public static final byte EXECUTING = 1;
    public static final byte INSIDE_NEXT = 2;
    public static final byte BETWEEN_ROWS = 3;
    public static final byte COMMITTING = 4;
    public static final byte ROLLING_BACK = 5;

    /** Owns what is never counted: wrappers, their statements, and statements that a driver makes for itself. */
    public static final ConnectionState IGNORED = new ConnectionState(false, 0);

    /** After this long between rows, the application is doing something else. */
    private static final long FETCH_PAUSE_NANOS = 250_000_000;

    public byte state;
    public long startedAt;
    public @Nullable ThreadState thread;

    /** The running statement, or else the last one, and the context of its execution. */
    public @Nullable StatementHandle statement;

    public int context;

    /** When the connection was last in use, and the same by the coarse clock. */
    public long idleSince;

    public long idleSinceCoarse;
    public int idleSinceTick;

    /** The last statement ended by the real clock. */
    public boolean idleSinceIsExact;

    /** Idle time too short to send yet. */
    public int idleNanosOwed;

    /** Auto-commit is known to be off. */
    public boolean manualCommit;

    public boolean inTransaction;
    public long transactionStartedAt;
    public int transactionStatements;

    /** An {@code XAResource} has been used with it. */
    public boolean managed;

    /** Its transaction is a branch that only the {@code XAResource} can end. */
    public boolean inBranch;

    /** The database that a running {@code USE} names. */
    public @Nullable String nextDatabase;

    /** The driver's settings make {@code setSchema} change the database, and {@code setCatalog} do nothing. */
    public boolean schemaIsDatabase;

    public boolean preparesOnServer;

    /** Statements that were prepared before the last change of database go on running in the earlier one. */
    public boolean statementsStay;

    /** Null unless it was lent through a routing driver; then it gives the connection that is in use now. */
    public @Nullable Supplier<@Nullable ConnectionState> route;

    /** Null unless the connection is out of a pool. */
    public @Nullable Loan loan;

    /** The engine runs in this JVM, so a statement can run inside another. */
    public final boolean embedded;

    /** It came out of {@code Driver.connect}, so it is no wrapper. */
    public boolean connectSeen;

    public boolean listed;
    public boolean closed;

    private Database database = Database.UNKNOWN;
    private long databaseKey = Database.UNKNOWN.key;
    private boolean databaseKnown;

    public ConnectionState(boolean embedded, long now) {
        this.idleSince = now;
        this.embedded = embedded;
    }

    public Database database() {
        return database;
    }

    /** A copy, which spares each execution a look at the database. */
    public long databaseKey() {
        return databaseKey;
    }

    /** False until the connection has made a statement, unless {@link #connectSeen}. */
    public boolean isDatabaseKnown() {
        return databaseKnown;
    }

    /** Whether a prepared statement that last ran under this handle does so again. */
    public boolean stillRuns(StatementHandle handle) {
        return statementsStay || handle.databaseKey == databaseKey;
    }

    public void leadTo(Database target) {
        database = target;
        databaseKey = target.key;
        databaseKnown = true;
    }

    @SuppressWarnings("ReferenceEquality")
    public void usedBy(ThreadState user) {
        if (thread != user) {
            thread = user;
        }
    }

    /** Notes, by the coarse clock, that the connection is in use. */
    public void touch(Clock clock) {
        idleSinceCoarse = clock.coarseNanos;
        idleSinceTick = clock.tick;
        idleSince = Math.max(idleSince, idleSinceCoarse);
    }

    /** One of the states of {@link Activity}. */
    String describe(byte seen, long now) {
        if (seen == EXECUTING || seen == COMMITTING || seen == ROLLING_BACK) {
            return Activity.EXECUTING;
        }
        if (seen == INSIDE_NEXT || (seen == BETWEEN_ROWS && now - idleSince < FETCH_PAUSE_NANOS)) {
            return Activity.FETCHING;
        }
        return inTransaction ? Activity.IDLE_IN_TRANSACTION : Activity.IDLE;
    }
}
