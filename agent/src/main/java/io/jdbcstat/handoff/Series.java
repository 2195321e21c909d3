package io.jdbcstat.handoff;

import io.jdbcstat.snapshot.StatementKey;
import io.jdbcstat.sql.NormalisedSql;
import io.jdbcstat.sql.StatementKind;
import java.lang.ref.WeakReference;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One stream of durations: a normalised statement in one database, or a database's commits, or a pool's waits. It is
 * the application's handle to a row of the table, and holds no statistics.
 *
 * <p>Executions only read it. The mutable fields are hints that change rarely, so they are plain and their races are
 * harmless: each sample states the weight that it was drawn with.
 */
public final class Series {
    /** What the durations are of. */
    public enum Kind {
        STATEMENT,
        COMMIT,
        ROLLBACK,
        TRANSACTION,
        POOL_WAIT,
        POOL_HOLD
    }

    /** What a statement such as {@code BEGIN} does to the transaction. */
    public enum Boundary {
        BEGIN,
        COMMIT,
        ROLLBACK,

        /** The last of several statements in one text ends it, in a time that cannot be told apart. */
        ENDS_WITHIN
    }

    private static final int FIXED_BYTES = 350;

    public final Kind kind;
    public final long key;
    public final long queryId;
    public final String text;
    public final StatementKind statementKind;
    public final @Nullable Boundary boundary;
    public final Database database;
    public final boolean toplevel;

    /** Under {@code auto}, a draw below this is recorded. Written by the aggregator. */
    public long threshold = Policy.ALWAYS;

    /** Skipped executions read the real clock too: they can afford it, or they have been failing. */
    public boolean timed;

    public final ProbeOdds probes = new ProbeOdds();

    /** For failed and slow executions while others are thinned: those are all recorded, and their callers matter most. */
    public final ProbeOdds outlierProbes = new ProbeOdds();

    public boolean hasCallSite;

    /** The last epoch in which an execution went by that no sample or tally accounts for. */
    public int skippedEpoch;

    /** The most that a sample would have weighed in place of such an execution. */
    public float skippedWeight;

    /** One bit for each class of literal values that the text came with. */
    public long literalsSeen;

    /** A text that was prepared as this series; weak, like every reference to raw SQL. */
    public @Nullable WeakReference<String> preparedFrom;

    /** The fetch size last set by the application; 0 if none. */
    public int fetchSize;

    public @Nullable Repeats repeatsInUnit;
    public @Nullable Repeats repeatsAcrossBorrows;

    /** The aggregator's own link to the row. Null until it has seen a sample, and again when the row is gone. */
    public @Nullable Object entry;

    /** The aggregator's own: waits seen before there was a row. */
    public @Nullable Object earlyWaits;

    /** This object is counted in the queues' budget for texts. */
    volatile int charged;

    /** Its text is counted in the budget for tallies. */
    boolean tallied;

    /** Set when the row already had a series, which happens when a cache forgets one. */
    public @Nullable Series replacement;

    private int verdict;

    private Series(Kind kind, long key, NormalisedSql sql, Database database, boolean toplevel) {
        this.kind = kind;
        this.key = key;
        this.queryId = sql.id();
        this.text = sql.text();
        this.statementKind = sql.kind();
        this.boundary = boundaryOf(text, sql.kind());
        this.database = database;
        this.toplevel = toplevel;
    }

    public static Series ofStatement(NormalisedSql sql, Database database, boolean toplevel) {
        return new Series(Kind.STATEMENT, Keys.ofStatement(sql.id(), database.hash, toplevel), sql, database, toplevel);
    }

    /** Leads to the row {@code <other>}. */
    public static Series other() {
        NormalisedSql sql = new NormalisedSql(0, StatementKey.OTHER_QUERY, StatementKind.CALL);
        return new Series(Kind.STATEMENT, 0, sql, Database.UNKNOWN, true);
    }

    /** For a pool, {@code owner} is named after it. */
    public static Series of(Kind kind, Database owner) {
        return new Series(
                kind,
                Keys.ofKind(kind, owner.hash),
                new NormalisedSql(0, kind.name().toLowerCase(Locale.ROOT), StatementKind.CALL),
                owner,
                true);
    }

    /** This series, or the one that took its place. */
    public Series current() {
        Series series = this;
        for (Series next = replacement; next != null; next = next.replacement) {
            series = next;
        }
        return series;
    }

    /** Whether {@code ignore} or {@code track_utility} keeps this out. One field holds the answer and its policy. */
    public boolean isMuted(Policy policy) {
        int known = verdict;
        if (known == policy.id) {
            return false;
        }
        if (known != policy.id + 1) {
            known = policy.mutes(this) ? policy.id + 1 : policy.id;
            verdict = known;
        }
        return known != policy.id;
    }

    /** Whether an execution that is not drawn needs nothing but counting. */
    public boolean allowsShortcut(Policy policy) {
        return verdict == policy.shortcutId
                && !timed
                && replacement == null
                && boundary == null
                && statementKind != StatementKind.UTILITY;
    }

    /** Back to the state of a new series, as its row leaves the table. Aggregator only. */
    public void forgetRow() {
        entry = null;
        threshold = Policy.ALWAYS;
        timed = false;
        probes.clear();
        outlierProbes.clear();
        hasCallSite = false;
        skippedEpoch = 0;
        skippedWeight = 0;
        literalsSeen = 0;
        repeatsInUnit = null;
        repeatsAcrossBorrows = null;
    }

    public void markSkipped(int epoch) {
        if (skippedEpoch != epoch) {
            skippedEpoch = epoch;
        }
    }

    int bytes() {
        return FIXED_BYTES + 2 * text.length();
    }

    private static @Nullable Boundary boundaryOf(String text, StatementKind kind) {
        int separator = text.lastIndexOf(';');
        if (separator < 0) {
            return kind == StatementKind.UTILITY ? boundaryOfOne(text) : null;
        }
        String last = text.substring(separator + 1).strip();
        // After a semicolon, END closes a block.
        boolean ends = startsWith(last, "commit") || boundaryOfOne(last) == Boundary.ROLLBACK;
        return ends ? Boundary.ENDS_WITHIN : null;
    }

    private static @Nullable Boundary boundaryOfOne(String text) {
        if (startsWith(text, "begin") || startsWith(text, "start transaction")) {
            return Boundary.BEGIN;
        }
        if (startsWith(text, "commit") || startsWith(text, "end")) {
            return Boundary.COMMIT;
        }
        return startsWith(text, "rollback") && !text.contains(" to ") ? Boundary.ROLLBACK : null;
    }

    private static boolean startsWith(String text, String words) {
        return text.startsWith(words) && (text.length() == words.length() || text.charAt(words.length()) == ' ');
    }
}
