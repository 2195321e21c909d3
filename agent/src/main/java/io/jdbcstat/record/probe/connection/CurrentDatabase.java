package io.jdbcstat.record.probe.connection;

import io.jdbcstat.event.Database;
import io.jdbcstat.record.probe.state.ConnectionState;
import io.jdbcstat.sql.DatabaseSwitch;
import io.jdbcstat.sql.Dialect;
import io.jdbcstat.url.JdbcUrl;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.Locale;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Follows a connection from one database to another, from what the application asked for and the server accepted. */
public final class CurrentDatabase {
    private CurrentDatabase() {}

    /** Notes the settings of MySQL's and MariaDB's drivers that bear on a change of database. */
    static void readSettings(
            ConnectionState state, Object connection, @Nullable String url, @Nullable Properties info) {
        if (url != null && state.database().dialect.isMysql()) {
            state.schemaIsDatabase =
                    isSet("databaseTerm", "schema", url, info) || isSet("useCatalogTerm", "schema", url, info);
            state.connectorJ = connection.getClass().getName().startsWith("com.mysql.");
            state.preparesOnServer = isSet("useServerPrepStmts", "true", url, info);
        }
    }

    private static boolean isSet(String name, String value, String url, @Nullable Properties info) {
        return url.toLowerCase(Locale.ROOT).contains(name.toLowerCase(Locale.ROOT) + "=" + value)
                || (info != null && value.equalsIgnoreCase(info.getProperty(name)));
    }

    /** Each connection behind Connector/J's routers reports the URL of them all, but knows its own host and user. */
    static void readHost(ConnectionState state, Object connection, @Nullable String url) {
        if (url == null
                || !ConnectionClasses.MYSQL_CONNECTIONS.contains(
                        connection.getClass().getName())) {
            return;
        }
        Database all = state.database();
        // Under replication the driver makes up a URL that names neither host nor database.
        boolean routed = url.contains(",") || url.contains("**internally_generated**");
        String host = routed ? read(connection, "getHostPortPair") : null;
        JdbcUrl own = JdbcUrl.parse(host == null ? url : "jdbc:mysql://" + host + "/");
        state.leadTo(new Database(own.label(), read(connection, "getUser"), all.dialect));
        String name = host == null ? null : read(connection, state.schemaIsDatabase ? "getSchema" : "getCatalog");
        if (name != null) {
            change(state, name, false);
        }
    }

    /** With {@code ?service=}, pgjdbc takes the server, the database and the user from a file. It remembers all three. */
    static void readService(ConnectionState state, Object connection, @Nullable String url) {
        if (url == null || !url.contains("service=") || state.database().dialect != Dialect.POSTGRESQL) {
            return;
        }
        try {
            Method getter = connection.getClass().getMethod("getQueryExecutor");
            Object executor = getter.invoke(connection);
            Class<?> type = getter.getReturnType();
            Properties found = new Properties();
            found.put("PGDBNAME", type.getMethod("getDatabase").invoke(executor));
            found.put("user", type.getMethod("getUser").invoke(executor));
            JdbcUrl own = JdbcUrl.parse(
                    "jdbc:postgresql://" + type.getMethod("getHostSpec").invoke(executor) + "/", found);
            state.leadTo(new Database(own.label(), own.user(), own.dialect()));
        } catch (ReflectiveOperationException | RuntimeException | LinkageError anotherDriver) {
            // The label stays that of the URL.
        }
    }

    /** Calls a getter that only reads fields. */
    private static @Nullable String read(Object connection, String getter) {
        try {
            return (String) MethodHandles.publicLookup()
                    .findVirtual(connection.getClass(), getter, MethodType.methodType(String.class))
                    .invoke(connection);
        } catch (Throwable missingInThisRelease) {
            return null;
        }
    }

    /** {@code setCatalog} or {@code setSchema} has returned. */
    static void set(ConnectionState state, String name, boolean asSchema) {
        if (asSchema == state.schemaIsDatabase) {
            // Connector/J goes back to a statement's own database for each execution.
            change(state, name, state.connectorJ);
        }
    }

    /** A {@code USE} is about to run. Its normalised text will not do: that may have lost case and digits. */
    public static void beforeUse(ConnectionState state, @Nullable String sql) {
        state.nextDatabase = sql == null ? null : DatabaseSwitch.afterUse(sql, state.database().dialect);
    }

    static void afterUse(ConnectionState state, boolean failed) {
        String name = state.nextDatabase;
        state.nextDatabase = null;
        if (name != null && !failed) {
            change(state, name, false);
        }
    }

    private static void change(ConnectionState state, String name, boolean statementsStay) {
        Database last = state.database();
        String label = JdbcUrl.labelAfterSwitch(last.label, name);
        if (!label.equals(last.label)) {
            state.statementsStay = statementsStay || state.preparesOnServer;
            state.plainStatementsStay = statementsStay;
            state.leadTo(new Database(label, last.user, last.dialect));
        }
    }
}
