package io.jdbcstat.record.probe.state;

import io.jdbcstat.event.StatementHandle;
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

    public boolean timed;
    public long startNanos;

    // The rest is of an execution.
    public @Nullable StatementHandle handle;
    public boolean auto;
    public boolean drawn;

    /** It sends an event even if it is not drawn. */
    public boolean traced;

    /** It would have read the real clock even if it had not been drawn. */
    public boolean timedEvenIfSkipped;

    /** Of the draw. */
    public long threshold;

    /** The bits of the random number that the draw did not use. */
    public int random;

    public int startTick;
    public int fetchSize;
    public long literals;

    /** Read only when the execution is drawn for a stack. */
    public long startCpuNanos;

    /** One over the chance of that; 0 if it was not drawn. */
    public int stackWeight;

    /** Keeps the JIT from dropping reads that only fill the cache. */
    public int prefetched;

    public long batchEntries;
    public @Nullable PlainBatch batch;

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
