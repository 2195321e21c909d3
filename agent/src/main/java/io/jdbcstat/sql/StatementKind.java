package io.jdbcstat.sql;

/** What a statement does. */
public enum StatementKind {
    SELECT,
    /** INSERT, UPDATE, DELETE, MERGE and their synonyms. */
    WRITE,
    CALL,
    UTILITY
}
