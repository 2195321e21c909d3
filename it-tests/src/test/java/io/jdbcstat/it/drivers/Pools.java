package io.jdbcstat.it.drivers;

import com.alibaba.druid.pool.DruidDataSource;
import com.mchange.v2.c3p0.ComboPooledDataSource;
import com.zaxxer.hikari.HikariDataSource;
import io.agroal.api.AgroalDataSource;
import io.agroal.api.configuration.AgroalConnectionPoolConfiguration.ConnectionValidator;
import io.agroal.api.configuration.supplier.AgroalDataSourceConfigurationSupplier;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import javax.sql.DataSource;
import org.apache.commons.dbcp2.BasicDataSource;
import org.h2.jdbcx.JdbcConnectionPool;
import org.mariadb.jdbc.MariaDbPoolDataSource;

/** Each pool, with its statement cache on where it has one. */
final class Pools {
    private static final int CACHED_STATEMENTS = 50;

    /** @param validation the query that checks each borrow, or null for none */
    record Limits(int size, int timeoutMillis, String validation) {
        static final Limits PATIENT = new Limits(1, 60_000, null);

        boolean validates() {
            return validation != null;
        }
    }

    private Pools() {}

    static DataSource hikari(String url, DataSource inner, Limits limits) {
        System.setProperty("com.zaxxer.hikari.aliveBypassWindowMs", limits.validates() ? "-1" : "600000");
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(url);
        pool.setDataSource(inner);
        pool.setMaximumPoolSize(limits.size());
        pool.setConnectionTimeout(limits.timeoutMillis());
        pool.setConnectionTestQuery(limits.validation());
        return pool;
    }

    static Source tomcat(String url, DataSource inner, Limits limits) throws SQLException {
        var pool = new org.apache.tomcat.jdbc.pool.DataSource();
        pool.setUrl(url);
        pool.setDriverClassName(DriverManager.getDriver(url).getClass().getName());
        pool.setDataSource(inner);
        pool.setInitialSize(0);
        pool.setMinIdle(0);
        pool.setMaxIdle(limits.size());
        pool.setMaxActive(limits.size());
        pool.setMaxWait(limits.timeoutMillis());
        pool.setJdbcInterceptors("ConnectionState;StatementFinalizer;ResetAbandonedTimer;"
                + "QueryTimeoutInterceptor(queryTimeout=60);StatementCache(max=" + CACHED_STATEMENTS + ")");
        pool.setValidationQuery(limits.validation());
        pool.setValidationInterval(0);
        pool.setTestOnBorrow(limits.validates());
        return pool::getConnection;
    }

    static Source dbcp2(String url, Limits limits) {
        BasicDataSource pool = new BasicDataSource();
        pool.setUrl(url);
        pool.setMaxTotal(limits.size());
        pool.setMaxWait(Duration.ofMillis(limits.timeoutMillis()));
        pool.setPoolPreparedStatements(true);
        pool.setValidationQuery(limits.validation());
        return pool::getConnection;
    }

    static Source c3p0(String url, Limits limits) {
        ComboPooledDataSource pool = new ComboPooledDataSource();
        pool.setJdbcUrl(url);
        pool.setInitialPoolSize(1);
        pool.setMinPoolSize(1);
        pool.setMaxPoolSize(limits.size());
        pool.setCheckoutTimeout(limits.timeoutMillis());
        pool.setMaxStatements(CACHED_STATEMENTS);
        pool.setPreferredTestQuery(limits.validation());
        pool.setTestConnectionOnCheckout(limits.validates());
        return pool::getConnection;
    }

    static Source agroal(String url, Limits limits) throws SQLException {
        var settings = new AgroalDataSourceConfigurationSupplier();
        var pool = settings.connectionPoolConfiguration()
                .maxSize(limits.size())
                .acquisitionTimeout(Duration.ofMillis(limits.timeoutMillis()))
                .validateOnBorrow(limits.validates());
        if (limits.validates()) {
            pool.connectionValidator(ConnectionValidator.sqlValidator(limits.validation(), 60));
        }
        pool.connectionFactoryConfiguration().jdbcUrl(url);
        return AgroalDataSource.from(settings)::getConnection;
    }

    static Source druid(String url, Limits limits) throws SQLException {
        DruidDataSource pool = new DruidDataSource();
        pool.setUrl(url);
        pool.setFilters("stat");
        pool.setMaxActive(limits.size());
        pool.setMaxWait(limits.timeoutMillis());
        pool.setMaxPoolPreparedStatementPerConnectionSize(CACHED_STATEMENTS);
        pool.setValidationQuery(limits.validation());
        pool.setTestOnBorrow(limits.validates());
        pool.setTestWhileIdle(false);
        return pool::getConnection;
    }

    static Source h2(String url, Limits limits) {
        JdbcConnectionPool pool = JdbcConnectionPool.create(url, "", "");
        pool.setMaxConnections(limits.size());
        pool.setLoginTimeout(limits.timeoutMillis() / 1000);
        return pool::getConnection;
    }

    static Source mariadb(String url, Limits limits) throws SQLException {
        String options = "&maxPoolSize=" + limits.size() + "&connectTimeout=" + limits.timeoutMillis();
        return new MariaDbPoolDataSource(url + options)::getConnection;
    }
}
