package io.jdbcstat.record.probe.connection;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/**
 * The id that the server gave a connection when it opened. Called on a reader's thread while the connection may be
 * busy, so each getter listed here only reads fields: it sends nothing and takes no lock.
 */
public final class ServerIds {
    private ServerIds() {}

    /** Null if this is not the physical connection of a known driver, or if the driver has no id. Never throws. */
    public static @Nullable Long of(Object connection) {
        for (Class<?> type = connection.getClass(); type != null; type = type.getSuperclass()) {
            switch (type.getName()) {
                case "org.postgresql.jdbc.PgConnection" -> {
                    return read(connection, type, "getBackendPID", int.class);
                }
                case "com.mysql.cj.jdbc.ConnectionImpl", "com.mysql.jdbc.ConnectionImpl" -> {
                    return read(connection, type, "getId", long.class);
                }
                case "org.mariadb.jdbc.Connection" -> {
                    return read(connection, type, "getThreadId", long.class);
                }
                default -> {}
            }
        }
        return null;
    }

    private static @Nullable Long read(Object connection, Class<?> type, String getter, Class<?> result) {
        try {
            // Reflection would load every class that any of the driver's methods names.
            long id = (long) MethodHandles.publicLookup()
                    .findVirtual(type, getter, MethodType.methodType(result))
                    .invoke(connection);
            // PgBouncer makes up 32 random bits, which pgjdbc keeps in an int.
            long unsigned = result == int.class ? Integer.toUnsignedLong((int) id) : id;
            return unsigned > 0 ? unsigned : null;
        } catch (Throwable closedOrChanged) {
            // Connector/J drops its state at close, and another release may lack the getter.
            return null;
        }
    }
}
