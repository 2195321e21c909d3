package io.jdbcstat.stats.analysis;

import static io.jdbcstat.stats.SampleSnapshots.START;
import static io.jdbcstat.stats.analysis.Snapshots.exact;
import static io.jdbcstat.stats.analysis.Snapshots.jvm;
import static io.jdbcstat.stats.analysis.Snapshots.measured;
import static io.jdbcstat.stats.analysis.Snapshots.merge;
import static io.jdbcstat.stats.analysis.Snapshots.times;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.jdbcstat.stats.CallSite;
import io.jdbcstat.stats.EndpointStatement;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Finding;
import io.jdbcstat.stats.RequestExample;
import io.jdbcstat.stats.SampleSnapshots;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.SourceTotals;
import io.jdbcstat.stats.Span;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.Window;
import io.jdbcstat.stats.WindowEndpoint;
import io.jdbcstat.stats.WindowRow;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MergerTest {
    @Test
    void momentsAndPercentilesAreThoseOfAllCallsTogether() {
        Random random = new Random(1);
        double[] fast = random.doubles(9_700, 1, 2).toArray();
        double[] slow = random.doubles(300, 100, 900).toArray();
        double[] all = DoubleStream.concat(Arrays.stream(fast), Arrays.stream(slow))
                .sorted()
                .toArray();

        StatementStats row = merge(10, jvm("a", 60, exact("q", fast)), jvm("b", 60, exact("q", slow)))
                .statements()
                .get(0);

        assertThat(row.calls()).isEqualTo(10_000);
        assertThat(row.exact()).isTrue();
        assertThat(row.exec().stddev()).isCloseTo(exact("q", all).exec().stddev(), withinPercentage(1e-6));
        assertThat(row.exec().min()).isEqualTo(all[0]);
        assertThat(row.exec().max()).isEqualTo(all[9_999]);
        assertThat(row.execHistogram().percentile(0.95)).isCloseTo(all[9_499], withinPercentage(2));
        assertThat(row.execHistogram().percentile(0.99)).isCloseTo(all[9_899], withinPercentage(2));
    }

    @Test
    void aSampledSourceCountsByItsWeightAndMakesTheRowAnEstimate() {
        StatementStats row = merge(
                        10,
                        jvm("a", 60, exact("q", times(100, 1))),
                        jvm("b", 60, measured("q", START, 100, times(9, 50))))
                .statements()
                .get(0);

        assertThat(row.calls()).isEqualTo(1000);
        assertThat(row.samples()).isEqualTo(109);
        assertThat(row.exact()).isFalse();
        assertThat(row.callsVariance()).isEqualTo(9 * 100 * 99);
        assertThat(row.execHistogram().percentile(0.5)).isCloseTo(50, withinPercentage(2));
    }

    @Test
    void keepsEachSourceAlsoThroughASecondMerge() {
        Snapshot first = merge(10, jvm("a", 60, exact("q", 1, 1)), jvm("b", 30, exact("q", 8)));
        Snapshot second = merge(10, first, jvm("c", 10, exact("r", 2)));

        assertThat(second.sources())
                .extracting(source -> source.info().host(), SourceTotals::calls, SourceTotals::totalExecTime)
                .containsExactly(tuple("a", 2.0, 2.0), tuple("b", 1.0, 8.0), tuple("c", 1.0, 2.0));
        assertThat(second.info().observedMs()).isEqualTo(100_000);
    }

    @Test
    void everySectionAddsUpAndSurvivesAFile() throws IOException {
        Snapshot one = SampleSnapshots.shop();
        String json = SampleSnapshots.toJson(merge(10, one, one));
        Snapshot two = SampleSnapshots.fromJson(json);

        StatementStats update = two.statements().get(0);
        assertThat(update.errorsBySqlstate()).containsEntry("40001", 14L);
        assertThat(update.callSites()).singleElement().satisfies(site -> {
            assertThat(site.calls()).isEqualTo(2400);
            assertThat(site.stacks().get(0).calls()).isEqualTo(2400);
        });
        assertThat(two.findings()).singleElement().satisfies(finding -> {
            assertThat(finding.occurrences()).isEqualTo(2400);
            assertThat(finding.totalTime()).isEqualTo(2 * one.findings().get(0).totalTime());
        });
        assertThat(two.pools().get(0).borrowed()).isEqualTo(4);
        assertThat(two.pools().get(0).borrowSites().get(0).samples()).isEqualTo(620);
        assertThat(two.lastBorrowTimeout().source()).isEqualTo("4242@shop");
        assertThat(two.windows().get(0).endpoints().get(0).requests()).isEqualTo(160);
        assertThat(two.sources().get(0).exact()).isFalse();
        assertThat(two.pools().get(0).timeouts()).isEqualTo(4);
        assertThat(two.transactions().get(0).commits().timing().count()).isEqualTo(2386);
        assertThat(two.windows()).hasSize(15);
        assertThat(two.windows().get(0).statements().get(0).calls()).isEqualTo(6400);
        assertThat(two.info().dropped()).isEqualTo(2 * one.info().dropped());
        assertThat(two.activity()).isEmpty();
    }

    @Test
    void rowsPastTheLimitAreFoldedAndSumsStayTrue() {
        Snapshot large = SampleSnapshots.large(50);
        Snapshot merged = merge(10, large, large);

        assertThat(merged.statements()).hasSize(10).anyMatch(row -> row.key().equals(StatementKey.OTHER));
        assertThat(Period.whole(merged).calls())
                .isEqualTo(2 * Period.whole(large).calls());
        assertThat(merged.windows().get(0).statements()).hasSize(10);
        assertThat(callsOfFirstMinute(merged)).isEqualTo(2 * callsOfFirstMinute(large));
        assertThat(merged.info().dealloc()).isGreaterThan(2 * large.info().dealloc());
    }

    @Test
    void aRowThatComesBackAfterBeingFoldedIsNotExact() {
        Snapshot merged = merge(
                2,
                jvm("a", 60, exact("big", 9), exact("small", 1), exact("tiny", 0.5)),
                jvm("b", 60, exact("small", 99)));

        assertThat(merged.statements())
                .extracting(StatementStats::query, StatementStats::calls, StatementStats::exact)
                .containsExactly(tuple("small", 1L, false), tuple("<other>", 3L, true));
    }

    @Test
    void endpointsAddUpAndKeepTheWorstExamples() {
        Snapshot merged = merge(
                10,
                Snapshots.serving("a", 60, 10, Map.of("q", 1, "r", 1)),
                Snapshots.serving("b", 60, 5, Map.of("q", 30)));

        EndpointStats page = merged.endpoints().get(0);
        assertThat(List.of(page.requests(), page.statements(), page.maxStatements()))
                .containsExactly(15L, 170L, 30L);
        assertThat(page.requestTime().histogram().totalCount()).isEqualTo(15);
        assertThat(page.byStatement())
                .extracting(EndpointStatement::calls, EndpointStatement::maxCalls)
                .containsExactly(tuple(160.0, 30L), tuple(10.0, 1L));
        assertThat(page.examples()).extracting(RequestExample::statements).containsExactly(30L);
        assertThat(merged.sources())
                .extracting(
                        source -> source.endpoints().get(0).statementsPerRequest(),
                        source -> source.statements().get(0).calls())
                .containsExactly(tuple(2.0, 10.0), tuple(30.0, 150.0));
    }

    @Test
    void endpointsPastTheLimitAreFoldedAndNameNoFoldedStatement() {
        Snapshot shop = SampleSnapshots.shop();
        Snapshot merged = merge(1, shop);

        assertThat(merged.endpoints())
                .extracting(EndpointStats::name)
                .containsExactly("POST /checkout", "<other>", "<none>");
        assertThat(merged.endpoints().get(1).statements()).isEqualTo(48_000);
        assertThat(merged.endpoints())
                .flatMap(EndpointStats::byStatement)
                .allMatch(part -> part.key().equals(StatementKey.OTHER));
        assertThat(merged.windows().get(0).endpoints())
                .extracting(WindowEndpoint::name)
                .containsExactlyInAnyOrder("POST /checkout", "<other>", "<none>");
        assertThat(merged.findings()).isEmpty();
    }

    @Test
    void findingsStayApartByEndpointAndAreRanked() {
        Snapshot a = jvm("a", 60)
                .withFindings(List.of(finding("GET /a", 5, 10), finding("GET /b", 5, 40), finding("start", 1, 900)));
        Snapshot b = jvm("b", 60).withFindings(List.of(finding("GET /a", 2, 35)));

        assertThat(merge(10, a, b).findings())
                .extracting(Finding::endpoint, Finding::occurrences, Finding::totalTime)
                .containsExactly(tuple("GET /a", 7L, 45.0), tuple("GET /b", 5L, 40.0), tuple("start", 1L, 900.0));
    }

    @Test
    void callSitesPastTheLimitKeepTheirTimeUnderOther() {
        Snapshot[] jvms = IntStream.rangeClosed(1, 20)
                .mapToObj(i -> jvm(
                        "h" + i,
                        60,
                        SampleSnapshots.row("q").calls(10, i).site("site" + i).build()))
                .toArray(Snapshot[]::new);

        List<CallSite> sites = merge(10, jvms).statements().get(0).callSites();
        assertThat(sites).hasSize(17);
        assertThat(sites.get(0).frame()).isEqualTo("site20");
        assertThat(sites.get(16))
                .extracting(CallSite::frame, CallSite::totalExecTime, CallSite::samples)
                .containsExactly("<other>", 100.0, 80L);
    }

    @Test
    void aSourceLeavesOutNestedCalls() {
        StatementStats nested = exact("inner", 50, 50).as(new StatementKey(5, "db", null, false), "inner", false);

        assertThat(merge(10, jvm("a", 60, exact("outer", 101), nested)).sources())
                .singleElement()
                .satisfies(source -> {
                    assertThat(List.of(source.calls(), source.totalExecTime(), source.p99ExecTime()))
                            .containsExactly(1.0, 101.0, 101.0);
                    assertThat(source.exact()).isTrue();
                });
    }

    @Test
    void theSourcesOfALargeFleetShareABoundAndStillAddUp() {
        Snapshot one = SampleSnapshots.large(150).withWindows(List.of());
        Snapshot merged = merge(200, Collections.nCopies(200, one).toArray(Snapshot[]::new));

        assertThat(merged.sources()).allSatisfy(source -> {
            assertThat(source.statements()).hasSize(101);
            assertThat(source.statements().stream()
                            .mapToDouble(WindowRow::calls)
                            .sum())
                    .isEqualTo(source.calls());
        });
    }

    @Test
    void aFleetsRateIsByTheClock() {
        Snapshot nextDay = SampleSnapshots.of(Snapshots.info("c", START.plusSeconds(86_400), 40, 0, 1));
        Period fleet = Period.whole(merge(
                10, jvm("a", 60, exact("q", times(600, 1))), jvm("b", 30, exact("q", times(400, 1))), nextDay));

        assertThat(fleet.observedMs()).isEqualTo(130_000);
        assertThat(fleet.clockMs()).isEqualTo(100_000);
        assertThat(fleet.perClockSecond(fleet.calls())).isEqualTo(10);
        Snapshot shop = SampleSnapshots.shop();
        assertThat(Period.last(merge(10, shop, shop), Duration.ofMinutes(5)).clockMs())
                .isEqualTo(300_000);
        Span five = Span.of(START.plusSeconds(120), Duration.ofMinutes(5));
        assertThat(Period.whole(Cut.of(merge(10, shop, shop), five)).clockMs()).isEqualTo(300_000);
    }

    @Test
    void anHourOfHistoryIsNotTakenForAMinute() {
        Snapshot shop = SampleSnapshots.shop();
        Window hour =
                new Window(START, 3_600_000, 3_600_000, shop.windows().get(0).statements(), List.of(), 1, Map.of());

        assertThat(merge(10, shop, shop.withWindows(List.of(hour))).windows())
                .isEqualTo(merge(10, shop).windows());
    }

    private static Finding finding(String endpoint, long occurrences, double time) {
        return new Finding(
                "pool_timeout",
                new StatementKey(StatementKey.UNKNOWN_ID, "db", null, true),
                "<unknown>",
                null,
                "",
                "",
                null,
                Map.of(),
                endpoint,
                occurrences,
                time,
                START,
                List.of());
    }

    @Test
    void refusesAnotherNormaliserVersion() {
        Snapshot newer = SampleSnapshots.of(Snapshots.info("b", START, 60, 0, 2));

        assertThatThrownBy(() -> merge(10, jvm("a", 60), newer))
                .isInstanceOf(IncomparableException.class)
                .hasMessageContaining("versions 1 and 2");
    }

    private static double callsOfFirstMinute(Snapshot snapshot) {
        return snapshot.windows().get(0).statements().stream()
                .mapToDouble(WindowRow::calls)
                .sum();
    }
}
