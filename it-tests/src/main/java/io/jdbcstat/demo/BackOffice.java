package io.jdbcstat.demo;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import javax.sql.DataSource;

final class BackOffice {
    private static final int DELIVERY_SIZE = 200;
    private static final int ORDERS_KEPT = 2000;

    private final DataSource database;

    BackOffice(DataSource database) {
        this.database = database;
    }

    /** Fault: one round trip for each product, where a batch would do. */
    void restock() throws SQLException {
        try (Connection connection = database.getConnection();
                PreparedStatement update =
                        connection.prepareStatement("update stock set units = units + ? where product_id = ?")) {
            connection.setAutoCommit(false);
            for (int product = 0; product < DELIVERY_SIZE; product++) {
                update.setInt(1, 10);
                update.setInt(2, product);
                update.executeUpdate();
            }
            connection.commit();
        }
    }

    /** Fault: all stock stays locked while the warehouse counts, so checkouts block and then use up the pool. */
    void takeStock(Duration counting) throws SQLException, InterruptedException {
        try (Connection connection = database.getConnection();
                PreparedStatement update = connection.prepareStatement("update stock set units = greatest(units, ?)")) {
            connection.setAutoCommit(false);
            update.setInt(1, 0);
            update.executeUpdate();
            Thread.sleep(counting.toMillis());
            connection.commit();
        }
    }

    /** Fault: every product, ten at a time. */
    List<String> exportPrices() throws SQLException {
        try (Connection connection = database.getConnection();
                PreparedStatement select =
                        connection.prepareStatement("select name, price from product order by name")) {
            select.setFetchSize(10);
            return Catalogue.labels(select.executeQuery());
        }
    }

    List<String> bestSellers() throws SQLException {
        try (Connection connection = database.getConnection();
                PreparedStatement select = connection.prepareStatement("""
                        select p.name, sum(l.quantity) as sold
                        from order_line l join product p on p.id = l.product_id
                        group by p.name order by sold desc limit 10""")) {
            return Catalogue.labels(select.executeQuery());
        }
    }

    /** Lets the shop run for days in the same memory. */
    void forgetOldOrders() throws SQLException {
        try (Connection connection = database.getConnection();
                PreparedStatement delete = connection.prepareStatement(
                        "delete from orders where id >= ? and id < (select max(id) from orders) - ?")) {
            delete.setInt(1, Schema.OLD_ORDERS);
            delete.setInt(2, ORDERS_KEPT);
            delete.executeUpdate();
        }
    }
}
