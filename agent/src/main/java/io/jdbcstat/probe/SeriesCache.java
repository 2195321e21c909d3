package io.jdbcstat.probe;

import io.jdbcstat.handoff.Database;
import io.jdbcstat.handoff.Keys;
import io.jdbcstat.handoff.Series;
import io.jdbcstat.snapshot.StatementKey;
import io.jdbcstat.sql.NormalisedSql;
import io.jdbcstat.sql.Normaliser;
import io.jdbcstat.sql.StatementKind;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * Finds the {@link Series} for a text without a lock. Both tables are racy and lossy: a miss makes a second series for
 * the same row, which the aggregator then points at the first. They hold series and texts weakly, so their size is
 * fixed however long the texts are.
 */
final class SeriesCache {
    private static final int WAYS = 4;
    private static final int MIN_SLOTS = 1 << 14;
    private static final int MAX_SLOTS = 1 << 19;
    private static final int SLOT_BYTES = 100;
    private static final NormalisedSql UNKNOWN =
            new NormalisedSql(StatementKey.UNKNOWN_ID, StatementKey.UNKNOWN_QUERY, StatementKind.CALL);

    private static final class Keyed extends WeakReference<Series> {
        final long key;

        Keyed(Series series) {
            super(series);
            key = series.key;
        }
    }

    /** The series of a text as the application passed it to a prepare. */
    private static final class Prepared extends WeakReference<Series> {
        final int hash;
        final long databaseHash;
        final WeakReference<String> sql;

        Prepared(String sql, int hash, Series series) {
            super(series);
            this.hash = hash;
            this.databaseHash = series.database.hash;
            this.sql = new WeakReference<>(sql);
        }
    }

    private final @Nullable Keyed[] byKey;
    private final @Nullable Prepared[] byText;

    SeriesCache(int maxRows) {
        int slots = Math.max(MIN_SLOTS, Integer.highestOneBit(Math.min(MAX_SLOTS / 4, maxRows)) * 4);
        byKey = new Keyed[slots];
        byText = new Prepared[slots];
    }

    /** For a text that is likely to come again as it is. {@code guess} is the connection's last statement. */
    Series ofPrepared(Caller caller, String sql, Database database, @Nullable Series guess) {
        WeakReference<String> text = guess == null ? null : guess.preparedFrom;
        return guess != null
                        && text != null
                        && text.refersTo(sql)
                        && guess.replacement == null
                        && guess.database.hash == database.hash
                ? guess
                : search(caller, sql, database);
    }

    private Series search(Caller caller, String sql, Database database) {
        int hash = sql.hashCode();
        int home = ((hash + (int) database.hash) * 0x9E3779B9) >>> 12;
        int free = -1;
        for (int way = 0; way < WAYS; way++) {
            int slot = (home + way) & (byText.length - 1);
            Prepared entry = byText[slot];
            if (entry == null) {
                free = free < 0 ? slot : free;
                break;
            }
            if (entry.hash == hash && entry.databaseHash == database.hash) {
                Series series = entry.get();
                if (series != null && sql.equals(entry.sql.get())) {
                    return series.current();
                }
            }
            if (free < 0 && (entry.refersTo(null) || entry.sql.refersTo(null))) {
                free = slot;
            }
        }
        Series series = ofText(caller, sql, database);
        Prepared added = new Prepared(sql, hash, series);
        byText[free >= 0 ? free : victim(caller, home)] = added;
        WeakReference<String> first = series.preparedFrom;
        if (first == null || first.refersTo(null)) {
            series.preparedFrom = added.sql;
        }
        return series;
    }

    /** One pass over the text; a second only when its normalised form is new. */
    Series ofText(Caller caller, String sql, Database database) {
        Normaliser normaliser = caller.normaliser();
        Series series = find(Keys.ofStatement(normaliser.fingerprint(sql, database.dialect), database.hash, true));
        int literals = normaliser.literalsHash();
        if (series == null) {
            series = add(caller, Series.ofStatement(normaliser.normalise(sql, database.dialect), database, true));
        }
        series = series.current();
        long bit = 1L << ((literals * 0x9E3779B9) >>> 26);
        if (literals != 0 && (series.literalsSeen & bit) == 0) {
            series.literalsSeen |= bit;
        }
        return series;
    }

    Series unknown(Caller caller, Database database) {
        Series series = find(Keys.ofStatement(UNKNOWN.id(), database.hash, true));
        return series != null ? series : add(caller, Series.ofStatement(UNKNOWN, database, true));
    }

    /** The same statement, run inside another. */
    Series nested(Caller caller, Series top) {
        Series series = find(Keys.ofStatement(top.queryId, top.database.hash, false));
        if (series != null) {
            return series;
        }
        NormalisedSql sql = new NormalisedSql(top.queryId, top.text, top.statementKind);
        return add(caller, Series.ofStatement(sql, top.database, false));
    }

    /** When every slot is taken. */
    long maxBytes() {
        return (long) byKey.length * SLOT_BYTES;
    }

    private @Nullable Series find(long key) {
        for (int way = 0; way < WAYS; way++) {
            Keyed entry = byKey[((int) key + way) & (byKey.length - 1)];
            if (entry == null) {
                return null;
            }
            Series series = entry.key == key ? entry.get() : null;
            if (series != null) {
                return series;
            }
        }
        return null;
    }

    private Series add(Caller caller, Series series) {
        int home = (int) series.key;
        int chosen = victim(caller, home);
        for (int way = WAYS - 1; way >= 0; way--) {
            int slot = (home + way) & (byKey.length - 1);
            Keyed entry = byKey[slot];
            if (entry == null || entry.refersTo(null)) {
                chosen = slot;
            }
        }
        byKey[chosen] = new Keyed(series);
        return series;
    }

    private int victim(Caller caller, int home) {
        return (home + ((int) caller.nextRandom() & (WAYS - 1))) & (byKey.length - 1);
    }
}
