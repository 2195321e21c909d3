package io.jdbcstat.event;

/** A statement or a pool: a subject whose callers are found by taking a stack now and then. */
public abstract sealed class CalledSubject extends Subject permits StatementHandle, Pool {
    // Application threads count these without a lock, since a lost count costs only a stack.
    public int stacksTaken;
    public int contextsMade;

    CalledSubject(long key) {
        super(key);
    }
}
