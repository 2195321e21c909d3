package io.jdbcstat.probe;

import io.jdbcstat.handoff.Policy;
import io.jdbcstat.handoff.Series;
import io.jdbcstat.handoff.Session;
import io.jdbcstat.handoff.Tally;
import io.jdbcstat.hook.Call;
import org.jspecify.annotations.Nullable;

/**
 * A call into a driver that is in progress. Each thread reuses its frames, so entering allocates nothing.
 *
 * <p>References here and in {@link Session} are stored only when they change: storing one into an old object costs a
 * memory fence under G1.
 */
final class Frame extends Call {
    static final byte EXECUTE = 0;
    static final byte CONNECT = 1;

    /** Any other call. SQL that runs inside it is the driver's own. */
    static final byte HOUSEKEEPING = 2;

    /** An execution on the {@link Shortcut}. The other fields are those of an earlier execution of its series. */
    static final byte SHORTCUT = 3;

    final Caller caller;
    final @Nullable Frame outer;

    @Nullable
    Frame inner;

    byte role;
    Session session = Session.IGNORED;

    /** The call went on to another connection, so it was a wrapper's and does not count. */
    boolean delegated;

    /** Kept only while an embedded engine executes it. */
    @Nullable
    Object statement;

    Policy policy;
    Series series;
    boolean toplevel;
    boolean ownsSession;
    boolean muted;

    long threshold;
    boolean drawn;
    boolean timed;
    boolean timedEvenIfSkipped;
    long startNanos;
    long startCoarseNanos;
    int startTick;

    /** 0 unless this execution is probed. */
    int probeWeight;

    long startCpuNanos;

    /** The draw's low bits, which seed the choice of the rows to time. */
    int random;

    /** Lets the last execution be repeated on the shortcut: its policy's id if skipped, one more if recorded; else 0. */
    int permit;

    @Nullable
    Tally tally;

    long batchEntries;

    @Nullable
    PlainBatch batch;

    Frame(Caller caller, @Nullable Frame outer, Policy policy, Series placeholder) {
        this.caller = caller;
        this.outer = outer;
        this.policy = policy;
        this.series = placeholder;
    }

    Frame inner() {
        Frame known = inner;
        if (known == null) {
            known = new Frame(caller, this, policy, series);
            inner = known;
        }
        return known;
    }

    /** The last open frame from this one, which is open, inwards. */
    Frame innermost() {
        if (role == SHORTCUT) {
            expand();
        }
        Frame frame = this;
        for (Frame next = inner; next != null && next.open; next = next.inner) {
            frame = next;
        }
        return frame;
    }

    /** Turns an execution on the shortcut into an ordinary one that was not drawn. */
    void expand() {
        fillIn(false, policy.auto ? series.threshold : policy.threshold);
    }

    /** Sets what another call may have changed since the execution that this one repeats. */
    void fillIn(boolean recorded, long chance) {
        role = EXECUTE;
        delegated = false;
        toplevel = true;
        ownsSession = true;
        muted = false;
        drawn = recorded;
        timed = recorded;
        timedEvenIfSkipped = recorded;
        probeWeight = 0;
        batchEntries = 0;
        threshold = chance;
    }

    @SuppressWarnings("ReferenceEquality")
    void assign(byte newRole, Session newSession, Policy newPolicy) {
        role = newRole;
        delegated = false;
        if (session != newSession) {
            session = newSession;
        }
        if (policy != newPolicy) {
            policy = newPolicy;
        }
    }

    /** Whether this is an embedded engine's execution, inside which the application's code can run. */
    boolean runsApplicationCode() {
        return role == EXECUTE && session.embedded;
    }
}
