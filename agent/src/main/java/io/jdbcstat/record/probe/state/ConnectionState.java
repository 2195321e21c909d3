package io.jdbcstat.record.probe.state;

import io.jdbcstat.event.BatchPart;
import io.jdbcstat.event.Context;
import io.jdbcstat.event.Database;
import io.jdbcstat.event.Pool;
import io.jdbcstat.event.StatementHandle;
import io.jdbcstat.stats.Activity;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.List;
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
    public static final ConnectionState IGNORED = new ConnectionState(false);

    /** In place of a time that was not read. The next look puts its own there, so an age is never too high. */
    public static final long NOT_TIMED = 0;

    private static final VarHandle STARTED_AT = handleOf("startedAt");
    private static final VarHandle IDLE_SINCE = handleOf("idleSince");

    /** After this long between rows, the application is doing something else. */
    private static final long FETCH_PAUSE_NANOS = 250_000_000;

    public byte state;
    public long startedAt;
    public @Nullable ThreadState thread;

    /** Of the running statement, or else the last one. */
    public @Nullable Context context;

    /** Of a running batch that has several texts. */
    public List<BatchPart> batch = List.of();

    /** When the connection was last in use. */
    public long idleSince;

    /** Idle time too short to send yet. */
    public int idleNanosOwed;

    /** Auto-commit is known to be off. */
    public boolean manualCommit;

    /** The application has set it, or the driver was asked. */
    public boolean autoCommitKnown;

    public boolean inTransaction;
    public long transactionStartedAt;
    public int transactionStatements;
    public final Writes writes = new Writes();

    /** An {@code XAResource} has been used with it. */
    public boolean managed;

    /** Its transaction is a branch that only the {@code XAResource} can end. */
    public boolean inBranch;

    /** The database that a running {@code USE} names. */
    public @Nullable String nextDatabase;

    /** What a running {@code SET} makes of auto-commit; null if that is unknown. */
    public @Nullable Boolean nextAutoCommit;

    /** The driver's settings make {@code setSchema} change the database, and {@code setCatalog} do nothing. */
    public boolean schemaIsDatabase;

    /** That driver ties a statement to a database when it is made; MariaDB's does so when it first runs. */
    public boolean connectorJ;

    public boolean preparesOnServer;

    /** Statements that were prepared before the last change of database go on running in the earlier one. */
    public boolean statementsStay;

    /** So do plain ones. */
    public boolean plainStatementsStay;

    /** Null unless it was lent through a routing driver; then it gives the connection that is in use now. */
    public @Nullable Supplier<@Nullable ConnectionState> route;

    /** Null unless the connection is out of a pool. */
    public @Nullable Loan loan;

    /** The pool that last lent it. */
    public @Nullable Pool pool;

    /** The engine runs in this JVM, so a statement can run inside another. */
    public final boolean embedded;

    /** It came out of {@code Driver.connect}, so it is no wrapper. */
    public boolean connectSeen;

    public boolean listed;
    public boolean closed;

    private Database database = Database.UNKNOWN;
    private int databaseHash = (int) Database.UNKNOWN.key;
    private boolean databaseKnown;

    private static VarHandle handleOf(String field) {
        try {
            return MethodHandles.lookup().findVarHandle(ConnectionState.class, field, long.class);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    public ConnectionState(boolean embedded) {
        this.embedded = embedded;
    }

    public Database database() {
        return database;
    }

    /** A copy, which spares each execution a look at the database. */
    public int databaseHash() {
        return databaseHash;
    }

    /** False until the connection has made a statement, unless {@link #connectSeen}. */
    public boolean isDatabaseKnown() {
        return databaseKnown;
    }

    /** What a new statement keeps until it has a context: its database, if the driver may go on running it there. */
    public @Nullable Database madeIn() {
        return connectorJ ? database : null;
    }

    /** Where a prepared statement runs for the first time. */
    public Database databaseOfPrepared(@Nullable Object madeIn) {
        return statementsStay && madeIn instanceof Database earlier ? earlier : database;
    }

    public Database databaseOfPlain(@Nullable Object madeIn) {
        return plainStatementsStay && madeIn instanceof Database earlier ? earlier : database;
    }

    /** Whether a prepared statement that last ran under this handle does so again. */
    public boolean stillRuns(StatementHandle handle) {
        return statementsStay || handle.database.key == database.key;
    }

    public void leadTo(Database target) {
        database = target;
        databaseHash = (int) target.key;
        databaseKnown = true;
    }

    @SuppressWarnings("ReferenceEquality")
    public void usedBy(ThreadState user) {
        if (thread != user) {
            thread = user;
        }
    }

    /** For a thread that looks at it. */
    void noteSeen(long now) {
        if (startedAt == NOT_TIMED) {
            STARTED_AT.compareAndSet(this, NOT_TIMED, now);
        }
        if (idleSince == NOT_TIMED) {
            IDLE_SINCE.compareAndSet(this, NOT_TIMED, now);
        }
    }

    static long timeOr(long time, long now) {
        return time == NOT_TIMED ? now : time;
    }

    /** One of the states of {@link Activity}. */
    String describe(byte seen, long now) {
        if (seen == EXECUTING || seen == COMMITTING || seen == ROLLING_BACK) {
            return Activity.EXECUTING;
        }
        if (seen == INSIDE_NEXT || (seen == BETWEEN_ROWS && now - timeOr(idleSince, now) < FETCH_PAUSE_NANOS)) {
            return Activity.FETCHING;
        }
        return inTransaction ? Activity.IDLE_IN_TRANSACTION : Activity.IDLE;
    }
}
