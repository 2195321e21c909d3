package io.jdbcstat.stats;

import java.util.Arrays;
import java.util.stream.Collectors;

/** A value for each {@link Figure}; 0 unless it was given. Immutable. */
@SuppressWarnings("EnumOrdinal") // The ordinal is an index that never leaves the JVM.
public final class Totals {
    public static final Totals NONE = new Totals(new double[0]);

    /** Weights are fractions, so equal counts may differ by a rounding error. No real sample weighs under 1. */
    public static final double ROUNDING = 0.01;

    /** By ordinal, without the zeros at the end. */
    private final double[] values;

    private Totals(double[] values) {
        this.values = values;
    }

    /** Copies an array that is indexed by the figures' ordinals. */
    static Totals of(double[] values) {
        int length = values.length;
        while (length > 0 && values[length - 1] == 0) {
            length--;
        }
        return new Totals(Arrays.copyOf(values, length));
    }

    public double get(Figure figure) {
        return at(figure.ordinal());
    }

    /** The figure, rounded. */
    public long count(Figure figure) {
        return Math.round(get(figure));
    }

    public Totals with(Figure figure, double value) {
        if (get(figure) == value) {
            return this;
        }
        double[] changed = Arrays.copyOf(values, Math.max(values.length, figure.ordinal() + 1));
        changed[figure.ordinal()] = value;
        return of(changed);
    }

    public Totals plus(Totals more) {
        double[] sum = new double[Math.max(values.length, more.values.length)];
        for (int i = 0; i < sum.length; i++) {
            sum[i] = at(i) + more.at(i);
        }
        return of(sum);
    }

    /** What was gained since {@code past}. Only a balance of it can be negative. */
    public Totals minus(Totals past) {
        double[] gain = new double[Math.max(values.length, past.values.length)];
        for (int i = 0; i < gain.length; i++) {
            double change = at(i) - past.at(i);
            gain[i] = Figure.ALL.get(i).kind() == Figure.Kind.BALANCE ? change : Math.max(0, change);
        }
        return of(gain);
    }

    /** {@code amount} for each one of {@code unit}, such as the rows of a call; 0 when there is no unit. */
    public double per(Figure amount, Figure unit) {
        return get(unit) == 0 ? 0 : get(amount) / get(unit);
    }

    /** The heap that this value takes. */
    public int bytes() {
        return 32 + values.length * Double.BYTES;
    }

    private double at(int index) {
        return index < values.length ? values[index] : 0;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Totals that && Arrays.equals(values, that.values);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(values);
    }

    @Override
    public String toString() {
        return Figure.ALL.stream()
                .filter(figure -> get(figure) != 0)
                .map(figure -> figure.column() + "=" + get(figure))
                .collect(Collectors.joining(", ", "{", "}"));
    }
}
