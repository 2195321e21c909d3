package io.jdbcstat.it.apps;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;

/** {@link Ledger} behind HikariCP. */
public final class PooledLedger {
    private PooledLedger() {}

    public static void main(String[] arguments) throws SQLException {
        try (HikariDataSource pool = pool(arguments[0], 2)) {
            run(pool);
        }
    }

    public static HikariDataSource pool(String url, int size) {
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(url);
        pool.setMaximumPoolSize(size);
        return pool;
    }

    static void run(HikariDataSource pool) throws SQLException {
        try (Connection connection = pool.getConnection()) {
            Ledger.run(connection);
        }
    }
}
