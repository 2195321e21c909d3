package io.jdbcstat.record.instrument;

import org.jspecify.annotations.Nullable;

/** Where a known pool takes a connection back. For most that is the {@code close} of the connection that it lent. */
final class PoolReturns {
    private PoolReturns() {}

    /** The method that does it in a class that is no connection; null if the class has none. */
    static @Nullable String methodOf(String className) {
        return switch (className) {
            // It lends reflective proxies, whose close no advice sees.
            case "org.apache.tomcat.jdbc.pool.ConnectionPool" -> "returnConnection";
            case "io.agroal.pool.ConnectionPool", "io.agroal.pool.Poolless" -> "returnConnectionHandler";
            // Its connections are generated subclasses of these.
            case "oracle.ucp.jdbc.proxy.other.ConnectionProxy",
                    "oracle.ucp.jdbc.proxy.oracle.ConnectionProxy",
                    "oracle.ucp.jdbc.proxy.oracle.ConnectionProxyBase" -> "close";
            default -> null;
        };
    }

    /** False where a connection that is closed inside a JTA transaction stays out until that ends. */
    static boolean returnsAtClose(String connectionClass) {
        return !connectionClass.startsWith("io.agroal.") && !connectionClass.endsWith(".managed.ManagedConnection");
    }
}
