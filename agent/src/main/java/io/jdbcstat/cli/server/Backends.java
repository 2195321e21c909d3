package io.jdbcstat.cli.server;

import io.jdbcstat.sql.Dialect;
import io.jdbcstat.sql.Normaliser;
import io.jdbcstat.stats.Activity;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One reading of pg_stat_activity.
 *
 * @param database the one that we are connected to
 * @param throughPooler whether our own connection goes through one
 */
record Backends(String database, boolean throughPooler, Map<Long, Backend> byPid, Instant readAt) {
    /** How far the clocks of the application's host and of this one may differ. */
    static final Duration CLOCK_TOLERANCE = Duration.ofMinutes(1);

    static final String NEEDS_MONITOR = "this role may not see what other roles do; GRANT pg_monitor to it";

    /** pg_blocking_pids briefly locks the server's lock table, so it is called only for those that wait. */
    private static final String QUERY = """
            select pid, datname, usename, nullif(application_name, '') as application_name,
              host(client_addr) as client_address, state, wait_event_type || ':' || wait_event as wait_event,
              1000 * extract(epoch from clock_timestamp() - state_change)::float8 as age,
              1000 * extract(epoch from clock_timestamp() - xact_start)::float8 as transaction_age,
              1000 * extract(epoch from clock_timestamp() - backend_start)::float8 as connection_age,
              case when state is not null then nullif(query, '') end as query,
              case when wait_event_type = 'Lock' then pg_blocking_pids(pid) else '{}' end::int8[] as blocked_by
            from pg_stat_activity
            where datname is not null and pid <> pg_backend_pid()""";

    static Backends read(ReadOnlySession session) throws SQLException {
        Normaliser normaliser = new Normaliser();
        Map<Long, Backend> byPid = new HashMap<>();
        session.query(QUERY, row -> backend(row, normaliser)).forEach(backend -> byPid.put(backend.pid(), backend));
        long idAtLogin = session.idAtLogin();
        return session.query(
                        "select current_database(), pg_backend_pid()",
                        row -> new Backends(row.getString(1), row.getLong(2) != idAtLogin, byPid, Instant.now()))
                .get(0);
    }

    /** The server's side of a connection that was open at that time; null unless more than the id agrees. */
    @Nullable
    Backend of(Activity connection, Instant seenAt) {
        Backend backend = byPid.get(connection.serverPid());
        if (backend == null || !database.equals(backend.database())) {
            return null;
        }
        boolean sameUser = connection.user() == null || connection.user().equals(backend.user());
        // The server uses an id again once its connection has closed.
        boolean openedSince = backend.connectionAge() != null
                && readAt.minusMillis(backend.connectionAge().longValue())
                        .minus(CLOCK_TOLERANCE)
                        .isAfter(seenAt);
        return sameUser && !openedSince ? backend : null;
    }

    /** Whether the role is refused the state of other roles' connections. */
    boolean someAreHidden() {
        return byPid.values().stream()
                .anyMatch(backend -> database.equals(backend.database())
                        && backend.user() != null
                        && backend.connectionAge() == null);
    }

    private static Backend backend(ResultSet row, Normaliser normaliser) throws SQLException {
        String query = row.getString("query");
        Long[] blockedBy = (Long[]) row.getArray("blocked_by").getArray();
        return new Backend(
                row.getLong("pid"),
                row.getString("datname"),
                row.getString("usename"),
                row.getString("application_name"),
                row.getString("client_address"),
                row.getString("state"),
                row.getString("wait_event"),
                row.getObject("age", Double.class),
                row.getObject("transaction_age", Double.class),
                row.getObject("connection_age", Double.class),
                query == null
                        ? null
                        : normaliser.normalise(query, Dialect.POSTGRESQL).text(),
                // Each worker of a parallel query repeats its leader's id.
                Arrays.stream(blockedBy).distinct().toList());
    }
}
