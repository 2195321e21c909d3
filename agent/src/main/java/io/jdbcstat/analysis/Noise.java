package io.jdbcstat.analysis;

import io.jdbcstat.snapshot.Histogram;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells a change from chance.
 *
 * <p>Calls arrive as a Poisson process, durations vary as they were seen to, and sampling leaves fewer samples than
 * calls to judge both by. A change is significant at three standard errors, since a diff tests many figures at once.
 * All of this takes executions as independent, which a slow minute or a cold cache is not.
 */
final class Noise {
    private static final double Z = 3;

    private Noise() {}

    static Change callRate(Period before, PeriodRow a, Period after, PeriodRow b) {
        return change(
                before.perSecond(a.calls()),
                after.perSecond(b.calls()),
                square(before.perSecond(Math.sqrt(a.calls() + a.callsVariance())))
                        + square(after.perSecond(Math.sqrt(b.calls() + b.callsVariance()))),
                Z);
    }

    /** Time for each second observed, of some of the periods' rows together. */
    static Change timeRate(Period before, List<PeriodRow> a, Period after, List<PeriodRow> b) {
        return change(
                before.perSecond(a.stream().mapToDouble(PeriodRow::total).sum()),
                after.perSecond(b.stream().mapToDouble(PeriodRow::total).sum()),
                square(before.perSecond(errorOfTotal(a))) + square(after.perSecond(errorOfTotal(b))),
                Z);
    }

    /** Welch's test. A single sample shows no spread, so it borrows the other side's. */
    static Change mean(PeriodRow a, PeriodRow b) {
        double sizeA = a.effectiveSamples();
        double sizeB = b.effectiveSamples();
        if (Math.min(sizeA, sizeB) <= 0 || Math.max(sizeA, sizeB) < 2) {
            return new Change(a.mean(), b.mean(), false);
        }
        PeriodRow spreadA = sizeA < 2 ? b : a;
        PeriodRow spreadB = sizeB < 2 ? a : b;
        double partA = sampleVariance(spreadA) / sizeA;
        double partB = sampleVariance(spreadB) / sizeB;
        double freedom = Math.min(spreadA.effectiveSamples(), spreadB.effectiveSamples()) - 1;
        return change(a.mean(), b.mean(), partA + partB, studentLimit(freedom));
    }

    /** The spread of rows is not kept; it is taken to be as large as their mean. */
    static Change rowsPerCall(PeriodRow a, PeriodRow b) {
        double variance =
                square(a.rowsPerCall()) / a.effectiveSamples() + square(b.rowsPerCall()) / b.effectiveSamples();
        return change(a.rowsPerCall(), b.rowsPerCall(), variance, Z);
    }

    /** Failures are counted in full at any sample rate, so only the calls that they are a share of are uncertain. */
    static Change errorShare(PeriodRow a, PeriodRow b) {
        double shareA = a.errorsPerCall();
        double shareB = b.errorsPerCall();
        double variance = varianceOfShares(shareA, a.calls(), shareB, b.calls())
                + square(shareA / a.calls()) * a.callsVariance()
                + square(shareB / b.calls()) * b.callsVariance();
        return change(shareA, shareB, variance, Z);
    }

    /** Compares the shares of calls that are slower than a time between the two percentiles; null if one is unknown. */
    static @Nullable Change p99(PeriodRow a, PeriodRow b) {
        Double before = a.percentile(0.99);
        Double after = b.percentile(0.99);
        Histogram histogramA = a.gain().execHistogram();
        Histogram histogramB = b.gain().execHistogram();
        if (before == null || after == null || histogramA == null || histogramB == null) {
            return null;
        }
        double between = Math.sqrt(before * after);
        double shareA = shareAbove(histogramA, between);
        double shareB = shareAbove(histogramB, between);
        double variance = varianceOfShares(shareA, a.effectiveSamples(), shareB, b.effectiveSamples());
        return new Change(before, after, change(shareA, shareB, variance, Z).significant());
    }

    /** A variance that is not a number, for want of samples, makes nothing significant. */
    private static Change change(double before, double after, double variance, double limit) {
        return new Change(before, after, Math.abs(after - before) > limit * Math.sqrt(variance));
    }

    private static double errorOfTotal(List<PeriodRow> rows) {
        return Math.sqrt(rows.stream()
                .mapToDouble(row -> square(row.calls())
                        * (square(row.mean()) + square(row.spread()))
                        / Math.max(1, row.effectiveSamples()))
                .sum());
    }

    private static double sampleVariance(PeriodRow row) {
        return square(row.spread()) * row.effectiveSamples() / (row.effectiveSamples() - 1);
    }

    /** The quantile of Student's t that matches {@link #Z}, by Wallace's approximation. */
    private static double studentLimit(double freedom) {
        double z = Z * (8 * freedom + 3) / (8 * freedom + 1);
        return Math.sqrt(freedom * Math.expm1(z * z / freedom));
    }

    private static double varianceOfShares(double shareA, double sizeA, double shareB, double sizeB) {
        double pooled = (shareA * sizeA + shareB * sizeB) / (sizeA + sizeB);
        return pooled * (1 - pooled) * (1 / sizeA + 1 / sizeB);
    }

    private static double shareAbove(Histogram histogram, double time) {
        double above = 0;
        for (int bin = histogram.size() - 1; bin >= 0 && histogram.value(bin) > time; bin--) {
            above += histogram.count(bin);
        }
        return above / histogram.totalCount();
    }

    private static double square(double value) {
        return value * value;
    }
}
