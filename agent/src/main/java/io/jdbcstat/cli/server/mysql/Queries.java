package io.jdbcstat.cli.server.mysql;

import io.jdbcstat.cli.server.ReadOnlySession;
import io.jdbcstat.cli.server.ReadOnlySession.RowReader;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Runs our own queries. Each carries its timeouts, so that no setting is left for a proxy's next client.
 *
 * @param hasPerformanceSchema whether it is on
 */
record Queries(ReadOnlySession session, boolean isMariaDb, boolean hasPerformanceSchema) {
    /** For a table, for a column, and for a privilege such as PROCESS. */
    private static final Set<Integer> DENIED = Set.of(1142, 1143, 1227);

    static Queries on(ReadOnlySession session) throws SQLException {
        return session.query(
                        "select version(), @@performance_schema",
                        row -> new Queries(session, row.getString(1).contains("MariaDB"), row.getBoolean(2)))
                .get(0);
    }

    static boolean isDenied(SQLException failure) {
        return DENIED.contains(failure.getErrorCode());
    }

    /** The text is what follows SELECT. */
    <T> List<T> select(String text, RowReader<T> reader, Object... parameters) throws SQLException {
        String limited = isMariaDb
                ? "set statement max_statement_time = %d, lock_wait_timeout = %d for select "
                : "select /*+ MAX_EXECUTION_TIME(%d000) SET_VAR(lock_wait_timeout = %d) */ ";
        return session.query(
                String.format(
                                Locale.ROOT,
                                limited,
                                ReadOnlySession.STATEMENT_TIMEOUT_SECONDS,
                                ReadOnlySession.LOCK_TIMEOUT_SECONDS)
                        + text,
                reader,
                parameters);
    }
}
