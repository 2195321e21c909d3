package io.jdbcstat.event;

import io.jdbcstat.sql.Locking;
import io.jdbcstat.sql.NormalisedSql;
import io.jdbcstat.sql.StatementKind;
import io.jdbcstat.sql.display.Repetition;
import io.jdbcstat.stats.StatementKey;
import org.jspecify.annotations.Nullable;

/** A normalised statement in one database. */
public final class StatementHandle extends CalledSubject {
    /** Its row in the table, which the application's threads never look into. */
    public interface RowLink {}

    public static final NormalisedSql UNKNOWN =
            new NormalisedSql(StatementKey.UNKNOWN_ID, StatementKey.UNKNOWN_QUERY, StatementKind.CALL);

    /** With its first context. */
    private static final int FIXED_BYTES = 400;

    public final @Nullable Boundary boundary;
    /** It may leave locks with its transaction. */
    public final boolean locks;

    public final long queryId;
    public final String text;
    public final StatementKind kind;
    public final Database database;
    public final boolean toplevel;

    // Written by the application's threads.

    /** The String object that the application prepares it from again and again, if it does. */
    public @Nullable String constant;

    /** The policy under which it was last judged; one more if that keeps it out. */
    public int verdict;

    /** What an execution that left no trace at all would have weighed; 0 if none did. */
    public float missedWeight;

    // Written by the aggregator.

    /** Null until it has repeated in a loop. */
    public @Nullable Repetition repetition;

    /** Null until it has one, and again once it is retired. */
    public @Nullable RowLink row;

    /** Whoever holds it should look its text up again. */
    public boolean retired;

    /** The looks that found it executing, and those of them that found its thread parked or blocked. */
    public int looks;

    public int blockedLooks;

    /** How long looks have seen its results being read, with the application's time between the rows. */
    public long fetchingNanos;

    public StatementHandle(NormalisedSql sql, Database database, boolean toplevel) {
        this(Keys.ofStatement(sql.id(), database.key, toplevel), sql, database, toplevel);
    }

    private StatementHandle(long key, NormalisedSql sql, Database database, boolean toplevel) {
        super(key);
        this.queryId = sql.id();
        this.text = sql.text();
        this.kind = sql.kind();
        this.boundary = Boundary.of(text, kind, database);
        this.locks = Locking.mayLock(text, kind);
        this.database = database;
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
    }

    /** As if nobody else held that text. */
    public int constantBytes() {
        String sql = constant;
        return sql == null ? 0 : sql.length();
    }

    public int bytes() {
        return FIXED_BYTES + 2 * text.length();
    }
}
