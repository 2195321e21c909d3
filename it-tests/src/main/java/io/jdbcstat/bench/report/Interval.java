package io.jdbcstat.bench.report;

import java.util.Locale;

/** A median and its interval; NaN where nothing was measured. */
public record Interval(double low, double median, double high) {
    public static Interval exactly(double value) {
        return new Interval(value, value, value);
    }

    /** How far the interval reaches from a value. Of two identical contenders and 1, that is the resolution. */
    public double reachFrom(double value) {
        return Math.max(Math.abs(low - value), Math.abs(high - value));
    }

    public String show(int decimals) {
        String middle = number(median, decimals);
        return low < high ? middle + " (" + number(low, decimals) + " to " + number(high, decimals) + ")" : middle;
    }

    public static String number(double value, int decimals) {
        return Double.isFinite(value) ? String.format(Locale.ROOT, "%,." + decimals + "f", value) : "-";
    }
}
