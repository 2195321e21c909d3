package io.jdbcstat.cli.server.mysql;

import io.jdbcstat.cli.server.ServerException;
import io.jdbcstat.cli.server.ServerStats;
import io.jdbcstat.cli.server.StatementTotals;
import io.jdbcstat.cli.server.StatementTotals.EntryId;
import io.jdbcstat.cli.server.StatementTotals.Kind;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/** Reads the statement digests of one database. MySQL's {@code query_sample_text} holds real values, and is never read. */
final class Digests {
    static final String NEEDS_RESTART =
            "the server's performance_schema is off; set performance_schema=ON and restart it";

    /** The timers count picoseconds. */
    private static final String DIGESTS = """
            digest, digest_text, count_star as calls, sum_timer_wait / 1e9 as total_exec_time,
              sum_rows_sent + sum_rows_affected as `rows`, sum_rows_examined as rows_examined,
              sum_no_index_used as no_index_used,
              least(@@max_digest_length, @@performance_schema_max_digest_length) as max_bytes
            from performance_schema.events_statements_summary_by_digest
            where schema_name = ? and digest_text is not null""";

    private final DigestKeys digestKeys = new DigestKeys();

    /** Kept from one reading to the next. */
    private final Map<EntryId, DigestKeys.Key> keys = new HashMap<>();

    StatementTotals read(Queries queries, String database, List<StatementStats> rows)
            throws SQLException, ServerException {
        if (!queries.hasPerformanceSchema()) {
            throw new ServerException(NEEDS_RESTART);
        }
        Map<EntryId, ServerStats> entries = new HashMap<>();
        try {
            queries.select(
                            DIGESTS,
                            row -> {
                                EntryId id = new EntryId(null, row.getString("digest"));
                                if (!keys.containsKey(id)) {
                                    keys.put(
                                            id,
                                            digestKeys.ofDigest(row.getString("digest_text"), row.getInt("max_bytes")));
                                }
                                return Map.entry(id, ServerStats.read(row, Kind.DIGESTS));
                            },
                            database)
                    .forEach(entry -> entries.put(entry.getKey(), entry.getValue()));
        } catch (SQLException failure) {
            if (Queries.isDenied(failure)) {
                throw new ServerException(ProcessList.NEEDS_SCHEMA, failure);
            }
            throw failure;
        }
        keys.keySet().retainAll(entries.keySet());
        return new StatementTotals(Kind.DIGESTS, entries, match(rows, keys), null, Instant.now(), List.of());
    }

    /** A digest that was cut stands for every statement that begins with it. */
    static Map<StatementKey, List<EntryId>> match(List<StatementStats> rows, Map<EntryId, DigestKeys.Key> digests) {
        DigestKeys digestKeys = new DigestKeys();
        NavigableMap<String, Set<StatementKey>> ours = new TreeMap<>();
        for (StatementStats row : rows) {
            ours.computeIfAbsent(digestKeys.ofOurs(row.query()).text(), first -> new HashSet<>())
                    .add(row.key());
        }
        Map<StatementKey, List<EntryId>> matches = new HashMap<>();
        digests.forEach((id, key) -> ours.subMap(key.text(), true, key.text() + (key.isCut() ? "\uffff" : ""), true)
                .values()
                .forEach(same -> same.forEach(row ->
                        matches.computeIfAbsent(row, first -> new ArrayList<>()).add(id))));
        return matches;
    }
}
