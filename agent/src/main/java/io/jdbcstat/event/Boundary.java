package io.jdbcstat.event;

import io.jdbcstat.sql.Dialect;
import io.jdbcstat.sql.StatementKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a statement such as {@code BEGIN} does to its connection. */
public enum Boundary {
    BEGIN,
    COMMIT,
    ROLLBACK,

    // These two begin the next transaction at once.
    COMMIT_AND_CHAIN,
    ROLLBACK_AND_CHAIN,
    // These two are the last of several statements, and have no time of their own.
    COMMIT_WITHIN,
    ROLLBACK_WITHIN,
    /** It ends the transaction with no commit to count: by preparing it, or as DDL. */
    ENDS_WITHIN,
    /** It leads to another database, and leaves the transaction alone. */
    USE,
    /** It turns auto-commit on or off. */
    SETS_AUTO_COMMIT;

    public boolean endsTransaction() {
        return this != BEGIN && this != USE && this != SETS_AUTO_COMMIT;
    }

    public boolean commits() {
        return this == COMMIT || this == COMMIT_AND_CHAIN || this == COMMIT_WITHIN;
    }

    static @Nullable Boundary of(String text, StatementKind kind, Database database) {
        if (kind == StatementKind.UTILITY && commitsAtDdl(database) && isDdl(text)) {
            return ENDS_WITHIN;
        }
        int separator = text.lastIndexOf(';');
        if (separator < 0) {
            return kind == StatementKind.UTILITY ? ofOne(text) : null;
        }
        String last = text.substring(separator + 1).strip();
        // After a semicolon, END closes a block.
        if (startsWith(last, "commit")) {
            return COMMIT_WITHIN;
        }
        if (ofOne(last) == ROLLBACK) {
            return ROLLBACK_WITHIN;
        }
        if (startsWith(text, "use")) {
            return USE;
        }
        // A BEGIN that other words follow opens a block.
        boolean begins = text.startsWith("begin;")
                || text.startsWith("begin transaction;")
                || text.startsWith("start transaction");
        return begins && !startsWith(last, "end") ? BEGIN : null;
    }

    private static @Nullable Boundary ofOne(String text) {
        if (startsWith(text, "begin")
                || startsWith(text, "start transaction")
                || startsWith(text, "xa start")
                || startsWith(text, "xa begin")) {
            return BEGIN;
        }
        if (startsWith(text, "commit") || startsWith(text, "end") || startsWith(text, "xa commit")) {
            return text.endsWith(" and chain") ? COMMIT_AND_CHAIN : COMMIT;
        }
        if (startsWith(text, "abort")
                || startsWith(text, "xa rollback")
                || (startsWith(text, "rollback") && !text.contains(" to "))) {
            return text.endsWith(" and chain") ? ROLLBACK_AND_CHAIN : ROLLBACK;
        }
        if (startsWith(text, "prepare transaction")) {
            return ENDS_WITHIN;
        }
        if (startsWith(text, "set") && text.contains("autocommit") && !text.contains("global") && !text.contains(",")) {
            return SETS_AUTO_COMMIT;
        }
        return startsWith(text, "use") ? USE : null;
    }

    private static boolean commitsAtDdl(Database database) {
        Dialect dialect = database.dialect;
        return dialect.isMysql()
                || dialect == Dialect.ORACLE
                || dialect == Dialect.H2
                || dialect == Dialect.SNOWFLAKE
                || database.label.startsWith("hsqldb");
    }

    /** MySQL makes and drops a temporary table inside the transaction. */
    private static boolean isDdl(String text) {
        for (String verb : List.of("create", "alter", "drop", "truncate", "rename", "grant", "revoke")) {
            if (startsWith(text, verb)) {
                return !startsWith(text, verb + " temporary");
            }
        }
        return false;
    }

    private static boolean startsWith(String text, String words) {
        return text.startsWith(words) && (text.length() == words.length() || text.charAt(words.length()) == ' ');
    }
}
