package io.jdbcstat.record.probe.state;

import io.jdbcstat.event.Pool;
import io.jdbcstat.stack.Wrappers;
import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** One {@code DataSource}, held weakly. Only those that lend connections, rather than open them, become a pool. */
public final class DataSourceState extends WeakReference<Object> {
    private static final String TOMCAT_POOL = "org.apache.tomcat.jdbc.";

    public final boolean knownPool;
    public final boolean calledPool;

    /** Its connections are reflective proxies, whose {@code close} no advice sees, but it reports their return. */
    public final boolean reportsReturns;

    /** Inside a JTA transaction it lends the connection that the transaction already has. */
    public final boolean shares;

    /** Its connections have been seen to be no proxies, and to be neither shared nor routed. */
    public boolean plain;

    final String vendor;

    public final AtomicReference<@Nullable Pool> pool = new AtomicReference<>();

    /** When what was open was last noted down for a timeout; 0 if never. */
    public final AtomicLong lastTimeout = new AtomicLong();

    public DataSourceState(Object dataSource) {
        super(dataSource);
        String className = dataSource.getClass().getName();
        knownPool = Wrappers.isPool(className);
        calledPool = className.contains("Pool");
        reportsReturns = className.startsWith(TOMCAT_POOL);
        shares = className.startsWith("io.agroal.") || (knownPool && className.endsWith("ManagedDataSource"));
        vendor = vendorOf(className);
    }

    /** The first two parts of a class's package. */
    public static String vendorOf(String className) {
        int second = className.indexOf('.', className.indexOf('.') + 1);
        return second < 0 ? className : className.substring(0, second + 1);
    }
}
