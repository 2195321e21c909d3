package io.jdbcstat.table;

/** A sum from weighted observations: the part that was seen, and the part that the weights add. */
final class Estimate {
    private double seen;
    private double inferred;

    void add(double observed, double weight) {
        seen += observed;
        inferred += observed * (weight - 1);
    }

    double value() {
        return seen + inferred;
    }

    /**
     * This part of {@code whole}, corrected so that the whole comes to the total that is known. Only what was inferred
     * is stretched, so a caller that was seen every time keeps its true figure.
     */
    double within(Estimate whole, double total) {
        if (whole.inferred > 0 && total >= whole.seen) {
            return seen + inferred * (total - whole.seen) / whole.inferred;
        }
        return whole.seen == 0 ? 0 : seen * total / whole.seen;
    }
}
