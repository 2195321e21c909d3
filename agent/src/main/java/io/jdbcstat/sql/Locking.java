package io.jdbcstat.sql;

import java.util.List;

/** Tells from a normalised text whether a statement may leave locks with its transaction. */
public final class Locking {
    private static final List<String> IN_SELECT = List.of(
            "for update",
            "for no key update",
            "for share",
            "for key share",
            "lock in share mode",
            "updlock",
            "xlock",
            "holdlock");

    private static final List<String> ON_WHOLE_TABLES =
            List.of("lock ", "alter ", "create ", "drop ", "truncate ", "rename ", "reindex ", "cluster ", "refresh ");

    private Locking() {}

    /** A call counts, since nothing tells what its routine does. */
    public static boolean mayLock(String text, StatementKind kind) {
        return switch (kind) {
            case WRITE, CALL -> true;
            case SELECT -> locksWhatItReads(text);
            case UTILITY ->
                locksWholeTables(text)
                        || text.startsWith("do ")
                        || (text.startsWith("copy ") && text.contains(" from stdin"));
        };
    }

    public static boolean mayLock(String text) {
        return mayLock(text, KindFinder.kindOf(text, Dialect.UNKNOWN));
    }

    public static boolean locksWhatItReads(String text) {
        for (String words : IN_SELECT) {
            for (int at = text.indexOf(words); at >= 0; at = text.indexOf(words, at + 1)) {
                if (partsWords(text, at - 1) && partsWords(text, at + words.length())) {
                    return true;
                }
            }
        }
        return text.contains("advisory_xact_lock");
    }

    /** Such a statement waits for readers too, and makes them wait. */
    public static boolean locksWholeTables(String text) {
        for (String verb : ON_WHOLE_TABLES) {
            if (text.startsWith(verb)) {
                return true;
            }
        }
        return false;
    }

    private static boolean partsWords(String text, int at) {
        return at < 0 || at == text.length() || " (),;".indexOf(text.charAt(at)) >= 0;
    }
}
