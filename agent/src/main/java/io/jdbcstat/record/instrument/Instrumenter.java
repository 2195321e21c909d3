package io.jdbcstat.record.instrument;

import io.jdbcstat.common.log.Log;
import io.jdbcstat.common.settings.Settings;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.Statement;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.sql.DataSource;
import javax.transaction.xa.XAResource;
import org.jspecify.annotations.Nullable;

/** Installs the transformers. */
public final class Instrumenter {
    private Instrumenter() {}

    /**
     * Changes JDBC classes from now on, and those that are loaded already.
     *
     * @param onDriver run on a class-loading thread whenever a JDBC class is about to be changed
     */
    public static void install(
            Instrumentation instrumentation,
            boolean attached,
            Settings settings,
            DriverReport report,
            Runnable onDriver,
            Log log) {
        Weaver weaver = new Weaver();
        JdbcTransformer onLoad = new JdbcTransformer(weaver, report, settings, onDriver, log, false);

        // The transformer needs this class even to pass over our own, so it cannot be the one to load it.
        Objects.requireNonNull(Loaders.class);

        // Not able to retransform, so the JVM keeps our fields when another agent retransforms the class.
        instrumentation.addTransformer(onLoad, false);

        // Even at start-up an earlier agent may have loaded a driver.
        Set<Class<?>> loaded = loadedJdbcClasses(instrumentation);
        if (attached || !loaded.isEmpty()) {
            instrumentation.addTransformer(new JdbcTransformer(weaver, report, settings, onDriver, log, true), true);
        }
        for (Map.Entry<Class<?>, Throwable> failure :
                retransformAll(instrumentation, loaded).entrySet()) {
            report.add(
                    failure.getKey().getName(),
                    false,
                    "failed: " + failure.getValue().getClass().getName());
            log.error("instrument", failure.getValue());
        }
    }

    /** Returns the classes that could not be changed, and why. */
    public static Map<Class<?>, Throwable> retransformAll(Instrumentation instrumentation, Set<Class<?>> types) {
        Map<Class<?>, Throwable> failures = new HashMap<>();
        // In one step the application pauses once, and never runs a statement with advice on a connection without.
        if (!types.isEmpty() && retransform(instrumentation, types.toArray(new Class<?>[0])) != null) {
            for (Class<?> type : types) {
                Throwable failure = retransform(instrumentation, type);
                if (failure != null) {
                    failures.put(type, failure);
                }
            }
        }
        return failures;
    }

    /** Changes all of the classes, or none and returns why. */
    private static @Nullable Throwable retransform(Instrumentation instrumentation, Class<?>... types) {
        try {
            instrumentation.retransformClasses(types);
            return null;
        } catch (UnmodifiableClassException | LinkageError | RuntimeException | InternalError failure) {
            return failure;
        }
    }

    private static Set<Class<?>> loadedJdbcClasses(Instrumentation instrumentation) {
        Set<Class<?>> found = new HashSet<>();
        for (Class<?> type : instrumentation.getAllLoadedClasses()) {
            if (Loaders.isApplicationLoader(type.getClassLoader()) && !type.isInterface() && isJdbc(type)) {
                for (Class<?> part = type; part != null; part = part.getSuperclass()) {
                    if (Loaders.isApplicationLoader(part.getClassLoader()) && instrumentation.isModifiableClass(part)) {
                        found.add(part);
                    }
                }
            }
        }
        return found;
    }

    private static boolean isJdbc(Class<?> type) {
        return Statement.class.isAssignableFrom(type)
                || ResultSet.class.isAssignableFrom(type)
                || Connection.class.isAssignableFrom(type)
                || Driver.class.isAssignableFrom(type)
                || DataSource.class.isAssignableFrom(type)
                || DatabaseMetaData.class.isAssignableFrom(type)
                || ResultSetMetaData.class.isAssignableFrom(type)
                || XAResource.class.isAssignableFrom(type)
                || type.getName().startsWith("org.postgresql.copy.")
                || type.getName().startsWith("org.postgresql.core.v3.Copy")
                || PoolReturns.methodOf(type.getName()) != null;
    }
}
