package io.jdbcstat.it.drivers;

import io.jdbcstat.it.drivers.Ledger.Counts;
import io.jdbcstat.it.drivers.Pools.Limits;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.logging.LogManager;

/**
 * The program that every driver and pool runs: each way to execute, and each call in which a driver may run SQL for
 * itself. Arguments: URL, {@link Route}, number of transactions.
 */
final class Workload {
    static final String LOOK_UP = "select v from item where id = ?";

    private static final String INSERT = "insert into item (id, v) values (?, ?)";

    private interface Use {
        Object of(Connection connection) throws Exception;
    }

    private final Source source;
    private final Ledger ledger;

    private Workload(Source source, Ledger ledger) {
        this.source = source;
        this.ledger = ledger;
    }

    public static void main(String[] arguments) throws Exception {
        // Its lines bear the time.
        LogManager.getLogManager().reset();
        try (Ledger ledger = new Ledger()) {
            Route route = Route.valueOf(arguments[1]);
            Workload workload = new Workload(route.open(arguments[0], Limits.PATIENT), ledger);
            String poolsOwn = route.startUpQuery(arguments[0]);
            if (poolsOwn != null) {
                ledger.add(poolsOwn, new Counts(1, 1, 0, 0));
            }
            try (Connection connection = workload.source.get()) {
                workload.writes(connection);
                workload.reads(connection);
                workload.preparedBatches(connection);
                workload.plainBatch(connection);
                workload.rollbackAndSavepoints(connection);
            }
            workload.transactions(Integer.parseInt(arguments[2]));
            workload.optionalFeatures();
            workload.driversOwnSql();
        }
        // Not every pool's threads are daemons.
        System.exit(0);
    }

    private void writes(Connection connection) throws Exception {
        ledger.execute(connection, "create table item (id int primary key, v int)");
        try (PreparedStatement insert = connection.prepareStatement(INSERT)) {
            // The last is a duplicate.
            for (int id : new int[] {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 1}) {
                bind(insert, id);
                ledger.update(INSERT, insert::executeUpdate);
            }
            bind(insert, 11);
            ledger.execute(INSERT, insert, insert::execute);
        }
        try (Statement plain = connection.createStatement()) {
            String raise = "update item set v = v + 1 where id <= 4";
            ledger.update(raise, () -> plain.executeUpdate(raise));
            ledger.execute(raise, plain, () -> plain.execute(raise));
        }
    }

    private void reads(Connection connection) throws Exception {
        String all = "select id from item order by id";
        ledger.execute(connection, all, "select id from missing");
        try (Statement plain = connection.createStatement();
                PreparedStatement prepared = connection.prepareStatement(all)) {
            ledger.query(all, () -> plain.executeQuery(all));
            ledger.query(all, prepared::executeQuery);
            ledger.execute(all, prepared, prepared::execute);
            // One row is read, and the next execution closes the result.
            ResultSet abandoned = prepared.executeQuery();
            ledger.add(all, new Counts(1, abandoned.next() ? 1 : 0, 0, 0));
            System.out.println("same statement=" + (abandoned.getStatement() == prepared));
            ledger.query(all, prepared::executeQuery);
        }
    }

    private void preparedBatches(Connection connection) throws Exception {
        try (PreparedStatement insert = connection.prepareStatement(INSERT)) {
            try {
                System.out.println("empty batch=" + insert.executeBatch().length);
            } catch (SQLException refusedByHsqldb) {
                ledger.add(INSERT, new Counts(1, 0, 1, 0));
            }
            ledger.batch(INSERT, fill(insert, 21, 22, 23), insert::executeBatch);
            ledger.batch(INSERT, fill(insert, 24, 25), insert::executeBatch);
            fill(insert, 26, 27, 28);
            insert.clearBatch();
            ledger.batch(INSERT, fill(insert, 29), insert::executeBatch);
            ledger.batch(INSERT, fill(insert, 30, 1, 31), insert::executeBatch);
        }
    }

    private void plainBatch(Connection connection) throws Exception {
        String raise = "update item set v = v + 2 where id < 4";
        String delete = "delete from item where id = 21";
        try (Statement plain = connection.createStatement()) {
            plain.addBatch("delete from item");
            plain.clearBatch();
            for (String sql : List.of(raise, delete, raise)) {
                plain.addBatch(sql);
            }
            int[] counts = plain.executeBatch();
            System.out.println("plain batch=" + Arrays.toString(counts));
            ledger.add(raise, new Counts(1, Math.max(0, counts[0]) + Math.max(0, counts[2]), 0, 2));
            ledger.add(delete, new Counts(1, Math.max(0, counts[1]), 0, 1));
        }
    }

