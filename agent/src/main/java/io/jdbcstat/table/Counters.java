package io.jdbcstat.table;

/** The sums of a row that a minute window reports. */
final class Counters {
    double calls;
    long samples;
    long errors;
    double rows;
    double execNanos;
    double fetchNanos;

    void add(double calls, long samples, long errors, double rows, double execNanos, double fetchNanos) {
        this.calls += calls;
        this.samples += samples;
        this.errors += errors;
        this.rows += rows;
        this.execNanos += execNanos;
        this.fetchNanos += fetchNanos;
    }

    void add(Counters other) {
        add(other.calls, other.samples, other.errors, other.rows, other.execNanos, other.fetchNanos);
    }
}
