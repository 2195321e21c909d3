package io.jdbcstat.cli.server;

import java.util.Locale;

/** A server's figures for a statement, all of which add up. They are named as in pg_stat_statements, where it has them. */
public enum Counter {
    CALLS,
    TOTAL_EXEC_TIME,
    TOTAL_PLAN_TIME,
    ROWS,
    SHARED_BLKS_HIT,
    SHARED_BLKS_READ,
    SHARED_BLKS_DIRTIED,
    SHARED_BLKS_WRITTEN,
    TEMP_BLKS_READ,
    TEMP_BLKS_WRITTEN,
    WAL_RECORDS,
    WAL_BYTES,
    ROWS_EXAMINED,
    /** The calls that scanned a table. */
    NO_INDEX_USED;

    public String column() {
        return name().toLowerCase(Locale.ROOT);
    }
}
