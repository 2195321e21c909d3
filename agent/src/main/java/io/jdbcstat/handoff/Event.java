package io.jdbcstat.handoff;

/** What travels through the queues. */
public abstract sealed class Event permits Sample, IdleGap {
    public final Series series;

    Event(Series series) {
        this.series = series;
    }
}
