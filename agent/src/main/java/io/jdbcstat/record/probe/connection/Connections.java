package io.jdbcstat.record.probe.connection;

import io.jdbcstat.event.Database;
import io.jdbcstat.hook.ConnectionFields;
import io.jdbcstat.record.probe.state.Borrow;
import io.jdbcstat.record.probe.state.ConnectionState;
import io.jdbcstat.record.probe.state.ConnectionTable;
import io.jdbcstat.record.probe.state.Frame;
import io.jdbcstat.record.probe.state.StandIns;
import io.jdbcstat.record.probe.state.ThreadState;
import io.jdbcstat.record.probe.state.ThreadTable;
import io.jdbcstat.url.JdbcUrl;
import java.lang.reflect.Field;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Gives each physical connection its {@link ConnectionState}, and learns where it leads without sending any SQL. */
@SuppressWarnings("ReferenceEquality")
public record Connections(ConnectionTable table, ThreadTable threads, ConnectionClasses classes, StandIns standIns) {
    private static final int MAX_WRAPPER_LAYERS = 12;
    private static final int MAX_LAYERS_ABOVE_ROUTER = 6;

    /** {@link ConnectionState#IGNORED} for a wrapper, and for a connection that its driver is still opening. */
    public ConnectionState stateOf(Object connection, ConnectionFields fields) {
        return fields.jdbcstat$state() instanceof ConnectionState known ? known : meet(connection, fields);
    }

    private ConnectionState meet(Object connection, ConnectionFields fields) {
        ThreadState thread = threads.current();
        ConnectionClasses.Traits traits = classes.get(connection.getClass());
        Frame around = thread.frame.open ? thread.frame.innermost() : null;
        Borrow borrow = thread.borrow;
        if ((around != null && around.role == Frame.CONNECT) || (borrow != null && borrow.isOpening(connection))) {
            return ConnectionState.IGNORED;
        }
        ConnectionState state = traits.wrapper ? ConnectionState.IGNORED : newState(traits);
        if (traits.embedded && around != null && around.runsApplicationCode()) {
            // The connection that an engine hands to a function is the caller's in all but name.
            state.leadTo(around.connection.database());
            state.listed = true;
        }
        fields.jdbcstat$state(state);
        return state;
    }

    /** A driver's own pool lends the very object on which the last borrower called {@code close}. */
    ConnectionState stateToLend(Object connection) {
        ConnectionFields fields = fieldsOf(connection, true);
        if (fields == null) {
            return ConnectionState.IGNORED;
        }
        ConnectionState last = stateOf(connection, fields);
        if (!last.closed) {
            return last;
        }
        ConnectionState state = newState(classes.get(connection.getClass()));
        if (last.isDatabaseKnown()) {
            state.leadTo(last.database());
        }
        state.connectSeen = last.connectSeen;
        state.manualCommit = last.manualCommit;
        state.schemaIsDatabase = last.schemaIsDatabase;
        state.preparesOnServer = last.preparesOnServer;
        fields.jdbcstat$state(state);
        return state;
    }

    public void connected(Frame frame, @Nullable String url, @Nullable Properties info, Object connection) {
        if (frame.outer != null && frame.outer.role == Frame.CONNECT) {
            frame.outer.delegated = true;
        }
        if (frame.thread.borrow != null) {
            frame.thread.borrow.noteOpened();
        }
        ConnectionFields fields = fieldsOf(connection, true);
        if (fields == null
                || (url != null && url.startsWith("jdbc:default:"))
                || (fields.jdbcstat$state() instanceof ConnectionState known && known.connectSeen)) {
            return;
        }
        ConnectionClasses.Traits traits = classes.get(connection.getClass());
        if (traits.wrapper || (frame.delegated && !traits.embedded)) {
            fields.jdbcstat$state(ConnectionState.IGNORED);
            return;
        }
        JdbcUrl parsed = JdbcUrl.parse(url, info);
        ConnectionState state = newState(traits);
        state.leadTo(new Database(parsed.label(), parsed.user(), parsed.dialect()));
        state.connectSeen = true;
        CurrentDatabase.readSettings(state, connection, url, info);
        CurrentDatabase.readService(state, connection, url);
        if (mentionsAutoCommit(url, info)) {
            readAutoCommit(connection, state);
        }
        state.usedBy(frame.thread);
        fields.jdbcstat$state(state);
        table.list(connection, state);
    }

    /** A connection has made a statement, inside the frame of a call that did not delegate. */
    public void introduce(Object connection, ConnectionState state) {
        if (!state.isDatabaseKnown()) {
            discover(connection, state);
        }
        table.list(connection, state);
    }

    /** Asks a connection that we did not see being opened, once. */
    private static void discover(Object connection, ConnectionState state) {
        state.leadTo(Database.UNKNOWN);
        readAutoCommit(connection, state);
        try {
            DatabaseMetaData metadata = ((Connection) connection).getMetaData();
            String url = metadata == null ? null : metadata.getURL();
            JdbcUrl parsed = JdbcUrl.parse(url);
            state.leadTo(new Database(parsed.label(), null, parsed.dialect()));
            CurrentDatabase.readSettings(state, connection, url, null);
            CurrentDatabase.readHost(state, connection, url);
            CurrentDatabase.readService(state, connection, url);
        } catch (SQLException | RuntimeException | AbstractMethodError refused) {
            // The driver's choice, not a fault of ours: its rows are labelled "unknown".
        }
    }

