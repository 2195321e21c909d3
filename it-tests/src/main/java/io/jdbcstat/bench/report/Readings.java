package io.jdbcstat.bench.report;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** One figure of a contender: for each of its JVMs, a reading from each round. */
public final class Readings {
    /** Left out at each end. A median would also miss work that is done in only some of the turns. */
    private static final double TRIMMED = 0.1;

    private final List<double[]> jvms;

    public Readings(List<double[]> jvms) {
        this.jvms = jvms;
    }

    /** One for each round, all of one source. */
    public static Readings of(List<Double> rounds) {
        return new Readings(
                List.of(rounds.stream().mapToDouble(Double::doubleValue).toArray()));
    }

    /**
     * Subtracts round by round, which cancels what the machine did to both. With as many JVMs on each side they are
     * paired too, so that the margin holds the spread of both sides' JVMs.
     */
    public Readings minus(Readings baseline) {
        double[] means = baseline.meanOfEachRound();
        return new Readings(IntStream.range(0, jvms.size())
                .mapToObj(jvm -> {
                    double[] theirs = baseline.jvms.size() == jvms.size() ? baseline.jvms.get(jvm) : means;
                    return IntStream.range(0, theirs.length)
                            .mapToDouble(round -> jvms.get(jvm)[round] - theirs[round])
                            .toArray();
                })
                .toList());
    }

    /**
     * The trimmed mean of the rounds. Its error is the larger of that between rounds and that between JVMs: each JVM
     * compiles the code in its own way, and no number of rounds averages that out.
     */
    public Estimate estimate() {
        double[] rounds = meanOfEachRound();
        double error = errorOfTrimmedMean(rounds);
        if (jvms.size() > 1) {
            error = Math.max(
                    error,
                    errorOfMean(jvms.stream().mapToDouble(Readings::trimmedMean).toArray()));
        }
        return new Estimate(trimmedMean(rounds), 2 * error);
    }

    private double[] meanOfEachRound() {
        return IntStream.range(0, jvms.get(0).length)
                .mapToDouble(round ->
                        mean(jvms.stream().mapToDouble(jvm -> jvm[round]).toArray()))
                .toArray();
    }

    private static double trimmedMean(double[] values) {
        int cut = (int) (values.length * TRIMMED);
        return mean(Arrays.stream(values)
                .sorted()
                .skip(cut)
                .limit(values.length - 2L * cut)
                .toArray());
    }

    /** Tukey and McLaughlin's: what was trimmed counts as the nearest value that was kept. */
    private static double errorOfTrimmedMean(double[] values) {
        int cut = (int) (values.length * TRIMMED);
        double[] sorted = Arrays.stream(values).sorted().toArray();
        Arrays.fill(sorted, 0, cut, sorted[cut]);
        Arrays.fill(sorted, sorted.length - cut, sorted.length, sorted[sorted.length - cut - 1]);
        return errorOfMean(sorted) * sorted.length / (sorted.length - 2 * cut);
    }

    private static double errorOfMean(double[] values) {
        if (values.length < 2) {
            return Double.POSITIVE_INFINITY;
        }
        double mean = mean(values);
        double squares =
                Arrays.stream(values).map(value -> Math.pow(value - mean, 2)).sum();
        return Math.sqrt(squares / (values.length - 1) / values.length);
    }

    private static double mean(double[] values) {
        return Arrays.stream(values).average().orElseThrow();
    }
}
