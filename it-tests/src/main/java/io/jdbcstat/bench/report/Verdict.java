package io.jdbcstat.bench.report;

import java.util.Locale;

/** A measurement against its target. A missing figure is never met. */
public enum Verdict {
    MET,
    MISSED,
    NOT_RESOLVED;

    public static Verdict of(boolean met) {
        return met ? MET : MISSED;
    }

    public static Verdict atMost(Interval figure, double limit) {
        return figure.high() <= limit ? MET : figure.low() > limit ? MISSED : NOT_RESOLVED;
    }

    /**
     * For a ratio that must stay above a target just under 1. It is met only at a resolution that could have shown a
     * miss, and missed only by more than identical contenders differ.
     */
    public static Verdict keeps(Interval ratio, double target, double resolution) {
        if (ratio.high() < target && 1 - ratio.median() > resolution) {
            return MISSED;
        }
        return ratio.low() >= target && resolution <= 1 - target ? MET : NOT_RESOLVED;
    }

    /** For a ratio that must stay under a limit just over 1, or else inside the noise. */
    public static Verdict atMostOrInNoise(Interval ratio, double limit, double resolution) {
        return ratio.median() - 1 <= resolution ? MET : atMost(ratio, limit);
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
