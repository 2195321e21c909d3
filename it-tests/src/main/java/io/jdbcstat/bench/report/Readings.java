package io.jdbcstat.bench.report;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleBinaryOperator;

/** One figure from each round. Arithmetic pairs the rounds, which cancels what the machine did to both sides. */
public record Readings(List<Double> values) {
    private static final double TAIL = 0.025;

    public static Readings of(double... values) {
        List<Double> boxed = new ArrayList<>();
        for (double value : values) {
            boxed.add(value);
        }
        return new Readings(boxed);
    }

    public Readings over(Readings other) {
        return pair(other, (a, b) -> a / b);
    }

    public Readings minus(Readings other) {
        return pair(other, (a, b) -> a - b);
    }

    public Readings times(double factor) {
        return new Readings(values.stream().map(value -> value * factor).toList());
    }

    public double median() {
        return interval().median();
    }

    /**
     * The median with its 95% interval from order statistics, which assumes no distribution. Under six rounds there is
     * none so sure, and the range stands in. Rounds without a figure are left out.
     */
    public Interval interval() {
        double[] sorted = values.stream()
                .mapToDouble(Double::doubleValue)
                .filter(Double::isFinite)
                .sorted()
                .toArray();
        int n = sorted.length;
        if (n == 0) {
            return Interval.exactly(Double.NaN);
        }
        int trimmed = trimmed(n);
        return new Interval(sorted[trimmed], (sorted[(n - 1) / 2] + sorted[n / 2]) / 2, sorted[n - 1 - trimmed]);
    }

    /** The largest k for which at most k of n readings fall below the true median with a chance within the tail. */
    private static int trimmed(int n) {
        double logChance = -n * Math.log(2);
        double cumulative = Math.exp(logChance);
        for (int k = 0; ; k++) {
            logChance += Math.log((double) (n - k) / (k + 1));
            cumulative += Math.exp(logChance);
            if (cumulative > TAIL) {
                return k;
            }
        }
    }

    private Readings pair(Readings other, DoubleBinaryOperator operator) {
        List<Double> paired = new ArrayList<>();
        for (int i = 0; i < Math.min(values.size(), other.values.size()); i++) {
            paired.add(operator.applyAsDouble(values.get(i), other.values.get(i)));
        }
        return new Readings(paired);
    }
}
