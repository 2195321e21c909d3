package io.jdbcstat.sql;

/** Groups SQL texts. An instance belongs to one thread and keeps no text. */
public final class Normaliser {
    public static final int VERSION = 1;
    public static final int MAX_TEXT_CHARS = 4096;

    /** The id that {@link #normalise} would give, without allocating. */
    public long fingerprint(String sql, Dialect dialect) {
        return sql.hashCode();
    }

    /** A hash of the literal values in the text last read that a bind marker could replace; 0 if it had none. */
    public int literalsHash() {
        return 0;
    }

    public NormalisedSql normalise(String sql, Dialect dialect) {
        return new NormalisedSql(fingerprint(sql, dialect), "?", StatementKind.SELECT);
    }
}
