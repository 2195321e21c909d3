package io.jdbcstat.cli.server;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.postgresql.PGConnection;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/**
 * A connection on which all work runs in a read-only transaction with short timeouts, and is rolled back. Every
 * setting ends with its transaction, so a pooler's next client inherits nothing.
 */
final class ReadOnlySession implements AutoCloseable {
    static final int STATEMENT_TIMEOUT_SECONDS = 5;
    static final int LOCK_TIMEOUT_SECONDS = 1;

    /** The last timeout frees our locks if the command is suspended. */
    private static final String BEGIN = """
            set transaction read only;
            set local statement_timeout = '%1$ds';
            set local lock_timeout = '%2$ds';
            set local idle_in_transaction_session_timeout = '30s'""".formatted(STATEMENT_TIMEOUT_SECONDS, LOCK_TIMEOUT_SECONDS);

    private static final int ROWS_PER_FETCH = 1000;

    interface Work<T> {
        T run() throws SQLException, ServerException;
    }

    interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    private final Connection connection;

    ReadOnlySession(Connection connection) {
        this.connection = connection;
    }

    /** The server's own sentence, without the position and details that the driver adds. */
    static String reason(SQLException failure) {
        ServerErrorMessage fromServer = failure instanceof PSQLException ours ? ours.getServerErrorMessage() : null;
        return String.valueOf(fromServer == null ? failure.getMessage() : fromServer.getMessage());
    }

    <T> T inTransaction(Work<T> work) throws SQLException, ServerException {
        connection.setAutoCommit(false);
        try {
            execute(BEGIN);
            return work.run();
        } finally {
            if (!connection.isClosed()) {
                connection.rollback();
            }
        }
    }

    /** Runs a query of our own, in which no function that a user has defined may pass for the catalog's. */
    <T> List<T> query(String sql, RowReader<T> reader, Object... parameters) throws SQLException {
        execute("set local search_path = pg_catalog, pg_temp");
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setFetchSize(ROWS_PER_FETCH);
            for (int i = 0; i < parameters.length; i++) {
                statement.setObject(i + 1, parameters[i]);
            }
            return readAll(statement.executeQuery(), reader);
        }
    }

    /** Sends the text exactly as it is, by the simple protocol, and returns the first column of any result. */
    List<String> execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            return statement.execute(sql) ? readAll(statement.getResultSet(), row -> row.getString(1)) : List.of();
        }
    }

    int majorVersion() throws SQLException {
        return connection.getMetaData().getDatabaseMajorVersion();
    }

    /** The id that this connection was given at login: the server's own, or one that a pooler made up. */
    long idAtLogin() throws SQLException {
        return connection.unwrap(PGConnection.class).getBackendPID();
    }

    boolean isLost() {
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