    private static boolean mentionsAutoCommit(@Nullable String url, @Nullable Properties info) {
        String settings = url + (info == null ? "" : info.stringPropertyNames().toString());
        return settings.toLowerCase(Locale.ROOT).replace("_", "").contains("autocommit");
    }

    /**
     * For a connection whose auto-commit may have been turned off out of our sight. Some drivers lock it to answer, so
     * it is asked once, by the thread that has just opened or used it.
     */
    static void readAutoCommit(Object connection, ConnectionState state) {
        if (state.autoCommitKnown) {
            return;
        }
        state.autoCommitKnown = true;
        try {
            state.manualCommit |= connection instanceof Connection own && !own.getAutoCommit();
        } catch (SQLException | RuntimeException | AbstractMethodError refused) {
            // It stays on, as JDBC says of a new connection.
        }
    }

    /** Its whole class is one, so that an instance that is served from a statement cache is recognised too. */
    public void markWrapper(Object connection, ConnectionState state) {
        ConnectionFields fields = fieldsOf(connection, false);
        if (!state.isDatabaseKnown() && fields != null) {
            classes.get(connection.getClass()).wrapper = true;
            fields.jdbcstat$state(ConnectionState.IGNORED);
            state.closed = true;
        }
    }

    /** The driver's connection at the bottom of any wrappers, or null if the way there is closed. */
    @Nullable
    Object physical(@Nullable Object wrapper) {
        // Mostly one layer, straight over a driver's connection.
        if (wrapper instanceof ConnectionFields own
                && !(own instanceof Proxy)
                && own.jdbcstat$delegate() instanceof ConnectionFields inner
                && !(inner instanceof Proxy)
                && inner.jdbcstat$state() instanceof ConnectionState known
                && known.connectSeen) {
            return inner;
        }
        return physical(wrapper, MAX_WRAPPER_LAYERS);
    }

    private @Nullable Object physical(@Nullable Object layer, int layersLeft) {
        if (layer == null || layersLeft == 0) {
            return null;
        }
        if (layer instanceof Proxy) {
            return physical(Proxy.getInvocationHandler(layer), layersLeft - 1);
        }
        if (layer instanceof ConnectionFields own
                && own.jdbcstat$state() instanceof ConnectionState known
                && known.connectSeen) {
            return layer;
        }
        ConnectionClasses.Traits traits = classes.get(layer.getClass());
        boolean candidate = traits.connection && !traits.wrapper;
        ConnectionState state = candidate ? existingState(layer) : null;
        if (state != null && state.isDatabaseKnown()) {
            return layer;
        }
        for (Field field : traits.delegates(layer.getClass())) {
            Object inner = read(field, layer);
            Object found = inner == layer ? null : physical(inner, layersLeft - 1);
            if (found != null) {
                return found;
            }
        }
        return candidate && state != ConnectionState.IGNORED ? layer : null;
    }

    /** The outermost routing driver's object among these wrappers; null if there is none. */
    @Nullable
    Object router(Object wrapper) {
        return router(wrapper, MAX_LAYERS_ABOVE_ROUTER);
    }

    private @Nullable Object router(@Nullable Object layer, int layersLeft) {
        if (layer == null || layersLeft == 0) {
            return null;
        }
        if (layer instanceof Proxy) {
            return router(Proxy.getInvocationHandler(layer), layersLeft - 1);
        }
        ConnectionClasses.Traits traits = classes.get(layer.getClass());
        if (traits.router) {
            return layer;
        }
        ConnectionState state = existingState(layer);
        if (state == null || !state.isDatabaseKnown()) {
            for (Field field : traits.delegates(layer.getClass())) {
                Object found = router(read(field, layer), layersLeft - 1);
                if (found != null) {
                    return found;
                }
            }
        }
        return null;
    }

    /** The state of a physical connection, which from now on is listed. The thread must be inside a frame. */
    ConnectionState introduced(Object physical) {
        ConnectionFields fields = fieldsOf(physical, true);
        ConnectionState state = fields == null ? ConnectionState.IGNORED : stateOf(physical, fields);
        if (state != ConnectionState.IGNORED) {
            introduce(physical, state);
        }
        return state;
    }

    /** The same for the connection that one of a driver's other objects works on. */
    public ConnectionState introducedBehind(Object driverObject) {
        Object physical = physical(driverObject);
        return physical == null ? ConnectionState.IGNORED : introduced(physical);
    }

    private static @Nullable Object read(Field accessible, Object owner) {
        try {
            return accessible.get(owner);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    @Nullable
    ConnectionState existingState(Object connection) {
        ConnectionFields fields = fieldsOf(connection, false);
        return fields != null && fields.jdbcstat$state() instanceof ConnectionState state ? state : null;
    }

    private @Nullable ConnectionFields fieldsOf(Object connection, boolean create) {
        return connection instanceof ConnectionFields own && !(connection instanceof Proxy)
                ? own
                : standIns.of(connection, create);
    }

    private ConnectionState newState(ConnectionClasses.Traits traits) {
        return new ConnectionState(traits.embedded);
    }
}
