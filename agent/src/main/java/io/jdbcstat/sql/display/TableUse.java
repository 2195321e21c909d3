package io.jdbcstat.sql.display;

import io.jdbcstat.sql.Locking;
import java.util.Collections;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/**
 * The tables of a normalised text, by their last names. The text alone cannot show views, triggers or foreign keys.
 *
 * @param locked those of the named tables that it writes or locks
 * @param locks it may write or lock, also where it names no table
 * @param whole it locks its tables as a whole
 */
public record TableUse(Set<String> named, Set<String> locked, boolean locks, boolean whole) {
    private static final Set<String> BEFORE_READ = Set.of("from", "join", "using");
    private static final Set<String> BEFORE_TARGET = Set.of("into", "update", "copy");
    private static final Set<String> BEFORE_WHOLE = Set.of("lock", "truncate", "table", "view", "on", "references");
    private static final Set<String> BEFORE_OTHER_UPDATE = Set.of("for", "key", "do", "then", "on");
    private static final Set<String> FILLERS =
            Set.of("only", "table", "tables", "if", "not", "exists", "ignore", "low_priority", "concurrently");

    /** Stands for all of PostgreSQL's advisory locks, whose keys are values. */
    private static final String ADVISORY_LOCKS = "advisory locks";

    public static TableUse of(String text) {
        Tokens tokens = new Tokens(text);
        boolean whole = Locking.locksWholeTables(text);
        Set<String> named = new HashSet<>();
        Set<String> locked = new HashSet<>();
        for (int i = 0; i < tokens.size(); i++) {
            if ((tokens.is(i, BEFORE_TARGET) && !tokens.is(i - 1, BEFORE_OTHER_UPDATE))
                    || (tokens.is(i, "from") && (tokens.is(i - 1, "delete") || tokens.is(i - 2, "delete")))
                    || (whole && tokens.is(i, BEFORE_WHOLE))) {
                addList(tokens, i + 1, locked);
            } else if (tokens.is(i, BEFORE_READ)) {
                addList(tokens, i + 1, named);
            } else if (tokens.get(i).contains("advisory_xact_lock")) {
                locked.add(ADVISORY_LOCKS);
            }
        }
        named.addAll(locked);
        return new TableUse(named, Locking.locksWhatItReads(text) ? named : locked, Locking.mayLock(text), whole);
    }

    /** Such as {@code shop.orders o, "Lines" as l}. */
    private static void addList(Tokens tokens, int from, Set<String> tables) {
        int at = from;
        while (tokens.is(at, FILLERS)) {
            at++;
        }
        while (tokens.isName(at)) {
            at = tokens.afterQualifiers(at);
            tables.add(tokens.get(at++).replaceAll("[\"`\\[\\]]", "").toLowerCase(Locale.ROOT));
            at += tokens.is(at, "as") ? 2 : tokens.isName(at) ? 1 : 0;
            if (!tokens.is(at++, ",")) {
                return;
            }
        }
    }

    /**
     * Whether a transaction that has run this may make that statement wait.
     *
     * @param readersWait the database makes a plain read wait for rows that are being written
     */
    public boolean holdsUp(TableUse waiter, boolean readersWait) {
        return !Collections.disjoint(
                waiter.whole ? named : locked, whole || readersWait ? waiter.named : waiter.locked);
    }
}
