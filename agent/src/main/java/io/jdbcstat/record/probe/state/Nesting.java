package io.jdbcstat.record.probe.state;

import org.jspecify.annotations.Nullable;

/**
 * Decides which of the JDBC calls on one thread's stack counts.
 *
 * <p>Within one connection the outermost call counts: inner ones are overloads, or SQL of the driver's own. A call that
 * goes on to another connection was a wrapper's, so the inner one takes over, and no list of wrappers has to be
 * complete. The exceptions are an embedded engine, and a connection that came out of a driver: there an inner statement
 * is the application's, run inside another.
 */
@SuppressWarnings("ReferenceEquality")
public final class Nesting {
    private Nesting() {}

    /** The frame for an execution, with {@code toplevel} and {@code ownsConnection} set; null if it does not count. */
    public static @Nullable Frame forExecution(
            ThreadState thread, Object statement, ConnectionState connection, boolean tracksNested) {
        Frame frame = thread.frame;
        if (frame.open) {
            frame = forInnerExecution(frame.innermost(), statement, connection, tracksNested);
            if (frame == null) {
                return null;
            }
        } else {
            thread.beforeSql();
            frame.toplevel = true;
            frame.ownsConnection = true;
        }
        if (tracksNested) {
            frame.statementHash = System.identityHashCode(statement);
        }
        return frame.assign(Frame.EXECUTE, connection);
    }

    private static @Nullable Frame forInnerExecution(
            Frame outer, Object statement, ConnectionState connection, boolean tracksNested) {
        boolean otherConnection = connection != outer.connection && !outer.thread.isStray(connection);
        boolean nested = outer.runsApplicationCode()
                ? !tracksNested || System.identityHashCode(statement) != outer.statementHash
                : outer.role == Frame.EXECUTE && otherConnection && outer.connection.connectSeen;
        if (nested ? !tracksNested : !(otherConnection && mayBeWrapper(outer))) {
            return null;
        }
        if (!nested) {
            outer.delegated = true;
        }
        Frame frame = outer.inner();
        frame.toplevel = !nested && (outer.role != Frame.EXECUTE || outer.toplevel);
        frame.ownsConnection = connection != outer.connection;
        return frame;
    }

    /**
     * The frame for any other call, or null if it is a part of the one around it.
     *
     * @param connection {@link ConnectionState#IGNORED} for a call that is not tied to one
     */
    public static @Nullable Frame forHousekeeping(
            ThreadState thread, ConnectionState connection, boolean makesStatement) {
        Frame frame = thread.frame;
        if (frame.open) {
            Frame outer = frame.innermost();
            boolean otherConnection = connection != outer.connection
                    && connection != ConnectionState.IGNORED
                    && outer.connection != ConnectionState.IGNORED;
            if (!otherConnection
                    && !(outer.runsApplicationCode() && (makesStatement || connection != outer.connection))) {
                return null;
            }
            if (outer.role == Frame.HOUSEKEEPING && mayBeWrapper(outer)) {
                outer.delegated = true;
            }
            frame = outer.inner();
        }
        return frame.assign(Frame.HOUSEKEEPING, connection);
    }

    public static Frame forConnect(ThreadState thread) {
        Frame frame = thread.frame.open ? thread.frame.innermost().inner() : thread.frame;
        return frame.assign(Frame.CONNECT, ConnectionState.IGNORED);
    }

    private static boolean mayBeWrapper(Frame frame) {
        ConnectionState connection = frame.connection;
        return connection != ConnectionState.IGNORED && !connection.connectSeen && !connection.embedded;
    }
}
