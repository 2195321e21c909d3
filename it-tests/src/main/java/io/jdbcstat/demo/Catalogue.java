package io.jdbcstat.demo;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;

final class Catalogue {
    private final DataSource database;

    Catalogue(DataSource database) {
        this.database = database;
    }

    List<String> product(int id) throws SQLException {
        try (Connection connection = database.getConnection();
                PreparedStatement select =
                        connection.prepareStatement("select name, price from product where id = ?")) {
            select.setInt(1, id);
            return labels(select.executeQuery());
        }
    }

    /** Fault: the values are pasted into the text, so the database parses a new statement each time. */
    List<String> cheaperThan(int category, int price) throws SQLException {
        try (Connection connection = database.getConnection();
                Statement select = connection.createStatement()) {
            return labels(select.executeQuery(
                    "select name, price from product where category = " + category + " and price < " + price));
        }
    }

    /** Reads a result of names and numbers to its end. */
    static List<String> labels(ResultSet rows) throws SQLException {
        try (rows) {
            List<String> labels = new ArrayList<>();
            while (rows.next()) {
                labels.add(rows.getString(1) + ": " + rows.getInt(2));
            }
            return labels;
        }
    }
}