    private void rollbackAndSavepoints(Connection connection) throws Exception {
        connection.setAutoCommit(false);
        ledger.execute(connection, "delete from item where id > 20");
        Savepoint kept = connection.setSavepoint();
        connection.releaseSavepoint(connection.setSavepoint("released"));
        connection.rollback(kept);
        ledger.rollback(connection);
        connection.setAutoCommit(true);
    }

    private void transactions(int count) throws Exception {
        for (int i = 0; i < count; i++) {
            try (Connection connection = source.get()) {
                connection.setAutoCommit(false);
                try (PreparedStatement lookUp = connection.prepareStatement(LOOK_UP)) {
                    lookUp.setInt(1, 1 + i % 10);
                    ledger.query(LOOK_UP, lookUp::executeQuery);
                }
                ledger.commit(connection);
                connection.setAutoCommit(true);
            }
        }
    }

    private void optionalFeatures() {
        attempt("unwrapped", connection -> {
            String sql = "select id from item where id < 3";
            try (PreparedStatement wrapper = connection.prepareStatement(sql);
                    Statement plain = connection.unwrap(Connection.class).createStatement()) {
                ledger.query(sql, wrapper.unwrap(PreparedStatement.class)::executeQuery);
                ledger.query(sql, () -> plain.executeQuery(sql));
                return "ran";
            }
        });
        attempt("below the wrappers", connection -> {
            // Some wrappers answer unwrap with themselves; none hides the driver's own class.
            Connection physical =
                    connection.getMetaData().unwrap(DatabaseMetaData.class).getConnection();
            ledger.execute(physical, "select id from item where id > 9 and id < 12");
            return "ran";
        });
        attempt("generated keys", connection -> {
            try (PreparedStatement insert = connection.prepareStatement(INSERT, Statement.RETURN_GENERATED_KEYS)) {
                bind(insert, 40);
                ledger.update(INSERT, insert::executeUpdate);
                return count(insert.getGeneratedKeys());
            }
        });
        attempt("updatable result", connection -> {
            String sql = "select id, v from item where id = 2";
            try (Statement plain = connection.createStatement(ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_UPDATABLE);
                    ResultSet row = plain.executeQuery(sql)) {
                ledger.add(sql, new Counts(1, row.next() ? 1 : 0, 0, 0));
                ResultSetMetaData columns = row.getMetaData();
                System.out.println(
                        List.of(columns.isNullable(1), columns.isAutoIncrement(1), columns.getColumnTypeName(1)));
                row.updateInt(2, 99);
                row.updateRow();
                return row.getInt(2);
            }
        });
    }

    private void driversOwnSql() {
        attempt("valid", connection -> connection.isValid(60));
        attempt("isolation", connection -> {
            connection.setTransactionIsolation(connection.getTransactionIsolation());
            return connection.isReadOnly();
        });
        attempt("catalog", Connection::getCatalog);
        attempt("schema", connection -> {
            connection.setSchema(connection.getSchema());
            return connection.getSchema();
        });
        attempt("warnings", connection -> connection.getWarnings() == null);
        attempt("metadata", connection -> {
            DatabaseMetaData metadata = connection.getMetaData();
            String catalog = connection.getCatalog();
            String table = metadata.storesUpperCaseIdentifiers() ? "ITEM" : "item";
            return List.of(
                    String.valueOf(metadata.getUserName()),
                    count(metadata.getTables(catalog, null, table, null)),
                    count(metadata.getColumns(catalog, null, table, "%")),
                    count(metadata.getPrimaryKeys(catalog, null, table)),
                    count(metadata.getTypeInfo()) > 0);
        });
        attempt("described", connection -> {
            try (PreparedStatement lookUp = connection.prepareStatement(LOOK_UP)) {
                return List.of(
                        lookUp.getMetaData().getColumnCount(),
                        lookUp.getParameterMetaData().getParameterCount());
            }
        });
    }

    /** On a connection of its own, since a refusal makes some pools discard it. */
    private void attempt(String name, Use use) {
        Ledger.attempt(name, () -> {
            try (Connection connection = source.get()) {
                return use.of(connection);
            }
        });
    }

    private static int fill(PreparedStatement insert, int... ids) throws SQLException {
        for (int id : ids) {
            bind(insert, id);
            insert.addBatch();
        }
        return ids.length;
    }

    private static void bind(PreparedStatement insert, int id) throws SQLException {
        insert.setInt(1, id);
        insert.setInt(2, 10 * id);
    }

    private static int count(ResultSet results) throws SQLException {
        int rows = 0;
        try (results) {
            while (results != null && results.next()) {
                rows++;
            }
        }
        return rows;
    }
}
