package io.jdbcstat.cli.server;

import java.util.Locale;

/** The columns of pg_stat_statements that we read. All of them add up, and all are there from PostgreSQL 13. */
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
    WAL_BYTES;

    String column() {
        return name().toLowerCase(Locale.ROOT);
    }
}
