package io.jdbcstat.record.probe.connection;

import io.jdbcstat.record.probe.state.WeakIdentityMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Names a pool as its own logs do, or else after its class. Pools of one name share their figures. */
final class PoolNames {
    private static final int MAX_CHARS = 128;

    private final WeakIdentityMap<AtomicInteger> unnamedByClass = new WeakIdentityMap<>(16);

    String of(Object dataSource, boolean knownPool) {
        String own = knownPool ? ownName(dataSource) : null;
        if (own != null) {
            return own.length() <= MAX_CHARS ? own : own.substring(0, MAX_CHARS);
        }
        Class<?> type = dataSource.getClass();
        int number = unnamedByClass.putIfAbsent(type, new AtomicInteger()).incrementAndGet();
        String shortName = type.getName().substring(type.getName().lastIndexOf('.') + 1);
        // Tomcat's and Agroal's are both called just that.
        return (shortName.equals("DataSource") ? type.getName() : shortName) + "-" + number;
    }

    /** HikariCP, when made without a configuration, names itself inside its first {@code getConnection}. */
    static boolean isAboutToNameItself(Object dataSource) {
        return isHikari(dataSource) && ownName(dataSource) == null;
    }

    private static boolean isHikari(Object dataSource) {
        return dataSource.getClass().getName().startsWith("com.zaxxer.hikari.");
    }

    /** HikariCP's is a plain getter. Tomcat's is left alone: it starts the pool. */
    private static @Nullable String ownName(Object dataSource) {
        if (!isHikari(dataSource)) {
            return null;
        }
        try {
            return (String) dataSource.getClass().getMethod("getPoolName").invoke(dataSource);
        } catch (ReflectiveOperationException | LinkageError unavailable) {
            return null;
        }
    }
}
