package io.jdbcstat.stats.analysis;

import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Figure;
import io.jdbcstat.stats.Histogram;
import io.jdbcstat.stats.Timing;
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

    /** A stall adds at least so long, which a collection or a cold cache seldom does, and so many standard errors. */
    private static final double STALL_MS = 5000;

    private static final double STALL_Z = 30;

    /** Durations with this mean and standard deviation, which tell as much as {@code size} equally weighted ones. */
    private record Sample(double mean, double spread, double size) {
        double variance() {
            return square(spread) * size / (size - 1);
        }
    }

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

    static Change mean(PeriodRow a, PeriodRow b) {
        return welch(
                new Sample(a.mean(), a.spread(), a.effectiveSamples()),
                new Sample(b.mean(), b.spread(), b.effectiveSamples()));
    }

    /** Requests a second; or statements a second, for what ran outside any request. */
    static Change traffic(Period before, PeriodEndpoint a, Period after, PeriodEndpoint b) {
        return change(
                before.perSecond(arrivals(a)),
                after.perSecond(arrivals(b)),
                square(before.perSecond(arrivals(a))) * relativeVariance(a)
                        + square(after.perSecond(arrivals(b))) * relativeVariance(b),
                Z);
    }

    /** SQL time for each second observed. The spread of a request's SQL time is taken to be as large as its mean. */
    static Change sqlTimeRate(Period before, PeriodEndpoint a, Period after, PeriodEndpoint b) {
        double rateA = before.perSecond(a.totalSqlTime());
        double rateB = after.perSecond(b.totalSqlTime());
        return change(rateA, rateB, 2 * (square(rateA) * relativeVariance(a) + square(rateB) * relativeVariance(b)), Z);
    }

    /** Whether requests hang at the end of the later period. They have not ended, so no mean shows them yet. */
    static boolean hangs(PeriodEndpoint a, PeriodEndpoint b) {
        double unfinished = b.totals().get(Figure.UNFINISHED_WAIT_TIME)
                + b.totals().get(Figure.UNFINISHED_EXEC_TIME)
                + b.totals().get(Figure.UNFINISHED_COMMIT_TIME);
        return a.requests() > 0 && unfinished > Math.max(STALL_MS, STALL_Z * a.meanRequestTime());
    }

    static Change requestTime(PeriodEndpoint a, PeriodEndpoint b) {
        return welch(requestTimes(a), requestTimes(b));
    }

    /**
     * Calls in a request, given all the calls and the most in one request. Their spread is not kept, but a count from 0 to
     * {@code max} has a variance of at most {@code mean * (max - mean)} (Bhatia and Davis). So where all requests are
     * alike, a few of them show a change.
     */
    static Change callsPerRequest(
            PeriodEndpoint a, double callsA, long maxA, PeriodEndpoint b, double callsB, long maxB) {
        double meanA = callsA / (double) a.requests();
        double meanB = callsB / (double) b.requests();
        return change(meanA, meanB, varianceOfMean(a, meanA, maxA) + varianceOfMean(b, meanB, maxB), Z);
    }

    /** The standard deviation of some durations, from their histogram or else in the proportion of all time. */
    static double spread(Timing lifetime, double mean, @Nullable Histogram histogram) {
        if (mean == 0 || lifetime.total() == 0) {
            return 0;
        }
        if (histogram == null || histogram.size() == 0) {
            return mean * lifetime.stddev() / lifetime.mean();
        }
        return histogram.spreadAround(mean);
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

    /** Welch's test. A single sample shows no spread, so it borrows the other side's. */
    private static Change welch(Sample a, Sample b) {
        if (Math.min(a.size, b.size) <= 0 || Math.max(a.size, b.size) < 2) {
            return new Change(a.mean, b.mean, false);
        }
        Sample spreadA = a.size < 2 ? b : a;
        Sample spreadB = b.size < 2 ? a : b;
        double freedom = Math.min(spreadA.size, spreadB.size) - 1;
        Change usual = change(
                a.mean, b.mean, spreadA.variance() / a.size + spreadB.variance() / b.size, studentLimit(freedom));
        return new Change(a.mean, b.mean, usual.significant() || stalled(a, b) || stalled(b, a));
    }

    /** A few calls that hung widen their own side's spread enough to hide in it, so the calm side's judges them. */
    private static boolean stalled(Sample calm, Sample slow) {
        double added = slow.mean - calm.mean;
        double error = Math.max(calm.spread, calm.mean) * Math.sqrt(1 / calm.size + 1 / slow.size);
        return added * slow.size > STALL_MS && added > STALL_Z * error;
    }

    private static Sample requestTimes(PeriodEndpoint row) {
        double mean = row.meanRequestTime();
        return new Sample(
                mean,
                spread(row.endpoint().requestTime().timing(), mean, row.gain().requestHistogram()),
                1 / relativeVariance(row));
    }

    private static double arrivals(PeriodEndpoint row) {
        return (double) (row.name().equals(EndpointStats.NONE) ? row.statements() : row.requests());
    }

    /** Of an endpoint's traffic: that of a Poisson process, and what sampling adds. */
    private static double relativeVariance(PeriodEndpoint row) {
        return 1 / Math.max(1, arrivals(row)) + samplingVariance(row);
    }

    private static double samplingVariance(PeriodEndpoint row) {
        return row.totals().get(Figure.CALLS_VARIANCE)
                / square(Math.max(1, row.totals().get(Figure.CALLS)));
    }

    /** History keeps no {@code max}, and gives 0. The spread is then taken to be as large as the mean. */
    private static double varianceOfMean(PeriodEndpoint row, double mean, long max) {
        double ofOneRequest = mean * (max == 0 ? Math.max(1, mean) : Math.max(0, (double) max - mean));
        return ofOneRequest / (double) row.requests() + square(mean) * samplingVariance(row);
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
