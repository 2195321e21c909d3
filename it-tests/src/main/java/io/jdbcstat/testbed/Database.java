package io.jdbcstat.testbed;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** One database on a {@link DatabaseServer}. Its user may do anything. */
public record Database(String subprotocol, int port, String name) {
    public static final String HOST = "127.0.0.1";
    public static final String USER = "tester";
    public static final String PASSWORD = "never-in-a-snapshot";

    /** With the user and the password, so that a fixture needs nothing else. */
    public String url() {
        return bareUrl() + "?user=" + USER + "&password=" + PASSWORD;
    }

    public String bareUrl() {
        return "jdbc:" + subprotocol + "://" + HOST + ":" + port + "/" + name;
    }

    /** The same database through another driver, such as {@code mysql} for MariaDB. */
    public Database through(String otherSubprotocol) {
        return new Database(otherSubprotocol, port, name);
    }

    public Connection connect() throws SQLException {
        return DriverManager.getConnection(url());
    }

    public void execute(String... statements) {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
