package io.jdbcstat.demo;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.Statement;
import javax.sql.DataSource;

final class Checkout {
    private final DataSource database;

    Checkout(DataSource database) {
        this.database = database;
    }

    void placeOrder(int customer, int[] products) throws SQLException {
        try (Connection connection = database.getConnection()) {
            connection.setAutoCommit(false);
            reserve(connection, products[0]);
            int order = newOrder(connection, customer);
            try (PreparedStatement insert = connection.prepareStatement(
                    "insert into order_line (order_id, product_id, quantity) values (?, ?, 1)")) {
                for (int product : products) {
                    insert.setInt(1, order);
                    insert.setInt(2, product);
                    insert.addBatch();
                }
                insert.executeBatch();
            }
            connection.commit();
        }
    }

    /** False for a coupon that was used before, which the table shows as an error with its SQLSTATE. */
    boolean redeemCoupon(int code) throws SQLException {
        try (Connection connection = database.getConnection();
                PreparedStatement insert = connection.prepareStatement("insert into used_coupon (code) values (?)")) {
            insert.setInt(1, code);
            return insert.executeUpdate() == 1;
        } catch (SQLIntegrityConstraintViolationException used) {
            return false;
        }
    }

    private static void reserve(Connection connection, int product) throws SQLException {
        try (PreparedStatement update =
                connection.prepareStatement("update stock set units = units - 1 where product_id = ?")) {
            update.setInt(1, product);
            update.executeUpdate();
        }
    }

    private static int newOrder(Connection connection, int customer) throws SQLException {
        try (PreparedStatement insert = connection.prepareStatement(
                "insert into orders (customer_id) values (?)", Statement.RETURN_GENERATED_KEYS)) {
            insert.setInt(1, customer);
            insert.executeUpdate();
            try (ResultSet key = insert.getGeneratedKeys()) {
                key.next();
                return key.getInt(1);
            }
        }
    }
}
