package io.jdbcstat.show.text;

import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the statements that findings, endpoints and steps refer to. One may have been evicted since. */
public final class Catalog {
    private final Map<StatementKey, StatementStats> byKey = new HashMap<>();
    private final Map<Long, String> queries = new HashMap<>();

    public Catalog(Snapshot snapshot) {
        for (StatementStats row : snapshot.statements()) {
            byKey.put(row.key(), row);
            queries.put(row.key().queryId(), row.query());
        }
    }

    @Nullable
    StatementStats statement(StatementKey key) {
        return byKey.get(key);
    }

    public String query(long id) {
        String absent = id == StatementKey.OTHER.queryId()
                ? StatementKey.OTHER_QUERY
                : "<" + HexFormat.of().toHexDigits(id) + ", whose text is no longer kept>";
        return queries.getOrDefault(id, absent);
    }
}
