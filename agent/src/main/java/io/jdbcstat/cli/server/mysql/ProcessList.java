package io.jdbcstat.cli.server.mysql;

import io.jdbcstat.cli.server.Backend;
import io.jdbcstat.cli.server.Backends;
import io.jdbcstat.sql.Dialect;
import io.jdbcstat.sql.Normaliser;
import io.jdbcstat.stats.Activity;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One reading of the connections and their lock waits. The tables of waits are read only while somebody waits, and
 * {@code data_locks} never, since it lists every locked row and has frozen busy servers.
 */
final class ProcessList {
    static final String NEEDS_SCHEMA =
            "this user may not read performance_schema; GRANT SELECT ON performance_schema.* to it";

    private static final String TRANSACTIONS = """
            trx_mysql_thread_id, trx_state = 'LOCK WAIT',
              1000 * timestampdiff(second, trx_started, convert_tz(utc_timestamp(), '+00:00', 'SYSTEM'))
            from information_schema.innodb_trx""";

    private static final String PROCESSES = """
            id, db, user, host, command, state, 1000 * time, info from information_schema.processlist
            where id <> connection_id()""";

    private static final String ROW_WAITS_OF_MYSQL = """
            distinct waiter.processlist_id, blocker.processlist_id from performance_schema.data_lock_waits
            join performance_schema.threads waiter on waiter.thread_id = requesting_thread_id
            join performance_schema.threads blocker on blocker.thread_id = blocking_thread_id""";

    private static final String ROW_WAITS_OF_MARIADB = """
            distinct waiter.trx_mysql_thread_id, blocker.trx_mysql_thread_id from information_schema.innodb_lock_waits
            join information_schema.innodb_trx waiter on waiter.trx_id = requesting_trx_id
            join information_schema.innodb_trx blocker on blocker.trx_id = blocking_trx_id
            where waiter.trx_state = 'LOCK WAIT' and waiter.trx_mysql_thread_id <> blocker.trx_mysql_thread_id""";

    /** The process list forgets a statement when it ends. A digest has no literals. */
    private static final String LAST_STATEMENTS = """
            processlist_id, digest_text from performance_schema.events_statements_current
            join performance_schema.threads using (thread_id) where digest_text is not null""";

    private record Transaction(long pid, boolean waits, double age) {}

    private record Client(
            long pid,
            @Nullable String database,
            String user,
            String host,
            boolean isIdle,
            String state,
            double age,
            @Nullable String query) {

        /** As in "Waiting for table metadata lock" or "Waiting for global read lock". */
        boolean waitsForMetadata() {
            return state.matches("Waiting for .* lock|User lock");
        }
    }

    private final Queries queries;
    private final Normaliser normaliser = new Normaliser();
    private final Map<Long, Set<Long>> blockers = new HashMap<>();
    private final Map<Long, String> lastStatements = new HashMap<>();
    private final List<String> problems = new ArrayList<>();

    ProcessList(Queries queries) {
        this.queries = queries;
    }

    Backends read(String database) throws SQLException {
        Map<Long, Transaction> transactions = new HashMap<>();
        try {
            queries.select(TRANSACTIONS, row -> new Transaction(row.getLong(1), row.getBoolean(2), row.getDouble(3)))
                    .forEach(transaction -> transactions.put(transaction.pid, transaction));
        } catch (SQLException failure) {
            explainDenial(failure, "this user may not see what others do; GRANT PROCESS ON *.* to it");
            return new Backends(database, false, Map.of(), Instant.now(), problems);
        }
        List<Client> clients = queries.select(PROCESSES, this::client);
        try {
            readWaits(
                    transactions.values().stream().anyMatch(Transaction::waits),
                    clients.stream().anyMatch(Client::waitsForMetadata));
        } catch (SQLException failure) {
            explainDenial(failure, NEEDS_SCHEMA);
        }
        Map<Long, Backend> byPid = new HashMap<>();
        clients.forEach(client -> byPid.put(client.pid, backend(client, transactions.get(client.pid))));
        byPid.put(0L, Backend.unlisted(0, "prepared transaction, in XA RECOVER"));
        return new Backends(database, false, byPid, Instant.now(), problems);
    }

    private void explainDenial(SQLException failure, String cure) throws SQLException {
        if (!Queries.isDenied(failure)) {
            throw failure;
        }
        problems.add(cure);
    }

    private void readWaits(boolean forRows, boolean forMetadata) throws SQLException {
        if (forRows && !queries.isMariaDb() && !queries.hasPerformanceSchema()) {
            problems.add(Digests.NEEDS_RESTART);
        } else if (forRows) {
            queries.select(
                            queries.isMariaDb() ? ROW_WAITS_OF_MARIADB : ROW_WAITS_OF_MYSQL,
                            row -> Map.entry(row.getLong(1), row.getLong(2)))
                    .forEach(wait -> addWait(wait.getKey(), wait.getValue()));
        }
        if (forMetadata && MetadataLocks.areShown(queries)) {
            MetadataLocks.read(queries).forEachWait(this::addWait);
        } else if (forMetadata) {
            problems.add("a connection waits for a metadata lock, whose holder the server does not show; start it with"
                    + " performance_schema=ON and performance_schema_instrument='" + MetadataLocks.INSTRUMENT + "=ON'");
        }
        if (!blockers.isEmpty() && queries.hasPerformanceSchema()) {
            queries.select(LAST_STATEMENTS, row -> Map.entry(row.getLong(1), normalised(row.getString(2))))
                    .forEach(last -> lastStatements.put(last.getKey(), last.getValue()));
        }
    }

    private void addWait(long waiter, long blocker) {
        blockers.computeIfAbsent(waiter, first -> new LinkedHashSet<>()).add(blocker);
    }

    private Client client(ResultSet row) throws SQLException {
        String query = row.getString(8);
        return new Client(
                row.getLong(1),
                row.getString(2),
                row.getString(3),
                row.getString(4).replaceFirst(":\\d+$", ""),
                row.getString(5).equals("Sleep"),
                Objects.requireNonNullElse(row.getString(6), ""),
                row.getDouble(7),
                query == null ? null : normalised(query));
    }

    private String normalised(String sql) {
        return normaliser.normalise(sql, Dialect.MYSQL).text();
    }

    private Backend backend(Client client, @Nullable Transaction transaction) {
        String state = !client.isIdle ? "active" : transaction == null ? Activity.IDLE : Activity.IDLE_IN_TRANSACTION;
        boolean waitsForRow = transaction != null && transaction.waits;
        return new Backend(
                client.pid,
                client.database,
                client.user,
                null,
                client.host,
                state,
                waitsForRow ? "Lock:row" : client.waitsForMetadata() ? "Lock:metadata" : null,
                client.age,
                transaction == null ? null : Double.valueOf(transaction.age),
                null,
                client.query != null ? client.query : lastStatements.get(client.pid),
                List.copyOf(blockers.getOrDefault(client.pid, Set.of())));
    }
}
