package io.jdbcstat.event;

/** Tells the aggregator that something has happened since it last looked, and not how often. */
public final class Flag {
    private volatile boolean raised;

    /** It writes only the first time, so any number of threads may do this at every call. */
    public void raise() {
        if (!raised) {
            raised = true;
        }
    }

    public boolean isRaised() {
        return raised;
    }

    /** Whether it was raised; it is down afterwards. Aggregator only. */
    public boolean take() {
        boolean was = raised;
        if (was) {
            raised = false;
        }
        return was;
    }
}
