package io.jdbcstat.handoff;

import io.jdbcstat.sql.Dialect;
import org.jspecify.annotations.Nullable;

/** Where a connection leads, and as whom. Equal databases have the same {@link #hash}. */
public final class Database {
    public static final Database UNKNOWN = new Database("unknown", null, Dialect.UNKNOWN);

    private static final int MAX_USER_CHARS = 128;

    public final String label;
    public final @Nullable String user;
    public final Dialect dialect;
    public final long hash;

    private @Nullable Series commits;
    private @Nullable Series rollbacks;
    private @Nullable Series transactions;

    public Database(String label, @Nullable String user, Dialect dialect) {
        this.label = label;
        this.user = user == null || user.length() <= MAX_USER_CHARS ? user : user.substring(0, MAX_USER_CHARS);
        this.dialect = dialect;
        this.hash = Keys.ofNames(label, this.user);
    }

    public Series commits() {
        Series known = commits;
        if (known == null) {
            known = Series.of(Series.Kind.COMMIT, this);
            commits = known;
        }
        return known;
    }

    public Series rollbacks() {
        Series known = rollbacks;
        if (known == null) {
            known = Series.of(Series.Kind.ROLLBACK, this);
            rollbacks = known;
        }
        return known;
    }

    public Series transactions() {
        Series known = transactions;
        if (known == null) {
            known = Series.of(Series.Kind.TRANSACTION, this);
            transactions = known;
        }
        return known;
    }
}
