package io.jdbcstat.it.server;

import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Outcome;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.List;
import java.util.stream.Stream;

/**
 * Runs each statement a few times. Its values follow it, each after {@code " # "}: {@code 7} is bound as a long,
 * {@code 7.0} as a BigDecimal, {@code 2030-01-01T00:00} as a time, and {@code null} and all else as strings.
 */
public final class Sender {
    static final int ROUNDS = 3;
    static final String VALUE = " # ";

    /** Before a statement that a user's request sends. */
    static final String IN_REQUEST = "request: ";

    private Sender() {}

    /** Returns the snapshot's file. */
    public static Path send(String url, String driver, List<String> statements) {
        Outcome outcome = Fork.of(
                        Sender.class,
                        Stream.concat(Stream.of(url), statements.stream()).toArray())
                .libraries(driver)
                .flags("-XX:TieredStopAtLevel=1")
                .agent("entry_points=" + Sender.class.getName() + "#request")
                .run()
                .quietly();
        return outcome.directory().resolve("exit.json");
    }

    public static void main(String[] arguments) throws SQLException {
        try (Connection connection = DriverManager.getConnection(arguments[0])) {
            for (String statement : List.of(arguments).subList(1, arguments.length)) {
                if (statement.startsWith(IN_REQUEST)) {
                    request(connection, statement.substring(IN_REQUEST.length()));
                } else {
                    run(connection, statement);
                }
            }
        }
    }

    public static void request(Connection connection, String statement) throws SQLException {
        run(connection, statement);
    }

    private static void run(Connection connection, String sqlAndValues) throws SQLException {
        String[] parts = sqlAndValues.split(VALUE, -1);
        for (int round = 0; round < ROUNDS; round++) {
            try (PreparedStatement statement = connection.prepareStatement(parts[0])) {
                for (int i = 1; i < parts.length; i++) {
                    bind(statement, i, parts[i]);
                }
                ResultSet rows = statement.execute() ? statement.getResultSet() : null;
                while (rows != null && rows.next()) {
                    rows.getObject(1);
                }
            }
        }
    }

    private static void bind(PreparedStatement statement, int at, String value) throws SQLException {
        if (value.matches("\\d+")) {
            statement.setLong(at, Long.parseLong(value));
        } else if (value.matches("\\d+\\.\\d+")) {
            statement.setBigDecimal(at, new BigDecimal(value));
        } else if (value.matches("[\\d-]+T[\\d:]+")) {
            statement.setObject(at, LocalDateTime.parse(value));
        } else {
            statement.setString(at, value.equals("null") ? null : value);
        }
    }
}
