package io.jdbcstat.cli.server;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** A connection on which all work runs in a read-only transaction with short timeouts, and is rolled back. */
public final class ReadOnlySession implements AutoCloseable {
    public static final int STATEMENT_TIMEOUT_SECONDS = 5;
    public static final int LOCK_TIMEOUT_SECONDS = 1;

    private static final int ROWS_PER_FETCH = 1000;

    /** What a transaction does. */
    public interface Work<T, E extends Exception> {
        T run() throws SQLException, E;
    }

    /** Makes one item of the current row. */
    public interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    private final Connection connection;
    private final String begin;

    /** {@code begin} is the first thing sent in each transaction, and makes it read-only. */
    public ReadOnlySession(Connection connection, String begin) {
        this.connection = connection;
        this.begin = begin;
    }

    /** The server's own sentence, without the position and details that the driver adds. */
    public static String reason(SQLException failure) {
        ServerErrorMessage fromServer = failure instanceof PSQLException ours ? ours.getServerErrorMessage() : null;
        return String.valueOf(fromServer == null ? failure.getMessage() : fromServer.getMessage());
    }

    public <T, E extends Exception> T inTransaction(Work<T, E> work) throws SQLException, E {
        connection.setAutoCommit(false);
        try {
            execute(begin);
            return work.run();
        } finally {
            if (!connection.isClosed()) {
                connection.rollback();
            }
        }
    }

    public <T> List<T> query(String sql, RowReader<T> reader, Object... parameters) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setFetchSize(ROWS_PER_FETCH);
            for (int i = 0; i < parameters.length; i++) {
                statement.setObject(i + 1, parameters[i]);
            }
            // MySQL's driver refuses executeQuery for MariaDB's SET STATEMENT ... FOR SELECT.
            statement.execute();
            return readAll(statement.getResultSet(), reader);
        }
    }

    /** Sends the text exactly as it is, by the simple protocol, and returns the first column of any result. */
    public List<String> execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            return statement.execute(sql) ? readAll(statement.getResultSet(), row -> row.getString(1)) : List.of();
        }
    }

    /** A {@link #query} in a transaction of its own. */
    public <T> List<T> queryAlone(String sql, RowReader<T> reader, Object... parameters) throws SQLException {
        return inTransaction(() -> query(sql, reader, parameters));
    }

    public <T> T unwrap(Class<T> driversOwn) throws SQLException {
        return connection.unwrap(driversOwn);
    }

    public boolean isLost() {
        try {
            return connection.isClosed();
        } catch (SQLException unusable) {
            return true;
        }
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException alreadyGone) {
            // No transaction is open, so nothing is left to undo.
        }
    }

    private static <T> List<T> readAll(ResultSet rows, RowReader<T> reader) throws SQLException {
        List<T> all = new ArrayList<>();
        while (rows.next()) {
            all.add(reader.read(rows));
        }
        return all;
    }
}
