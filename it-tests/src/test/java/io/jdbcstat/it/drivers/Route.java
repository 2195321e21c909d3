package io.jdbcstat.it.drivers;

import com.p6spy.engine.spy.P6DataSource;
import io.jdbcstat.it.drivers.Pools.Limits;
import java.lang.reflect.Method;
import java.sql.DriverManager;
import java.sql.SQLException;
import javax.sql.ConnectionPoolDataSource;
import javax.sql.DataSource;
import javax.sql.PooledConnection;
import net.ttddyy.dsproxy.support.ProxyDataSourceBuilder;
import org.springframework.jdbc.datasource.LazyConnectionDataSourceProxy;

/** What stands between a program and its driver. */
enum Route {
    DRIVER_MANAGER(""),
    DRIVERS_DATA_SOURCE(""),
    /** The handles that a driver makes for application servers' pools. */
    DRIVERS_POOLED_CONNECTION(""),
    /** MariaDB's or H2's. */
    DRIVERS_POOL(""),
    HIKARI("HikariCP"),
    HIKARI_OVER_DRIVERS_DATA_SOURCE("HikariCP"),
    HIKARI_OVER_WRAPPER("HikariCP byte-buddy"),
    TOMCAT("tomcat-jdbc"),
    TOMCAT_OVER_DRIVERS_DATA_SOURCE("tomcat-jdbc"),
    DBCP2("commons-dbcp2"),
    C3P0("c3p0 slf4j-api"),
    AGROAL("agroal-pool"),
    DRUID("druid slf4j-api"),
    P6SPY("p6spy"),
    DATASOURCE_PROXY("datasource-proxy"),
    WRAPPER("byte-buddy"),
    HAND_WRITTEN_POOL("byte-buddy"),
    /** Of reflective proxies, whose {@code unwrap} throws. */
    OPAQUE_POOL(""),
    /** A hand-written wrapper, p6spy, Spring's lazy proxy and HikariCP. */
    ALL_LAYERS("HikariCP spring-jdbc p6spy byte-buddy");

    /** The system property that names the class of the driver's own {@code DataSource}. */
    static final String DRIVERS_SOURCE = "drivers.source";

    private final String libraries;

    Route(String libraries) {
        this.libraries = libraries;
    }

    String[] libraries() {
        return libraries.isEmpty() ? new String[0] : libraries.split(" ");
    }

    /** A pool's {@code getConnection} is called on its own class, where the return type may be a narrower one. */
    Source open(String url, Limits limits) throws Exception {
        Source direct = () -> DriverManager.getConnection(url);
        return switch (this) {
            case DRIVER_MANAGER -> direct;
            case DRIVERS_DATA_SOURCE -> driversSource(url)::getConnection;
            case DRIVERS_POOLED_CONNECTION -> handles(url);
            case DRIVERS_POOL -> url.startsWith("jdbc:h2:") ? Pools.h2(url, limits) : Pools.mariadb(url, limits);
            case HIKARI -> Pools.hikari(url, null, limits)::getConnection;
            case HIKARI_OVER_DRIVERS_DATA_SOURCE -> Pools.hikari(null, driversSource(url), limits)::getConnection;
            case HIKARI_OVER_WRAPPER -> Pools.hikari(null, HandWritten.wrap(direct), limits)::getConnection;
            case TOMCAT -> Pools.tomcat(url, null, limits);
            case TOMCAT_OVER_DRIVERS_DATA_SOURCE -> Pools.tomcat(url, driversSource(url), limits);
            case DBCP2 -> Pools.dbcp2(url, limits);
            case C3P0 -> Pools.c3p0(url, limits);
            case AGROAL -> Pools.agroal(url, limits);
            case DRUID -> Pools.druid(url, limits);
            case P6SPY -> p6spy(driversSource(url))::getConnection;
            case DATASOURCE_PROXY ->
                ProxyDataSourceBuilder.create(driversSource(url)).countQuery().build()::getConnection;
            case WRAPPER -> HandWritten.wrap(direct)::getConnection;
            case HAND_WRITTEN_POOL -> new SimplePool(direct, limits, HandWritten::lend)::getConnection;
            case OPAQUE_POOL -> new SimplePool(direct, limits, SimplePool::lendOpaquely)::getConnection;
            case ALL_LAYERS -> {
                DataSource lazy = new LazyConnectionDataSourceProxy(Pools.hikari(url, null, limits));
                yield HandWritten.wrap(p6spy(lazy)::getConnection)::getConnection;
            }
        };
    }

    /** The one-row query that this pool runs once as it starts, or null. Like a validation query, it counts. */
    String startUpQuery(String url) {
        if (this == DRUID && url.startsWith("jdbc:postgresql:")) {
            return "select 'x'";
        }
        return this == DRIVERS_POOL && url.startsWith("jdbc:mariadb:") ? "select @@wait_timeout" : null;
    }

    /** Sets the address of one of the driver's own sources. */
    static Object configured(String className, String url) throws ReflectiveOperationException {
        Object source = Class.forName(className).getConstructor().newInstance();
        if (url.startsWith("jdbc:derby:")) {
            set(source, "setDatabaseName", url.replaceAll("jdbc:derby:|;.*", ""));
            set(source, "setCreateDatabase", "create");
        } else {
            set(source, url.startsWith("jdbc:h2:") ? "setURL" : "setUrl", url);
        }
        if (url.startsWith("jdbc:hsqldb:")) {
            set(source, "setUser", "SA");
            set(source, "setPassword", "");
        }
        return source;
    }

    private static DataSource driversSource(String url) throws ReflectiveOperationException {
        return (DataSource) configured(System.getProperty(DRIVERS_SOURCE), url);
    }

    private static Source handles(String url) throws ReflectiveOperationException, SQLException {
        String className = System.getProperty(DRIVERS_SOURCE)
                .replace("PGSimple", "PGConnectionPool")
                .replaceFirst("(Mysql|Embedded)DataSource", "$1ConnectionPoolDataSource")
                .replace("SQLiteDataSource", "javax.SQLiteConnectionPoolDataSource")
                .replace("JDBCDataSource", "pool.JDBCPooledDataSource");
        PooledConnection physical = ((ConnectionPoolDataSource) configured(className, url)).getPooledConnection();
        return physical::getConnection;
    }

    private static DataSource p6spy(DataSource inner) {
        return new P6DataSource(inner);
    }

    private static void set(Object bean, String setter, String value) throws ReflectiveOperationException {
        Method method = bean.getClass().getMethod(setter, String.class);
        method.invoke(bean, value);
    }
}
