package io.jdbcstat.stats;

import java.util.Arrays;
import java.util.List;

/** {@link Totals} while they are being added up, in one flat array. It belongs to one thread. */
@SuppressWarnings("EnumOrdinal") // The ordinal is an index that never leaves the JVM.
public final class RunningTotals {
    private final double[] values;

    /** For {@link Figure#ALL} or {@link Figure#OF_STATEMENT}. */
    public RunningTotals(List<Figure> figures) {
        values = new double[figures.size()];
    }

    public void add(Figure figure, double amount) {
        values[figure.ordinal()] += amount;
    }

    public void clear() {
        Arrays.fill(values, 0);
    }

    /** Adds all of it to {@code sum}, which has the same figures, and starts again from zero. */
    public void moveTo(RunningTotals sum) {
        for (int i = 0; i < values.length; i++) {
            sum.values[i] += values[i];
            values[i] = 0;
        }
    }

    public double get(Figure figure) {
        return values[figure.ordinal()];
    }

    public Totals toTotals() {
        return Totals.of(values);
    }
}
