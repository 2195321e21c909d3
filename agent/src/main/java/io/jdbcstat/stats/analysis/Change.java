package io.jdbcstat.stats.analysis;

import java.util.stream.Stream;

/**
 * One figure, before and after.
 *
 * @param significant whether the two are further apart than chance would put them
 */
public record Change(double before, double after, boolean significant) {
    /** With enough calls every difference is significant, also that between two runs of the same code. */
    private static final double LEAST_NOTABLE = 0.05;

    public double added() {
        return after - before;
    }

    /** The growth as a share of {@code before}; infinite when that was 0. */
    public double relative() {
        return added() == 0 ? 0 : added() / before;
    }

    public boolean noise() {
        return !significant || Math.abs(relative()) < LEAST_NOTABLE;
    }

    /** Whether it rose by more than the given share, and not by chance. */
    public boolean roseBy(double share) {
        return significant && relative() > share;
    }

    /**
     * This figure is a sum, to which the parts that changed by more than chance added so much. If that is most of its
     * change, the change is no chance either, however widely another part varies.
     */
    Change carriedBy(double addedByParts) {
        return new Change(before, after, significant || (added() != 0 && addedByParts / added() > 0.5));
    }

    /** This figure is the product of those, so the sharper test of one that moved the same way speaks for it as well. */
    Change explainedBy(Change... factors) {
        return new Change(
                before,
                after,
                significant || Stream.of(factors).anyMatch(factor -> !factor.noise() && factor.added() * added() > 0));
    }
}
