package io.jdbcstat.demo;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import javax.sql.DataSource;

final class Schema {
    static final int PRODUCTS = 2000;
    static final int CATEGORIES = 20;
    static final int CUSTOMERS = 500;

    /** The first customers, who have 25 orders each from the start. */
    static final int REGULARS = 20;

    static final int OLD_ORDERS = REGULARS * 25;

    private Schema() {}

    static void create(DataSource database) throws SQLException {
        try (Connection connection = database.getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute("runscript from 'classpath:/io/jdbcstat/demo/shop.sql'");
        }
    }
}
