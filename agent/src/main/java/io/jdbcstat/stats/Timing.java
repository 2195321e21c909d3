package io.jdbcstat.stats;

/**
 * Weighted moments of a duration.
 *
 * @param min like {@code max}, 0 when nothing was recorded since the extremes were reset
 * @param squaredDeviations the weighted sum of squared distances from the mean
 */
public record Timing(double count, double total, double min, double max, double squaredDeviations) {
    public static final Timing NONE = new Timing(0, 0, 0, 0, 0);

    public double mean() {
        return count == 0 ? 0 : total / count;
    }

    /** The population deviation, as in pg_stat_statements. */
    public double stddev() {
        return count == 0 ? 0 : Math.sqrt(squaredDeviations / count);
    }

    /** {@link #plus}, solved for its second part. The extremes of a part are not known, and are 0. */
    public Timing minus(Timing past) {
        double rest = count - past.count;
        if (rest < Totals.ROUNDING) {
            return NONE;
        }
        double restTotal = Math.max(0, total - past.total);
        double apart = restTotal / rest - past.mean();
        double between = apart * apart * past.count * rest / count;
        return new Timing(rest, restTotal, 0, 0, Math.max(0, squaredDeviations - past.squaredDeviations - between));
    }

    public Timing plus(Timing other) {
        double both = count + other.count;
        double apart = other.mean() - mean();
        double between = both == 0 ? 0 : apart * apart * count * other.count / both;
        double least = max == 0 ? other.min : other.max == 0 ? min : Math.min(min, other.min);
        return new Timing(
                both,
                total + other.total,
                least,
                Math.max(max, other.max),
                squaredDeviations + other.squaredDeviations + between);
    }
}
