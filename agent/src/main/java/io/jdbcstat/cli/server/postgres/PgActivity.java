package io.jdbcstat.cli.server.postgres;

import io.jdbcstat.cli.server.Backend;
import io.jdbcstat.cli.server.Backends;
import io.jdbcstat.cli.server.ReadOnlySession;
import io.jdbcstat.sql.Dialect;
import io.jdbcstat.sql.Normaliser;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.postgresql.PGConnection;

/** Reads pg_stat_activity. */
final class PgActivity {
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

    private PgActivity() {}

    static Backends read(ReadOnlySession session) throws SQLException {
        Normaliser normaliser = new Normaliser();
        Map<Long, Backend> byPid = new HashMap<>();
        session.query(QUERY, row -> backend(row, normaliser)).forEach(backend -> byPid.put(backend.pid(), backend));
        byPid.put(0L, Backend.unlisted(0, "prepared transaction, in pg_prepared_xacts"));
        // A pooler makes up the id that it gives at login.
        long idAtLogin = session.unwrap(PGConnection.class).getBackendPID();
        return session.query("select current_database(), pg_backend_pid()", row -> {
                    String database = row.getString(1);
                    boolean someAreHidden = byPid.values().stream()
                            .anyMatch(backend -> database.equals(backend.database())
                                    && backend.user() != null
                                    && backend.connectionAge() == null);
                    return new Backends(
                            database,
                            row.getLong(2) != idAtLogin,
                            byPid,
                            Instant.now(),
                            someAreHidden ? List.of(NEEDS_MONITOR) : List.of());
                })
                .get(0);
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
