package io.jdbcstat.stats.analysis;

import static io.jdbcstat.stats.SampleSnapshots.START;
import static io.jdbcstat.stats.SampleSnapshots.row;
import static io.jdbcstat.stats.analysis.Snapshots.exact;
import static io.jdbcstat.stats.analysis.Snapshots.jvm;
import static io.jdbcstat.stats.analysis.Snapshots.measured;
import static io.jdbcstat.stats.analysis.Snapshots.times;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.jdbcstat.stats.SampleSnapshots;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.analysis.StatementDiff.Status;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiffTest {
    private static final int RUNS = 1000;

    @Test
    void ranksByAddedTimeAsRatesSoThatUnequalPeriodsCompare() {
        Diff diff = diff(
                jvm("old", 100, exact("same", times(1000, 1)), exact("slower", times(100, 2)), exact("gone", 50)),
                jvm("new", 10, exact("same", times(100, 1)), exact("slower", times(10, 9)), exact("new", 10)));

        assertThat(diff.statements())
                .extracting(
                        d -> d.statement().query(),
                        StatementDiff::status,
                        d -> d.time().added())
                .containsExactly(
                        tuple("slower", Status.CHANGED, 7.0),
                        tuple("new", Status.NEW, 1.0),
                        tuple("same", Status.NOISE, 0.0),
                        tuple("gone", Status.GONE, -0.5));
    }

    @ParameterizedTest
    @CsvSource({"3, 1", "30, 1", "2000, 1", "2000, 0.01", "2000, 0.25"})
    void twoRunsOfTheSameLoadAreSeldomCalledChanged(int calls, double rate) {
        assertThat(changedRuns(calls, rate, 1)).isLessThan(RUNS * 2 / 100);
    }

    @ParameterizedTest
    @CsvSource({"200, 1, 2", "2000, 1, 1.25", "2000, 0.1, 2"})
    void aRealSlowdownIsFound(int calls, double rate, double factor) {
        assertThat(changedRuns(calls, rate, factor)).isGreaterThan(RUNS * 95 / 100);
    }

    @Test
    void samplingErrorTurnsTheSameFiguresIntoNoise() {
        assertThat(only(row("q").calls(10_000, 1), row("q").calls(13_000, 1.3)).status())
                .isEqualTo(Status.CHANGED);
        assertThat(only(
                                row("q").calls(10_000, 1).sampled(20),
                                row("q").calls(13_000, 1.3).sampled(26))
                        .status())
                .isEqualTo(Status.NOISE);
    }

    @ParameterizedTest
    @CsvSource({"1, 60000, false", "3, 30000, false", "9, 60000, false", "1, 300, true"})
    void aFewCallsThatHungAreNoNoiseButOnePauseIs(int calls, double ms, boolean noise) {
        Snapshot calm = jvm("a", 60, exact("q", times(50, 3)), exact("steady", times(500, 1)));
        Snapshot stalled = jvm(
                "b",
                60,
                Sums.of(exact("q", times(40, 3)), exact("q", times(calls, ms))),
                exact("steady", times(500, 1)));

        assertThat(diff(calm, stalled).statements().get(0).mean().noise()).isEqualTo(noise);
        assertThat(diff(calm, stalled).time().roseBy(0.2)).isEqualTo(!noise);
        assertThat(diff(stalled, calm).time().noise()).isEqualTo(noise);
    }

    @Test
    void oneCallOnEachSideProvesNothing() {
        assertThat(only(row("q").calls(1, 1), row("q").calls(1, 9)).status()).isEqualTo(Status.NOISE);
    }

    @Test
    void aTinyChangeIsNoiseHoweverManyCallsShowIt() {
        Change mean = only(row("q").calls(1e8, 1), row("q").calls(1e8, 1.02)).mean();

        assertThat(mean.noise()).isTrue();
        assertThat(mean.roseBy(0.01)).isTrue();
    }

    @Test
    void aSlowerTailAndNewErrorsAreChangesOfTheirOwn() {
        StatementStats tail = Sums.of(exact("q", times(980, 1)), exact("q", times(20, 2)));
        StatementDiff slower = diff(jvm("a", 60, exact("q", times(1000, 1))), jvm("b", 60, tail))
                .statements()
                .get(0);

        assertThat(slower.mean().noise()).isTrue();
        assertThat(slower.p99().noise()).isFalse();
        assertThat(only(row("q"), row("q").errors("40001", 1)).errors().noise()).isTrue();
        assertThat(only(row("q"), row("q").errors("40001", 20)).errors().noise())
                .isFalse();
    }

    @Test
    void aStatementIsPairedAcrossDatabaseAddressesOnlyWhereThatIsUnambiguous() {
        assertThat(diff(jvm("a", 60, on("port 1")), jvm("b", 60, on("port 2"))).statements())
                .extracting(StatementDiff::status)
                .containsExactly(Status.NOISE);
        assertThat(diff(jvm("a", 60, on("port 1")), jvm("b", 60, on("port 2"), on("port 3")))
                        .statements())
                .extracting(StatementDiff::status)
                .containsExactly(Status.NEW, Status.NEW, Status.GONE);
    }

    @Test
    void findingsAreNewOnlyOnce() {
        Snapshot shop = SampleSnapshots.shop();

        assertThat(diff(jvm("a", 60), shop).newFindings()).isEqualTo(shop.findings());
        assertThat(diff(shop, shop).newFindings()).isEmpty();
    }

    @Test
    void refusesAnotherNormaliserVersion() {
        assertThatThrownBy(() -> diff(jvm("a", 60), SampleSnapshots.of(Snapshots.info("b", START, 60, 0, 2))))
                .isInstanceOf(IncomparableException.class);
    }

    private static long changedRuns(int calls, double rate, double factor) {
        Random random = new Random(calls);
        return IntStream.range(0, RUNS)
                .mapToObj(run -> diff(simulated(random, calls, rate, 1), simulated(random, calls, rate, factor)))
                .flatMap(diff -> diff.statements().stream())
                .filter(diff -> diff.status() == Status.CHANGED)
                .count();
    }

    /** Poisson arrivals with log-normal durations, sampled at a fixed rate. */
    private static Snapshot simulated(Random random, int calls, double rate, double factor) {
        int samples = 0;
        for (double at = random.nextExponential(); at < calls * rate; at += random.nextExponential()) {
            samples++;
        }
        double[] times = IntStream.range(0, samples)
                .mapToDouble(i -> factor * Math.exp(random.nextGaussian()))
                .toArray();
        return samples == 0 ? jvm("a", 60) : jvm("a", 60, measured("q", START, 1 / rate, times));
    }

    private static StatementStats on(String db) {
        return row("q").key(new StatementKey(5, db, null, true)).build();
    }

    private static StatementDiff only(SampleSnapshots.Row before, SampleSnapshots.Row after) {
        return diff(jvm("a", 60, before.build()), jvm("b", 60, after.build()))
                .statements()
                .get(0);
    }

    private static Diff diff(Snapshot before, Snapshot after) {
        return Diff.of(Period.whole(before), Period.whole(after));
    }
}
