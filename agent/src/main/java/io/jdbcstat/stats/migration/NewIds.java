package io.jdbcstat.stats.migration;

import io.jdbcstat.sql.Dialect;
import io.jdbcstat.sql.NormalisedSql;
import io.jdbcstat.sql.Normaliser;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.url.JdbcUrl;
import java.util.EnumMap;
import java.util.Map;
import org.agrona.collections.Long2LongHashMap;

/** Today's ids for those of an older normaliser. It remembers only the ids that changed, and no text. */
final class NewIds {
    /** The id of {@code <other>}, which no text gets. */
    private static final long UNCHANGED = 0;

    private final Normaliser normaliser = new Normaliser();
    /** One text can have two meanings: EXECUTE names a prepared statement, or else a procedure. */
    private final Map<Dialect, Long2LongHashMap> changed = new EnumMap<>(Dialect.class);

    /** Returns today's text for a stored one, whose id {@link #id} knows from then on. */
    String learn(long id, String text, String db) {
        if (id == StatementKey.OTHER.queryId() || id == StatementKey.UNKNOWN_ID) {
            return text;
        }
        Dialect dialect = JdbcUrl.dialectOf(db);
        if (Normaliser.isCut(text)) {
            return normaliser.withoutValues(text, dialect);
        }
        NormalisedSql today = normaliser.renormalise(text, dialect);
        if (!today.text().equals(text)) {
            changed.computeIfAbsent(dialect, unused -> new Long2LongHashMap(UNCHANGED))
                    .put(id, today.id());
        }
        return today.text();
    }

    long id(long old, String db) {
        Long2LongHashMap ids = changed.get(JdbcUrl.dialectOf(db));
        long id = ids == null ? UNCHANGED : ids.get(old);
        return id == UNCHANGED ? old : id;
    }

    StatementKey key(StatementKey old) {
        long id = id(old.queryId(), old.db());
        return id == old.queryId() ? old : new StatementKey(id, old.db(), old.user(), old.toplevel());
    }
}
