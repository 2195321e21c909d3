package io.jdbcstat.event;

import io.jdbcstat.sql.StatementKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement or a pool in one place: after that statement, in that endpoint. The same code mostly runs in the same
 * context, so one stack gives a line to all its calls.
 *
 * <p>It is the only shared object that an ordinary execution reads, so it has a copy of all that one needs.
 */
public final class Context extends Topic {
    /** What the aggregator keeps for it, which the application's threads never look into. */
    public interface Link {}

    /** A chance is a part of this. */
    public static final int ALWAYS = 1 << 20;

    /** A hash of the database, the subject before, the endpoint and the part of a test. */
    public final int where;

    /** From the subject's key: what the next context comes after. */
    public final int subjectHash;

    public final CalledSubject subject;

    /** The statement begins or ends a transaction, or changes the database. */
    public final boolean atBoundary;

    /** The statement calls a routine. */
    public final boolean isCall;

    /** The statement may leave locks with its transaction. */
    public final boolean locks;

    // Written by the application's threads.

    /** The String object that the application prepares it from again and again, if it does. */
    public @Nullable String constant;

    public boolean hasStack;

    /** Its statement's {@link StatementHandle#missedWeight} is at least this. */
    public float missedWeight;

    // Written by the aggregator.

    /** Whoever holds it should look its text up again. */
    public boolean retired;

    /** The chance of a stack; {@link #ALWAYS} until the aggregator has set one. */
    public int stackChance = ALWAYS;

    /** An execution this long gets a stack. */
    public long stackNanos = Long.MAX_VALUE;

    /** The fetch of one execution in this many is timed; a power of two. */
    public byte fetchOneIn = 1;

    public @Nullable Link link;

    /** Of its last stack; empty if it has had none. */
    public volatile List<String> path = List.of();

    public Context(CalledSubject subject, int where) {
        this.subject = subject;
        this.where = where;
        this.subjectHash = (int) subject.key;
        this.atBoundary = subject instanceof StatementHandle handle && handle.boundary != null;
        this.isCall = subject instanceof StatementHandle handle && handle.kind == StatementKind.CALL;
        this.locks = subject instanceof StatementHandle handle && handle.locks;
    }

    public StatementHandle statement() {
        return (StatementHandle) subject;
    }

    public Pool pool() {
        return (Pool) subject;
    }

    /** Aggregator only. */
    public void retire() {
        retired = true;
    }

    /** An execution that would have stood for so many has left no trace. */
    public void noteMissed(float weight) {
        if (missedWeight < weight) {
            missedWeight = weight;
            statement().missedWeight = Math.max(weight, statement().missedWeight);
        }
    }
}
