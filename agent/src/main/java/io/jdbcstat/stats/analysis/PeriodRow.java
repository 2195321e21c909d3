package io.jdbcstat.stats.analysis;

import io.jdbcstat.stats.Histogram;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.WindowRow;
import io.jdbcstat.stats.format.Percentiles;
import org.jspecify.annotations.Nullable;

/**
 * What one statement did in a {@link Period}.
 *
 * @param statement its totals at the end of the period, with its text and call sites
 * @param callsVariance of the estimate of the period's calls
 * @param spread the standard deviation of one execution's time, or the best guess at it; it judges noise and is never
 *     shown
 */
public record PeriodRow(StatementStats statement, WindowRow gain, boolean exact, double callsVariance, double spread) {
    /** Of a statement that did nothing in the period. */
    public static PeriodRow idle(StatementStats statement) {
        return new PeriodRow(statement, Sums.nothing(statement.key()), true, 0, 0);
    }

    public StatementKey key() {
        return statement.key();
    }

    public double calls() {
        return gain.calls();
    }

    /** Half-width of the 95% interval around {@link #calls()}. */
    public double callsError() {
        return StatementStats.errorOf(callsVariance);
    }

    /** The time spent executing in the period, whether or not the calls have ended. */
    public double total() {
        return gain.totalExecTime();
    }

    /** Of the calls that have ended. */
    public double mean() {
        return gain.meanExecTime();
    }

    public double rowsPerCall() {
        return perCall(gain.rows());
    }

    /** Under sampling the calls are an estimate, and may fall short of the errors. */
    public double errorsPerCall() {
        return gain.errors() == 0 ? 0 : Math.min(1, gain.errors() / calls());
    }

    /** Null when the period's durations were not kept. */
    public @Nullable Double percentile(double share) {
        Histogram histogram = gain.execHistogram();
        if (histogram == null || histogram.size() == 0) {
            return null;
        }
        return calls() == 1 ? mean() : Percentiles.clamped(histogram, statement.exec(), share);
    }

    /** Of a part of the statement's life, or after a reset of its extremes, it is known only as well as a percentile. No percentile exceeds it. */
    public @Nullable Double max() {
        Double top = percentile(1);
        if (!isWhole() || (top == null && statement.exec().max() == 0)) {
            return top;
        }
        return Math.max(statement.exec().max(), top == null ? 0 : top);
    }

    /** How many equally weighted samples would tell as much as this row's do (Kish's effective size). */
    double effectiveSamples() {
        return calls() == 0 ? 0 : Math.min((double) gain.samples(), calls() * calls() / (callsVariance + calls()));
    }

    private boolean isWhole() {
        return gain.samples() == statement.samples();
    }

    private double perCall(double amount) {
        return calls() == 0 ? 0 : amount / calls();
    }
}
