package io.jdbcstat.cli.server;

import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reads pg_stat_statements for the database that we are connected to. The server keeps the texts in a file, so each is
 * fetched once, and only its {@link MatchKeys} are kept.
 */
final class StatStatements {
    private static final String NOT_PRELOADED = "55000";
    private static final String NO_SUCH_COLUMN = "42703";

    private static final String EXTENSION = """
            select extnamespace::regnamespace::text,
              to_regclass(extnamespace::regnamespace::text || '.pg_stat_statements_info') is not null
            from pg_extension where extname = 'pg_stat_statements'""";

    private static final String IN_THIS_DATABASE =
            " s where dbid = (select oid from pg_database where datname = current_database())";

    /** The column {@code toplevel} came with PostgreSQL 14, as did the view of the last reset. */
    private record Extension(String schema, boolean isRecent) {}

    /** Names an entry. The query id is the server's and not ours, and 0 where the role may not see it. */
    record EntryId(String user, long queryId) {}

    /** All entries at one moment. {@code resetAt} is null if the server does not say. */
    record Reading(
            Map<EntryId, ServerStats> entries,
            Map<Long, List<String>> keys,
            @Nullable Instant resetAt,
            Instant readAt) {

        boolean someAreHidden() {
            return entries.keySet().stream().anyMatch(id -> id.queryId == 0);
        }
    }

    private final Map<Long, List<String>> keys = new HashMap<>();

    Reading read(ReadOnlySession session) throws SQLException, ServerException {
        List<Extension> installed = session.query(EXTENSION, row -> new Extension(row.getString(1), row.getBoolean(2)));
        if (installed.isEmpty()) {
            throw new ServerException("this database has no pg_stat_statements; add it to shared_preload_libraries,"
                    + " and run CREATE EXTENSION pg_stat_statements there");
        }
        try {
            return read(session, installed.get(0));
        } catch (SQLException failure) {
            if (NOT_PRELOADED.equals(failure.getSQLState())) {
                throw new ServerException(
                        "pg_stat_statements is not loaded; add it to shared_preload_libraries and restart the server",
                        failure);
            }
            if (NO_SUCH_COLUMN.equals(failure.getSQLState())) {
                throw new ServerException(
                        "pg_stat_statements is too old; on PostgreSQL 13 or later, run ALTER EXTENSION"
                                + " pg_stat_statements UPDATE",
                        failure);
            }
            throw failure;
        }
    }

    private Reading read(ReadOnlySession session, Extension extension) throws SQLException {
        String function = extension.schema + ".pg_stat_statements";
        String topLevel = IN_THIS_DATABASE + (extension.isRecent ? " and toplevel" : "");
        String counters = Arrays.stream(Counter.values()).map(Counter::column).collect(Collectors.joining(", "));
        Map<EntryId, ServerStats> entries = new HashMap<>();
        session.query(
                        "select pg_get_userbyid(userid), queryid, " + counters + " from " + function + "(false)"
                                + topLevel,
                        row -> Map.entry(new EntryId(row.getString(1), row.getLong(2)), ServerStats.read(row)))
                .forEach(entry -> entries.merge(entry.getKey(), entry.getValue(), ServerStats::plus));
        Instant readAt = Instant.now();

        Set<Long> ids = entries.keySet().stream().map(EntryId::queryId).collect(Collectors.toSet());
        keys.keySet().retainAll(ids);
        long[] unseen = ids.stream()
                .filter(id -> id != 0 && !keys.containsKey(id))
                .mapToLong(Long::longValue)
                .toArray();
        if (unseen.length > 0) {
            MatchKeys matchKeys = new MatchKeys();
            session.query(
                            "select queryid, query from " + function + "(true)" + topLevel
                                    + " and query is not null and queryid = any(?)",
                            row -> Map.entry(row.getLong(1), matchKeys.ofServers(row.getString(2))),
                            (Object) unseen)
                    .forEach(entry -> keys.put(entry.getKey(), entry.getValue()));
        }
        Instant resetAt = !extension.isRecent
                ? null
                : session.query(
                                "select stats_reset from " + function + "_info",
                                row -> row.getObject(1, OffsetDateTime.class).toInstant())
                        .get(0);
        return new Reading(entries, Map.copyOf(keys), resetAt, readAt);
    }
}
