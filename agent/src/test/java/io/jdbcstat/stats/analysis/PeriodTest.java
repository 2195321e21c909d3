package io.jdbcstat.stats.analysis;

import static io.jdbcstat.stats.SampleSnapshots.START;
import static io.jdbcstat.stats.analysis.Snapshots.exact;
import static io.jdbcstat.stats.analysis.Snapshots.info;
import static io.jdbcstat.stats.analysis.Snapshots.jvm;
import static io.jdbcstat.stats.analysis.Snapshots.measured;
import static io.jdbcstat.stats.analysis.Snapshots.times;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.SampleSnapshots;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.Timing;
import io.jdbcstat.stats.WaitProfile;
import io.jdbcstat.stats.Window;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PeriodTest {
    private static final StatementStats PAST = exact("q", times(1000, 1));

    @Test
    void aGainHasItsOwnRatePercentilesAndSpread() {
        Period period = Period.between(
                jvm("a", 60, PAST, exact("quiet", 1)),
                jvm("a", 62, Sums.of(PAST, exact("q", 40, 40, 60, 60)), exact("quiet", 1)));

        assertThat(period.rows()).singleElement().satisfies(row -> {
            assertThat(period.perSecond(row.calls())).isEqualTo(2);
            assertThat(row.mean()).isEqualTo(50);
            assertThat(row.percentile(0.5)).isCloseTo(40, withinPercentage(2));
            assertThat(row.spread()).isCloseTo(10, withinPercentage(1e-6));
        });
    }

    @Test
    void afterAResetOnlyWhatFollowedItCounts() {
        Snapshot reset = SampleSnapshots.of(info("a", START.plusSeconds(61), 100, 0, 1), exact("q", times(1500, 1)));

        Period period = Period.between(jvm("a", 60, PAST), reset);

        assertThat(period.calls()).isEqualTo(1500);
        assertThat(period.observedMs()).isEqualTo(100_000);
    }

    @Test
    void aRowThatStartedAgainIsAllGainEvenIfItHasOvertakenItsPast() {
        StatementStats again = measured("q", START.plusSeconds(61), 1, times(1200, 1));

        assertThat(Period.between(jvm("a", 60, PAST), jvm("a", 62, again)).calls())
                .isEqualTo(1200);
    }

    @Test
    void anEvictedRowsPastIsNoGainOfOther() {
        StatementStats other = Sums.asOther(exact("old", times(50, 2)));
        StatementStats grown = Sums.of(Sums.of(other, PAST), exact("q", 7, 7, 7));

        Period period =
                Period.between(jvm("a", 60, PAST, other), SampleSnapshots.of(info("a", START, 62, 1, 1), grown));

        assertThat(period.rows())
                .extracting(row -> row.statement().query(), PeriodRow::calls, PeriodRow::total)
                .containsExactly(tuple("<other>", 3.0, 21.0));
    }

    @Test
    void aResetOfOneRowBesideAnEvictionGivesNoNegativeRate() {
        Snapshot later = SampleSnapshots.of(info("a", START, 62, 1, 1), Sums.asOther(exact("small", 1)));

        assertThat(Period.between(jvm("a", 60, PAST, exact("small", 1)), later).rows())
                .isEmpty();
    }

    @Test
    void aGainIsExactOnlyIfNothingInItWasSkipped() {
        StatementStats sampled = measured("q", START, 10, times(5, 1));
        Snapshot earlier = jvm("a", 60, sampled);

        assertThat(Period.between(earlier, jvm("a", 62, Sums.of(sampled, PAST))).exact())
                .isTrue();
        assertThat(Period.between(earlier, jvm("a", 62, Sums.of(sampled, sampled)))
                        .exact())
                .isFalse();
    }

    @Test
    void theLastMinutesAndThoseBeforeThemShareOutTheWindows() {
        Snapshot shop = SampleSnapshots.shop();
        Period last = Period.last(shop, Duration.ofMinutes(5));
        Period before = Period.beforeLast(shop, Duration.ofMinutes(5));

        assertThat(last.observedMs()).isEqualTo(300_000);
        assertThat(last.start()).isEqualTo(START.plusSeconds(600));
        assertThat(last.rows().get(0).calls()).isEqualTo(16_000);
        assertThat(before.rows().get(0).calls()).isEqualTo(32_000);
        assertThat(last.rows()).extracting(PeriodRow::exact).containsExactly(true, true, false, true, true);
        assertThat(Period.last(shop, Duration.ofSeconds(90)).observedMs()).isEqualTo(120_000);
        assertThat(Period.last(shop, Duration.ofHours(1)).observedMs()).isEqualTo(900_000);
    }

    @Test
    void noPercentileExceedsTheMaximum() {
        Random random = new Random(3);
        for (int round = 0; round < 200; round++) {
            double[] times = random.doubles(6, 1, 1.05).toArray();
            StatementStats row = Snapshots.exact("q", times);
            Snapshot earlier = Snapshots.jvm("a", 10, Snapshots.exact("q", Arrays.copyOf(times, 3)));
            Snapshot later = Snapshots.jvm("a", 20, row);
            for (Period period : List.of(Period.whole(later), Period.between(earlier, later))) {
                PeriodRow part = period.rows().get(0);
                assertThat(part.percentile(0.99)).isLessThanOrEqualTo(part.max());
                assertThat(part.max()).isLessThanOrEqualTo(row.exec().max());
            }
        }
    }

    @Test
    void afterAResetOfTheExtremesTheMaximumComesFromTheHistogram() {
        StatementStats old = Snapshots.exact("q", 1, 500);
        StatementStats row = new StatementStats(
                old.key(),
                "q",
                true,
                old.totals(),
                Map.of(),
                new Timing(2, 501, 1, 1, 0),
                old.execHistogram(),
                null,
                Timing.NONE,
                WaitProfile.NONE,
                START,
                START.plusSeconds(5),
                START,
                List.of(),
                List.of(),
                List.of());

        assertThat(Period.whole(Snapshots.jvm("a", 10, row)).rows().get(0).max())
                .isBetween(490.0, 510.0);
    }

    @Test
    void anEndpointGainsRequestsAndStatementsBetweenTwoSnapshots() {
        Snapshot earlier = Snapshots.serving("a", 10, 4, Map.of("q", 2, "idle", 1));
        EndpointStats more =
                Snapshots.serving("a", 20, 3, Map.of("q", 10)).endpoints().get(0);
        Snapshot later = Snapshots.jvm("a", 20)
                .withEndpoints(List.of(Sums.of(earlier.endpoints().get(0), more)));

        assertThat(Period.between(earlier, later).endpoints()).singleElement().satisfies(page -> {
            assertThat(page.totals()).isEqualTo(more.totals());
            assertThat(page.byStatement()).isEqualTo(more.byStatement());
            assertThat(page.percentile(0.5))
                    .isEqualTo(more.requestTime().histogram().percentile(0.5));
            assertThat(page.maxStatements()).isNull();
        });
        assertThat(Period.between(later, later).endpoints()).isEmpty();
        assertThat(Period.between(later, later).withIdleRows().endpoints())
                .extracting(PeriodEndpoint::requests)
                .containsExactly(0L);
    }

    @Test
    void anEvictedEndpointsPastIsNoGainOfOther() {
        Snapshot earlier = Snapshots.serving("a", 10, 4, Map.of("q", 2));
        EndpointStats folded = Sums.asOther(
                Snapshots.serving("a", 20, 5, Map.of("q", 2)).endpoints().get(0));

        assertThat(Period.between(earlier, Snapshots.jvm("a", 20).withEndpoints(List.of(folded)))
                        .endpoints())
                .singleElement()
                .extracting(PeriodEndpoint::name, PeriodEndpoint::requests, PeriodEndpoint::statements)
                .containsExactly("<other>", 1L, 2L);
    }

    @Test
    void theLastMinutesHaveEndpointsWithoutTheirStatements() {
        PeriodEndpoint page = Period.last(SampleSnapshots.shop(), Duration.ofMinutes(5))
                .endpoints()
                .get(0);

        assertThat(page.requests()).isEqualTo(400);
        assertThat(page.statementsPerRequest()).isEqualTo(40);
        assertThat(page.byStatement()).isNull();
    }

    @Test
    void theLastMinutesStartNoEarlierThanTheCounting() {
        Instant reset = START.plusSeconds(23);
        Snapshot young = new Snapshot(
                Snapshots.info("a", reset, 10, 0, 1),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of(new Window(START, 10_000, List.of(), List.of())),
                null,
                List.of(),
                List.of());

        assertThat(Period.last(young, Duration.ofMinutes(5)).start()).isEqualTo(reset);
    }

    @Test
    void aPercentileIsUnknownWhereTheMinutesKeptNoHistogram() {
        Period last = Period.last(SampleSnapshots.large(101), Duration.ofMinutes(2));

        assertThat(last.rows().get(99).percentile(0.99)).isPositive();
        assertThat(last.rows().get(100).percentile(0.99)).isNull();
        assertThat(last.rows().get(100).mean()).isCloseTo(0.1, withinPercentage(1e-6));
    }

    @Test
    void aHistogramOfSomeMinutesDoesNotStandForAll() {
        var minute = SampleSnapshots.large(101).windows().get(0).statements();

        assertThat(minute.get(0).plus(minute.get(100)).execHistogram()).isNull();
    }
}
