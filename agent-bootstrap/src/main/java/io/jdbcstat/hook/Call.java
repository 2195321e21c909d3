package io.jdbcstat.hook;

/** A JDBC call in progress on one thread. */
public class Call {
    /**
     * The probe leaves this set only if it returns the call. The advice itself clears it, with a plain store that
     * works even when the stack has no room left for a call, so a thread never stays marked as inside a driver.
     */
    public boolean open;

    /** What the advice closes: this call, or for an execution, its thread's frame. */
    public final Call frame;

    @SuppressWarnings("this-escape") // it only keeps itself
    protected Call() {
        this.frame = this;
    }

    protected Call(Call frame) {
        this.frame = frame;
    }
}
