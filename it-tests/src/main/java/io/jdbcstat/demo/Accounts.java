package io.jdbcstat.demo;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;

final class Accounts {
    private static final Duration PAYMENT_PROVIDER_DELAY = Duration.ofMillis(1200);

    private final DataSource database;

    Accounts(DataSource database) {
        this.database = database;
    }

    /** Fault: one query for each order, where a join would do. */
    List<String> orderHistory(int customer) throws SQLException {
        List<String> history = new ArrayList<>();
        try (Connection connection = database.getConnection();
                PreparedStatement selectOrders =
                        connection.prepareStatement("select id from orders where customer_id = ?");
                PreparedStatement selectLines =
                        connection.prepareStatement("select product_id, quantity from order_line where order_id = ?")) {
            selectOrders.setInt(1, customer);
            try (ResultSet orders = selectOrders.executeQuery()) {
                while (orders.next()) {
                    selectLines.setInt(1, orders.getInt(1));
                    history.addAll(Catalogue.labels(selectLines.executeQuery()));
                }
            }
        }
        return history;
    }

    /** Fault: the customer's row stays locked while the payment provider answers. */
    void refund(int customer) throws SQLException, InterruptedException {
        try (Connection connection = database.getConnection();
                PreparedStatement update =
                        connection.prepareStatement("update customer set credit = credit + ? where id = ?")) {
            connection.setAutoCommit(false);
            update.setInt(1, 500);
            update.setInt(2, customer);
            update.executeUpdate();
            Thread.sleep(PAYMENT_PROVIDER_DELAY.toMillis());
            connection.commit();
        }
    }
}
