package io.jdbcstat.event;

import io.jdbcstat.sql.NormalisedSql;
import io.jdbcstat.sql.StatementKind;
import io.jdbcstat.stats.StatementKey;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/** A normalised statement in one database. An ordinary execution only reads it. */
public final class StatementHandle extends CalledSubject {
    /** Its row in the table, which the application's threads never look into. */
    public interface RowLink {}

    /** Draws are 40-bit numbers, so this threshold takes every one. */
    public static final long ALWAYS = 1L << 40;

    // The cells of its tally.
    public static final int CALLS_OUTSIDE_REQUESTS = 0;
    public static final int CALLS_IN_REQUESTS = 1;
    public static final int ERRORS = 2;

    public static final NormalisedSql UNKNOWN =
            new NormalisedSql(StatementKey.UNKNOWN_ID, StatementKey.UNKNOWN_QUERY, StatementKind.CALL);

    private static final int FIXED_BYTES = 350;
    private static final AtomicReferenceFieldUpdater<StatementHandle, @Nullable StatementHandle> FOLLOWER =
            AtomicReferenceFieldUpdater.newUpdater(StatementHandle.class, StatementHandle.class, "follower");

    /** Under {@code auto}, a draw below this is recorded. Aggregator only. */
    public long threshold = ALWAYS;

    /** A skipped execution reads the real clock too: it can afford to, or has been failing. Aggregator only. */
    public boolean alwaysTimed;

    /** The fetch of one execution in this many is timed; a power of two. Aggregator only. */
    public byte fetchOneIn = 1;

    /** Null until the aggregator has given it one, and again once it is retired. Aggregator only. */
    public @Nullable RowLink row;

    /** The text that the application prepares it from again and again, if it does. Application threads set it once. */
    public @Nullable String preparedFrom;

    private volatile @Nullable StatementHandle follower;

    /** Whoever holds it should look its text up again. Aggregator only. */
    public boolean retired;

    /** The policy under which it was last judged; one more if that keeps it out. Any thread stores the same. */
    public int verdict;

    /** What an execution that left no trace at all would have weighed; 0 if none did. Application threads only raise it. */
    public float missedWeight;

    public final @Nullable Boundary boundary;
    public final long queryId;
    public final String text;
    public final StatementKind kind;
    public final Database database;

    /** A copy, which spares a look-up a look at the database. */
    public final long databaseKey;

    public final boolean toplevel;

    public StatementHandle(NormalisedSql sql, Database database, boolean toplevel) {
        this(Keys.ofStatement(sql.id(), database.key, toplevel), sql, database, toplevel);
    }

    private StatementHandle(long key, NormalisedSql sql, Database database, boolean toplevel) {
        super(key);
        this.queryId = sql.id();
        this.text = sql.text();
        this.kind = sql.kind();
        this.boundary = Boundary.of(text, kind);
        this.database = database;
        this.databaseKey = database.key;
        this.toplevel = toplevel;
    }

    /** Leads to the row {@code <other>}. */
    public static StatementHandle other() {
        NormalisedSql sql = new NormalisedSql(0, StatementKey.OTHER_QUERY, StatementKind.CALL);
        return new StatementHandle(0, sql, Database.UNKNOWN, true);
    }

    /** For a statement whose text we never saw. */
    public static StatementHandle unknown(Database database) {
        return new StatementHandle(UNKNOWN, database, true);
    }

    public StatementKey statementKey() {
        return key == 0 ? StatementKey.OTHER : new StatementKey(queryId, database.label, database.user, toplevel);
    }

    /** Aggregator only. */
    public void retire() {
        retired = true;
        row = null;
        FOLLOWER.set(this, null);
    }

    /** The prepared statement that first came after it on a connection: a guess, to be checked at each use. */
    public @Nullable StatementHandle follower() {
        return follower;
    }

    /** Only the first one stays, so a statement with several followers is not written to again. */
    public void noteFollower(StatementHandle next) {
        FOLLOWER.compareAndSet(this, null, next);
    }

    /** Or it would keep a text alive that no row pays for. Aggregator only. */
    public void forgetRetiredFollower() {
        StatementHandle known = follower;
        if (known != null && known.retired) {
            FOLLOWER.compareAndSet(this, known, null);
        }
    }

    @SuppressWarnings({"ReferenceEquality", "StringEquality"})
    public boolean isPreparedFrom(String sql, long inDatabase) {
        return preparedFrom == sql && databaseKey == inDatabase && !retired;
    }

    /** Reads three fields that lie apart, since a handle spans several cache lines. The result means nothing. */
    public int prefetch() {
        return (int) (key + databaseKey) + (follower == null ? 0 : 1);
    }

    public void noteMissed(float weight) {
        if (missedWeight < weight) {
            missedWeight = weight;
        }
    }

    /** As if nobody else held that text. */
    public int preparedBytes() {
        String sql = preparedFrom;
        return sql == null ? 0 : sql.length();
    }

    public int bytes() {
        return FIXED_BYTES + 2 * text.length();
    }
}
