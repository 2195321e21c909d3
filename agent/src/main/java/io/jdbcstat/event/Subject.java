package io.jdbcstat.event;

/** Something that has a row in a table. It holds no statistics. */
public abstract sealed class Subject extends Topic permits CalledSubject, Database, Endpoint {
    private static final int SAMPLES_OF_A_BUSY_ONE = 256;

    public final long key;

    private int samples;

    Subject(long key) {
        this.key = key;
    }

    /** Whether it has samples enough to do without some. */
    public final boolean isBusy() {
        return samples == SAMPLES_OF_A_BUSY_ONE;
    }

    /** Aggregator only. */
    public final void noteSample() {
        if (!isBusy()) {
            samples++;
        }
    }
}
