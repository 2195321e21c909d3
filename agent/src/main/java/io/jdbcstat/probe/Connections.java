package io.jdbcstat.probe;

import io.jdbcstat.handoff.Database;
import io.jdbcstat.handoff.Session;
import io.jdbcstat.handoff.Sessions;
import io.jdbcstat.handoff.Ticker;
import io.jdbcstat.hook.ConnectionFields;
import io.jdbcstat.sql.Dialect;
import io.jdbcstat.sql.JdbcUrl;
import java.lang.reflect.Field;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Gives each physical connection its {@link Session}, and learns where it leads without sending any SQL. */
@SuppressWarnings("ReferenceEquality")
record Connections(Ticker ticker, Sessions sessions, Callers callers, ConnectionClasses classes, StandIns standIns) {
    private static final int MAX_WRAPPER_LAYERS = 12;

    /** {@link Session#IGNORED} for a wrapper, and for a connection that its driver is still opening. */
    Session sessionOf(Object connection, ConnectionFields fields) {
        return fields.jdbcstat$session() instanceof Session known ? known : meet(callers.get(), connection, fields);
    }

    private Session meet(Caller caller, Object connection, ConnectionFields fields) {
        ConnectionClasses.Traits traits = classes.get(connection.getClass());
        Frame around = caller.frame.open ? caller.frame.innermost() : null;
        Borrow borrow = caller.borrow;
        if ((around != null && around.role == Frame.CONNECT) || (borrow != null && borrow.isOpening(connection))) {
            return Session.IGNORED;
        }
        Session session = traits.wrapper ? Session.IGNORED : newSession(caller, traits);
        if (traits.embedded && around != null && around.runsApplicationCode()) {
            // The connection that an engine hands to a function is the caller's in all but name.
            session.database = around.session.database;
            session.listed = true;
        }
        fields.jdbcstat$session(session);
        return session;
    }

    /** A driver's own pool lends the very object on which the last borrower called {@code close}. */
    Session sessionToLend(Caller caller, Object connection) {
        ConnectionFields fields = fieldsOf(connection, true);
        if (fields == null) {
            return Session.IGNORED;
        }
        Session last = sessionOf(connection, fields);
        if (!last.closed) {
            return last;
        }
        Session session = newSession(caller, classes.get(connection.getClass()));
        session.database = last.database;
        session.connectSeen = last.connectSeen;
        fields.jdbcstat$session(session);
        return session;
    }

    void connected(Frame frame, @Nullable String url, @Nullable Properties info, Object connection) {
        if (frame.outer != null && frame.outer.role == Frame.CONNECT) {
            frame.outer.delegated = true;
        }
        if (frame.caller.borrow != null) {
            frame.caller.borrow.noteOpened();
        }
        ConnectionFields fields = fieldsOf(connection, true);
        if (fields == null
                || (url != null && url.startsWith("jdbc:default:"))
                || (fields.jdbcstat$session() instanceof Session known && known.connectSeen)) {
            return;
        }
        ConnectionClasses.Traits traits = classes.get(connection.getClass());
        if (traits.wrapper || (frame.delegated && !traits.embedded)) {
            fields.jdbcstat$session(Session.IGNORED);
            return;
        }
        JdbcUrl parsed = JdbcUrl.parse(url);
        String user = info == null ? null : info.getProperty("user");
        // pgjdbc lets the URL override the properties; the others do the reverse.
        if (user == null || (parsed.user() != null && parsed.dialect() == Dialect.POSTGRESQL)) {
            user = parsed.user();
        }
        Session session = newSession(frame.caller, traits);
        session.database = new Database(parsed.label(), user, parsed.dialect());
        session.connectSeen = true;
        session.worker = frame.caller;
        fields.jdbcstat$session(session);
        sessions.list(connection, session);
    }

    /** Asks a connection that we did not see being opened, once, inside the frame of a call that did not delegate. */
    Database discover(Object connection, Session session) {
        session.database = Database.UNKNOWN;
        try {
            DatabaseMetaData metadata = ((Connection) connection).getMetaData();
            JdbcUrl parsed = JdbcUrl.parse(metadata == null ? null : metadata.getURL());
            session.database = new Database(parsed.label(), null, parsed.dialect());
        } catch (SQLException | RuntimeException | AbstractMethodError refused) {
            // The driver's choice, not a fault of ours: its rows are labelled "unknown".
        }
        return session.database;
    }

    /** Its whole class is one, so that an instance that is served from a statement cache is recognised too. */
    void markWrapper(Object connection, Session session) {
        ConnectionFields fields = fieldsOf(connection, false);
        if (session.database == null && fields != null) {
            classes.get(connection.getClass()).wrapper = true;
            fields.jdbcstat$session(Session.IGNORED);
            session.closed = true;
        }
    }

    /** The driver's connection at the bottom of any wrappers, or null if the way there is closed. */
    @Nullable
    Object physical(@Nullable Object wrapper) {
        return physical(wrapper, MAX_WRAPPER_LAYERS);
    }

    private @Nullable Object physical(@Nullable Object layer, int layersLeft) {
        if (layer == null || layersLeft == 0) {
            return null;
        }
        if (layer instanceof Proxy) {
            return physical(Proxy.getInvocationHandler(layer), layersLeft - 1);
        }
        ConnectionClasses.Traits traits = classes.get(layer.getClass());
        boolean candidate = traits.connection && !traits.wrapper;
        Session session = candidate ? existingSession(layer) : null;
        if (session != null && session.database != null) {
            return layer;
        }
        for (Field field : traits.delegates(layer.getClass())) {
            Object inner = read(field, layer);
            Object found = inner == layer ? null : physical(inner, layersLeft - 1);
            if (found != null) {
                return found;
            }
        }
        return candidate && session != Session.IGNORED ? layer : null;
    }

    private static @Nullable Object read(Field accessible, Object owner) {
        try {
            return accessible.get(owner);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    @Nullable
    Session existingSession(Object connection) {
        ConnectionFields fields = fieldsOf(connection, false);
        return fields == null ? null : (Session) fields.jdbcstat$session();
    }

    @Nullable
    ConnectionFields fieldsOf(Object connection, boolean create) {
        return connection instanceof ConnectionFields own && !(connection instanceof Proxy)
                ? own
                : standIns.of(connection, create);
    }

    private Session newSession(Caller caller, ConnectionClasses.Traits traits) {
        return new Session(traits.embedded, caller.nextRandom(), ticker.coarseNanos);
    }
}
