package io.jdbcstat.probe;

import io.jdbcstat.handoff.Policy;
import io.jdbcstat.handoff.Session;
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
final class Nesting {
    private Nesting() {}

    /** The frame for an execution, with {@code toplevel} and {@code ownsSession} set; null if it does not count. */
    static @Nullable Frame forExecution(Caller caller, Object statement, Session session, Policy policy) {
        Frame frame = caller.frame;
        if (frame.open) {
            return forInnerExecution(frame.innermost(), statement, session, policy);
        }
        frame.toplevel = true;
        frame.ownsSession = true;
        return frame;
    }

    private static @Nullable Frame forInnerExecution(Frame outer, Object statement, Session session, Policy policy) {
        boolean otherConnection = session != outer.session && !outer.caller.isStray(session);
        boolean nested = outer.runsApplicationCode()
                ? statement != outer.statement
                : outer.role == Frame.EXECUTE && otherConnection && outer.session.connectSeen;
        if (nested ? !policy.tracksNested : !(otherConnection && mayBeWrapper(outer))) {
            return null;
        }
        if (!nested) {
            outer.delegated = true;
        }
        Frame frame = outer.inner();
        frame.toplevel = !nested && (outer.role != Frame.EXECUTE || outer.toplevel);
        frame.ownsSession = session != outer.session;
        return frame;
    }

    /**
     * The frame for any other call, or null if it is a part of the one around it.
     *
     * @param session {@link Session#IGNORED} for a call that is not tied to one
     */
    static @Nullable Frame forHousekeeping(Caller caller, Session session, boolean makesStatement, Policy policy) {
        Frame frame = caller.frame;
        if (frame.open) {
            Frame outer = frame.innermost();
            boolean otherConnection =
                    session != outer.session && session != Session.IGNORED && outer.session != Session.IGNORED;
            if (!otherConnection && !(outer.runsApplicationCode() && (makesStatement || session != outer.session))) {
                return null;
            }
            if (outer.role == Frame.HOUSEKEEPING && mayBeWrapper(outer)) {
                outer.delegated = true;
            }
            frame = outer.inner();
        }
        frame.assign(Frame.HOUSEKEEPING, session, policy);
        return frame;
    }

    static Frame forConnect(Caller caller, Policy policy) {
        Frame frame = caller.frame.open ? caller.frame.innermost().inner() : caller.frame;
        frame.assign(Frame.CONNECT, Session.IGNORED, policy);
        return frame;
    }

    private static boolean mayBeWrapper(Frame frame) {
        Session session = frame.session;
        return session != Session.IGNORED && !session.connectSeen && !session.embedded;
    }
}
