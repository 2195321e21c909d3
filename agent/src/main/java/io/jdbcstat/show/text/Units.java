package io.jdbcstat.show.text;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Figures as people read them, the same in every locale. */
public final class Units {
    private static final MathContext THREE_DIGITS = new MathContext(3);

    private Units() {}

    /** Three significant digits, or all before the point; never an exponent. */
    public static String number(double value) {
        if (!Double.isFinite(value)) {
            return "-";
        }
        BigDecimal exact = BigDecimal.valueOf(value);
        BigDecimal rounded = Math.abs(value) >= 100
                ? exact.setScale(0, RoundingMode.HALF_UP)
                : exact.setScale(6, RoundingMode.HALF_UP).round(THREE_DIGITS);
        return rounded.stripTrailingZeros().toPlainString();
    }

    /** A time in the unit that suits it, such as {@code 340us}, {@code 12.5ms} or {@code 3h}. */
    public static String duration(double millis) {
        double size = Math.abs(millis);
        if (size < 1) {
            return size == 0 ? "0" : number(millis * 1000) + "us";
        }
        if (size < 120_000) {
            return size < 1000 ? number(millis) + "ms" : number(millis / 1000) + "s";
        }
        return size < 7_200_000 ? number(millis / 60_000) + "min" : number(millis / 3_600_000) + "h";
    }

    /** Such as {@code 12.5%}; a dash when there is no whole. */
    public static String percent(double part, double whole) {
        double percent = 100 * part / whole;
        return Double.isFinite(percent) ? BigDecimal.valueOf(percent).setScale(1, RoundingMode.HALF_UP) + "%" : "-";
    }

    /** Such as {@code 13%}, for estimates and for narrow columns. */
    public static String wholePercent(double part, double whole) {
        double percent = 100 * part / whole;
        return Double.isFinite(percent) ? Math.round(percent) + "%" : "-";
    }

    /** A count, after a tilde if it is an estimate. */
    public static String count(double count, boolean exact) {
        return (exact ? "" : "~") + Math.round(count);
    }
}
