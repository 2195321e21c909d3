package io.jdbcstat.pipeline;

import static io.jdbcstat.pipeline.TestPipeline.MICROS;
import static io.jdbcstat.pipeline.TestPipeline.MILLIS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.jdbcstat.hook.StandIn;
import io.jdbcstat.stats.StatementStats;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Seeded loads through the real sampler and aggregator. It prints the errors in docs/contributing/sampling.md. */
class SamplingSimulationTest {
    private static final String SQL = "select v";
    private static final int RUNS = 8;
    private static final int CALLS = 250_000;

    enum Load {
        STEADY,
        BURSTY,
        PERIODIC,
        HEAVY_TAILED,
        RATE_CHANGES;

        long nanos(int call, SplittableRandom random) {
            double usual = 4 * MICROS * Math.exp(0.4 * random.nextGaussian());
            return (long)
                    switch (this) {
                        case STEADY, RATE_CHANGES -> usual;
                        case BURSTY -> call % 50_000 < 10_000 ? 3 * usual : usual;
                        case PERIODIC -> call % 16 == 0 ? 20 * usual : usual;
                        // Pareto with shape 1.5, whose variance is infinite.
                        case HEAVY_TAILED ->
                            Math.min(100.0 * MILLIS, 2 * MICROS / Math.pow(1 - random.nextDouble(), 1 / 1.5));
                    };
        }
    }

    /** Relative errors over the runs. */
    private static final class Errors {
        private double sum;
        private double squares;
        private double worst;

        void add(double estimate, double truth) {
            double error = estimate / truth - 1;
            sum += error;
            squares += error * error;
            worst = Math.max(worst, Math.abs(error));
        }

        double rms() {
            return Math.sqrt(squares / RUNS);
        }

        void assertUnbiased(String column) {
            assertThat(Math.abs(sum / RUNS))
                    .as("bias of " + column)
                    .isLessThanOrEqualTo(3.5 * rms() / Math.sqrt(RUNS) + 1e-4);
        }

        @Override
        public String toString() {
            return String.format(Locale.ROOT, "%+.2f/%.2f/%.2f", 100 * sum / RUNS, 100 * rms(), 100 * worst);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "auto, STEADY, 0.01, 0.04",
        "auto, BURSTY, 0.01, 0.025",
        "auto, PERIODIC, 0.03, 0.03",
        "auto, HEAVY_TAILED, 0.08, 0.14",
        "auto, RATE_CHANGES, 0.01, 0.035",
        "0.05, STEADY, 0.01, 0.025",
        "0.05, BURSTY, 0.04, 0.04",
        "0.05, PERIODIC, 0.04, 0.04",
        "0.05, HEAVY_TAILED, 0.12, 0.1"
    })
    void estimatesAreUnbiasedAndClose(String rate, Load load, double meanError, double p99Error) {
        Errors calls = new Errors(),
                rows = new Errors(),
                total = new Errors(),
                mean = new Errors(),
                p50 = new Errors(),
                p99 = new Errors();
        long[] truth = new long[CALLS];
        for (int run = 0; run < RUNS; run++) {
            TestPipeline pipeline = new TestPipeline("sample_rate=" + rate, run);
            long trueRows = drive(pipeline, load, new SplittableRandom(run), truth);
            StatementStats row = pipeline.row(SQL);
            double trueTotal = Arrays.stream(truth).sum() / 1e6;
            Arrays.sort(truth);
            assertThat(row.exact()).isFalse();
            calls.add(row.exec().count(), CALLS);
            rows.add(row.rows(), (double) trueRows);
            total.add(row.exec().total(), trueTotal);
            mean.add(row.exec().mean(), trueTotal / CALLS);
            p50.add(row.execHistogram().percentile(0.5), truth[CALLS / 2] / 1e6);
            p99.add(row.execHistogram().percentile(0.99), truth[CALLS * 99 / 100] / 1e6);
        }
        System.out.printf(
                "%s %s, %% bias/rms/worst: calls %s rows %s total %s mean %s p50 %s p99 %s%n",
                rate, load, calls, rows, total, mean, p50, p99);
        calls.assertUnbiased("calls");
        rows.assertUnbiased("rows");
        total.assertUnbiased("total time");
        assertThat(mean.rms()).isLessThan(meanError);
        assertThat(p50.rms()).isLessThan(0.02);
        assertThat(p99.rms()).isLessThan(p99Error);
        if (rate.equals("auto") && load != Load.RATE_CHANGES) {
            assertThat(List.of(calls.worst, rows.worst)).containsOnly(0.0);
            assertThat(total.worst).isLessThan(1e-9);
        }
    }

