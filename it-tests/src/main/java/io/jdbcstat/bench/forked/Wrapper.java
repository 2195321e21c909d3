package io.jdbcstat.bench.forked;

import com.alibaba.druid.pool.DruidDataSource;
import com.p6spy.engine.spy.P6DataSource;
import com.zaxxer.hikari.util.DriverDataSource;
import io.jdbcstat.load.LoadDriver.Connector;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;
import javax.sql.DataSource;
import net.bull.javamelody.JdbcWrapper;
import net.ttddyy.dsproxy.support.ProxyDataSourceBuilder;

/** The peers that work by wrapping JDBC objects, each in its cheapest useful setting. */
public enum Wrapper {
    NONE("no wrapper"),
    DRUID_POOL("Druid's pool alone"),
    DRUID("Druid, mergeStat"),
    JAVAMELODY("JavaMelody"),
    P6SPY("p6spy, slow log only"),
    DATASOURCE_PROXY("datasource-proxy, counts only");

    private final String label;

    Wrapper(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }

    public Connector around(String url) throws SQLException {
        return switch (this) {
            case NONE -> () -> DriverManager.getConnection(url);
            case DRUID_POOL -> druid(url, "")::getConnection;
            case DRUID -> druid(url, "mergeStat")::getConnection;
            case JAVAMELODY -> () -> JdbcWrapper.SINGLETON.createConnectionProxy(DriverManager.getConnection(url));
            case P6SPY -> p6spy(url)::getConnection;
            case DATASOURCE_PROXY ->
                ProxyDataSourceBuilder.create(plain(url)).countQuery().build()::getConnection;
        };
    }

    private static DataSource plain(String url) {
        return new DriverDataSource(url, null, new Properties(), null, null);
    }

    private static DataSource druid(String url, String filters) throws SQLException {
        System.setProperty("druid.logType", "noLog");
        DruidDataSource pool = new DruidDataSource();
        pool.setUrl(url);
        pool.setDriver(DriverManager.getDriver(url));
        pool.setTestWhileIdle(false);
        pool.setFilters(filters);
        return pool;
    }

    /** It keeps no statistics, so the least that it can usefully do is to log slow statements. */
    private static DataSource p6spy(String url) {
        System.setProperty("p6spy.config.executionThreshold", "1000");
        System.setProperty("p6spy.config.appender", "com.p6spy.engine.spy.appender.Slf4JLogger");
        return new P6DataSource(plain(url));
    }
}
