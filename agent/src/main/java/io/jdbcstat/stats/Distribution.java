package io.jdbcstat.stats;

/** The moments and the histogram of one kind of duration. */
public record Distribution(Timing timing, Histogram histogram) {
    public static final Distribution NONE = new Distribution(Timing.NONE, Histogram.EMPTY);

    public Distribution plus(Distribution other) {
        return new Distribution(timing.plus(other.timing), histogram.plus(other.histogram));
    }
}
