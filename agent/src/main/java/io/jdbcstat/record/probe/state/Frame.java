package io.jdbcstat.record.probe.state;

import io.jdbcstat.hook.Call;
import org.jspecify.annotations.Nullable;

/**
 * A call into a driver that is in progress. Each thread reuses its frames, so entering allocates nothing.
 *
 * <p>References here and in {@link ConnectionState} are stored only when they change: storing one into an old object
 * costs a memory fence under G1.
 */
public final class Frame extends Call {
    public static final byte EXECUTE = 0;
    public static final byte CONNECT = 1;

    /** Any other call. SQL that runs inside it is the driver's own. */
    public static final byte HOUSEKEEPING = 2;

    public final ThreadState thread;
    public ConnectionState connection = ConnectionState.IGNORED;
    public byte role;

    /** The call went on to another connection, so it was a wrapper's and does not count. */
    public boolean delegated;

    public boolean toplevel;

    /** It shows as the connection's activity. */
    public boolean ownsConnection;

    // Of a call that is no execution.
    public boolean timed;
    public long startNanos;

    /** Tells an overload on the same statement from SQL that an embedded engine runs inside it, under track=all. */
    int statementHash;

    public final @Nullable Frame outer;
    private @Nullable Frame inner;

    Frame(ThreadState thread, @Nullable Frame outer) {
        this.thread = thread;
        this.outer = outer;
    }

    Frame inner() {
        Frame known = inner;
        if (known == null) {
            known = new Frame(thread, this);
            inner = known;
        }
        return known;
    }

    /** The last open frame from this one, which is open, inwards. */
    public Frame innermost() {
        Frame frame = this;
        for (Frame next = inner; next != null && next.open; next = next.inner) {
            frame = next;
        }
        return frame;
    }

    @SuppressWarnings("ReferenceEquality")
    Frame assign(byte newRole, ConnectionState newConnection) {
        role = newRole;
        delegated = false;
        if (connection != newConnection) {
            connection = newConnection;
        }
        return this;
    }

    /** Whether this is an embedded engine's execution, inside which the application's code can run. */
    public boolean runsApplicationCode() {
        return role == EXECUTE && connection.embedded;
    }
}
