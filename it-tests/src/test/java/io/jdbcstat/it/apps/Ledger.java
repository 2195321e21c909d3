package io.jdbcstat.it.apps;

import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.Properties;

/** A small workload for any database. It prints all that it receives; {@link Comparison} knows its counts. */
public final class Ledger {
    private Ledger() {}

    public static void main(String[] arguments) throws SQLException {
        try (Connection connection = DriverManager.getConnection(arguments[0])) {
            run(connection);
        }
    }

    /** With the driver of this name, whether or not {@link DriverManager} can see it. */
    static void run(Class<?> driverClass, String url) throws ReflectiveOperationException, SQLException {
        Driver driver = (Driver) driverClass.getConstructor().newInstance();
        try (Connection connection = driver.connect(url, new Properties())) {
            run(connection);
        }
    }

    public static void run(Connection connection) throws SQLException {
        StringBuilder seen = new StringBuilder("ledger=");
        try (Statement plain = connection.createStatement()) {
            seen.append(plain.execute("create table ledger(id int primary key, amount int)"));
            insert(connection, seen);
            try (PreparedStatement update = connection.prepareStatement("update ledger set amount = 0 where id = ?")) {
                for (int id = 1; id <= 5; id++) {
                    update.setInt(1, id);
                    update.addBatch();
                }
                seen.append(Arrays.toString(update.executeBatch()));
            }
            for (int last = 1; last <= 10; last++) {
                try (ResultSet rows = plain.executeQuery("select amount from ledger where id <= " + last)) {
                    while (rows.next()) {
                        seen.append(' ').append(rows.getInt(1));
                    }
                }
            }
            seen.append(plain.executeUpdate("drop table ledger"));
        }
        System.out.println(seen);
    }

    /** The last one is a duplicate. */
    private static void insert(Connection connection, StringBuilder seen) throws SQLException {
        try (PreparedStatement insert = connection.prepareStatement("insert into ledger values (?, ?)")) {
            for (int i = 0; i <= 20; i++) {
                insert.setInt(1, i % 20 + 1);
                insert.setInt(2, 7 * i);
                try {
                    seen.append(insert.executeUpdate());
                } catch (SQLException duplicate) {
                    seen.append(duplicate.getClass()).append(duplicate.getSQLState());
                }
            }
        }
    }
}
