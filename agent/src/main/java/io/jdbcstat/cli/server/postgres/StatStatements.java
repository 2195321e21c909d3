package io.jdbcstat.cli.server.postgres;

import io.jdbcstat.cli.server.Counter;
import io.jdbcstat.cli.server.ReadOnlySession;
import io.jdbcstat.cli.server.ServerException;
import io.jdbcstat.cli.server.ServerStats;
import io.jdbcstat.cli.server.StatementTotals;
import io.jdbcstat.cli.server.StatementTotals.EntryId;
import io.jdbcstat.cli.server.StatementTotals.Kind;
import io.jdbcstat.stats.StatementStats;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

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

    private static final String OTHER_ROLES = """
            select u.rolname, r.rolname from pg_roles u, pg_roles r
            where u.rolname = any(?) and r.oid <> u.oid and pg_has_role(u.oid, r.oid, 'member')""";

    /** The query id of an entry that this role may not see. */
    private static final String HIDDEN = "0";

    /** The column {@code toplevel} came with PostgreSQL 14, as did the view of the last reset. */
    private record Extension(String schema, boolean isRecent) {}

    private final Map<String, List<String>> keys = new HashMap<>();

    StatementTotals read(ReadOnlySession session, List<StatementStats> rows) throws SQLException, ServerException {
        List<Extension> installed = session.query(EXTENSION, row -> new Extension(row.getString(1), row.getBoolean(2)));
        if (installed.isEmpty()) {
            throw new ServerException("this database has no pg_stat_statements; add it to shared_preload_libraries,"
                    + " and run CREATE EXTENSION pg_stat_statements there");
        }
        try {
            return read(session, installed.get(0), rows);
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

    private StatementTotals read(ReadOnlySession session, Extension extension, List<StatementStats> rows)
            throws SQLException {
        String function = extension.schema + ".pg_stat_statements";
        String topLevel = IN_THIS_DATABASE + (extension.isRecent ? " and toplevel" : "");
        Kind kind = Kind.PG_STAT_STATEMENTS;
        String counters = kind.counters().stream().map(Counter::column).collect(Collectors.joining(", "));
        Map<EntryId, ServerStats> entries = new HashMap<>();
        session.query(
                        "select pg_get_userbyid(userid), coalesce(queryid, 0), " + counters + " from " + function
                                + "(false)" + topLevel,
                        row -> Map.entry(new EntryId(row.getString(1), row.getString(2)), ServerStats.read(row, kind)))
                .forEach(entry -> entries.merge(entry.getKey(), entry.getValue(), ServerStats::plus));
        Instant readAt = Instant.now();

        Set<String> ids = entries.keySet().stream().map(EntryId::id).collect(Collectors.toSet());
        learnKeys(session, function + "(true)" + topLevel, ids);
        Instant resetAt = !extension.isRecent
                ? null
                : session.query(
                                "select stats_reset from " + function + "_info",
                                row -> row.getObject(1, OffsetDateTime.class).toInstant())
                        .get(0);
        return new StatementTotals(
                kind,
                entries,
                new EntryMatcher(entries.keySet(), keys, otherRoles(session, rows)).match(rows),
                resetAt,
                readAt,
                ids.contains(HIDDEN) ? List.of(PgActivity.NEEDS_MONITOR) : List.of());
    }

    private void learnKeys(ReadOnlySession session, String entriesWithTexts, Set<String> ids) throws SQLException {
        keys.keySet().retainAll(ids);
        long[] unseen = ids.stream()
                .filter(id -> !id.equals(HIDDEN) && !keys.containsKey(id))
                .mapToLong(Long::parseLong)
                .toArray();
        if (unseen.length > 0) {
            MatchKeys matchKeys = new MatchKeys();
            session.query(
                            "select queryid, query from " + entriesWithTexts
                                    + " and query is not null and queryid = any(?)",
                            row -> Map.entry(row.getString(1), matchKeys.ofServers(row.getString(2))),
                            (Object) unseen)
                    .forEach(entry -> keys.put(entry.getKey(), entry.getValue()));
        }
    }

    private static Map<String, Set<String>> otherRoles(ReadOnlySession session, List<StatementStats> rows)
            throws SQLException {
        String[] users = rows.stream()
                .map(row -> row.key().user())
                .filter(Objects::nonNull)
                .distinct()
                .toArray(String[]::new);
        Map<String, Set<String>> roles = new HashMap<>();
        session.query(OTHER_ROLES, row -> Map.entry(row.getString(1), row.getString(2)), (Object) users)
                .forEach(pair -> roles.computeIfAbsent(pair.getKey(), user -> new HashSet<>())
                        .add(pair.getValue()));
        return roles;
    }
}