    private static long drive(TestPipeline pipeline, Load load, SplittableRandom random, long[] truth) {
        List<String> rates = List.of("auto", "0.1", "1", "0.02", "auto");
        StandIn statement = pipeline.prepare(SQL);
        long trueRows = 0;
        for (int call = 0; call < CALLS; call++) {
            if (call % 50_000 == 0 && load == Load.BURSTY) {
                pipeline.pass(random.nextLong(50, 500) * MILLIS);
            }
            if (call % 50_000 == 0 && load == Load.RATE_CHANGES) {
                pipeline.set("sample_rate", rates.get(call / 50_000));
            }
            truth[call] = load.nanos(call, random);
            int rows = random.nextInt(3) + (truth[call] > 20 * MICROS ? 4 : 0);
            trueRows += rows;
            pipeline.query(statement, truth[call], rows);
        }
        return trueRows;
    }

    /** Each of the 1,000 runs is a statement of its own, with its own draws. */
    @ParameterizedTest
    @CsvSource({"0.05, 0", "0.75, 0", "0.01, 5", "0.1, 50"})
    void intervalCoversTheTruthAndIsNotTooWide(String rate, int meanInARequest) {
        int runs = 1000;
        int calls = 4000;
        TestPipeline pipeline = new TestPipeline("sample_rate=" + rate, 11);
        SplittableRandom random = new SplittableRandom(5);
        for (int run = 0; run < runs; run++) {
            StandIn statement = pipeline.prepare("select v" + run);
            for (int left = calls; left > 0; ) {
                int together = meanInARequest == 0 ? left : Math.min(left, random.nextInt(1, 2 * meanInARequest));
                Runnable work = () -> {
                    for (int call = 0; call < together; call++) {
                        pipeline.update(statement, MICROS, 1);
                    }
                };
                if (meanInARequest == 0) {
                    work.run();
                } else {
                    pipeline.request("GET /a", work);
                }
                left -= together;
            }
        }
        // A statement that was never drawn has no row.
        List<StatementStats> rows = pipeline.snapshot().statements();
        assertThat(rows).hasSizeGreaterThan(runs * 9 / 10);
        long covered = rows.stream()
                .filter(row -> Math.abs(row.exec().count() - calls) <= row.callsError())
                .count();
        double needed = rows.stream()
                .mapToDouble(row -> Math.abs(row.exec().count() - calls))
                .sorted()
                .toArray()[rows.size() * 95 / 100];
        double width =
                rows.stream().mapToDouble(StatementStats::callsError).average().orElseThrow();
        System.out.printf(
                "rate %s, %d in a request: covered %.1f%%, width %.2f of the needed%n",
                rate, meanInARequest, 100.0 * covered / rows.size(), width / needed);
        assertThat(covered).isGreaterThanOrEqualTo(rows.size() * 93L / 100);
        assertThat(width / needed).isLessThanOrEqualTo(1.5);
    }

    @Test
    void fetchTimeIsUnbiasedWhenSampledAndExactWhenSlow() {
        TestPipeline pipeline = new TestPipeline("sample_rate=1");
        StandIn quick = pipeline.prepare("select quick");
        for (int call = 0; call < 100_000; call++) {
            StandIn rows = pipeline.open(quick, 20 * MICROS);
            for (int row = 0; row <= 10; row++) {
                pipeline.next(rows, row == 0 ? 400 : 100, row < 10);
            }
        }
        assertThat(pipeline.row("select quick").totalFetchTime()).isCloseTo(140, within(8.0));
        assertThat(pipeline.clock.reads).as("few rows are timed").isLessThan(4 * 100_000);

        StandIn remote = pipeline.open(pipeline.prepare("select remote"), 2 * MILLIS);
        for (int row = 0; row < 10_000; row++) {
            pipeline.next(remote, row % 10 == 0 ? 2 * MILLIS : 0, true);
            pipeline.pass(MILLIS);
        }
        assertThat(pipeline.row("select remote").totalFetchTime()).isCloseTo(2000, within(0.1));
    }

    @Test
    void everyTripToTheServerIsTimedAlsoWhenTheStatementsOtherResultsAreSmall() {
        TestPipeline pipeline = new TestPipeline("sample_rate=1");
        StandIn statement = pipeline.prepare("select paged");
        statement.jdbcstat$fetchSize(500);
        for (int call = 0; call < 1000; call++) {
            pipeline.query(statement, MILLIS, 3);
        }
        StandIn rows = pipeline.open(statement, MILLIS);
        for (int row = 0; row < 5000; row++) {
            pipeline.next(rows, row > 0 && row % 500 == 0 ? 2 * MILLIS : 0, true);
        }

        assertThat(pipeline.row("select paged").totalFetchTime()).isCloseTo(18, within(0.001));
    }
}
