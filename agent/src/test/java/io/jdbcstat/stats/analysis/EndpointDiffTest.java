package io.jdbcstat.stats.analysis;

import static io.jdbcstat.stats.analysis.Snapshots.serving;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.jdbcstat.stats.EndpointStatement;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.SampleSnapshots;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.Span;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.WindowEndpoint;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class EndpointDiffTest {
    private static final Snapshot BEFORE = serving("a", 60, 300, Map.of("owner", 1, "pets", 2));

    @Test
    void aLoopThatDoubledIsChattierThoughOneRequestFilledACache() {
        assertThat(diff(withCacheFill("a", 50), withCacheFill("b", 100)).get(0).changes())
                .contains(EndpointChange.CHATTIER);
        assertThat(diff(withCacheFill("a", 50), withCacheFill("b", 50)).get(0).changes())
                .isEmpty();
    }

    @Test
    void twiceTheRequestsAreMoreTrafficAndNothingElse() {
        EndpointDiff page = diff(BEFORE, serving("b", 60, 600, Map.of("owner", 1, "pets", 2)))
                .get(0);

        assertThat(page.changes()).containsExactly(EndpointChange.MORE_TRAFFIC);
        assertThat(page.requests()).isEqualTo(new Change(5, 10, true));
        assertThat(page.statements()).isEmpty();
    }

    @Test
    void requestsThatStillHangAreSlowerAndNotJustFewer() {
        StatementStats hanging =
                SampleSnapshots.row("owner").calls(0, 1).unfinished(120_000).build();
        Snapshot blocked = Snapshots.jvm("b", 60, hanging)
                .withEndpoints(List.of(SampleSnapshots.endpoint("GET /", "http", 0, hanging)));

        assertThat(diff(BEFORE, blocked).get(0).changes())
                .containsExactly(EndpointChange.SLOWER, EndpointChange.LESS_TRAFFIC);
    }

    @Test
    void aLongerRunAtTheSameRateIsNoChange() {
        assertThat(diff(BEFORE, serving("b", 120, 610, Map.of("owner", 1, "pets", 2)))
                        .get(0)
                        .changes())
                .isEmpty();
    }

    @Test
    void chattierCodeNamesItsStatementsAlsoWhenTheTotalStays() {
        EndpointDiff page = diff(BEFORE, serving("b", 60, 100, Map.of("owner", 1, "visits", 8)))
                .get(0);

        assertThat(page.changes()).contains(EndpointChange.CHATTIER, EndpointChange.LESS_TRAFFIC);
        assertThat(page.statementsPerRequest()).isEqualTo(new Change(3, 9, true));
        assertThat(page.statements())
                .extracting(
                        StatementGrowth::query,
                        StatementGrowth::callsPerRequestBefore,
                        StatementGrowth::callsPerRequestAfter)
                .containsExactly(tuple("visits", 0.0, 8.0), tuple("pets", 2.0, 0.0));
    }

    @Test
    void aFewRequestsThatAreAllAlikeShowOneStatementMore() {
        assertThat(diff(serving("a", 60, 2, Map.of("q", 4)), serving("b", 60, 2, Map.of("q", 5)))
                        .get(0)
                        .changes())
                .containsExactly(EndpointChange.CHATTIER);
    }

    @Test
    void requestsThatVaryByChanceAreSeldomCalledChattier() {
        Random random = new Random(1);
        int alarms = 0;
        for (int round = 0; round < 100; round++) {
            alarms += diff(varied(random, 10), varied(random, 10))
                            .get(0)
                            .statementsPerRequest()
                            .noise()
                    ? 0
                    : 1;
        }
        assertThat(alarms).isLessThanOrEqualTo(1);
        assertThat(diff(varied(random, 10), varied(random, 40)).get(0).changes())
                .contains(EndpointChange.CHATTIER);
    }

    @Test
    void chanceIsSeldomChattierInHistoryWhichKeepsNoMaximum() {
        Random random = new Random(1);
        int alarms = 0;
        for (int round = 0; round < 100; round++) {
            EndpointDiff page = diff(asHistory(varied(random, 10)), asHistory(varied(random, 10)))
                    .get(0);
            alarms += page.statementsPerRequest().noise() ? 0 : 1;
        }

        assertThat(alarms).isLessThanOrEqualTo(1);
        assertThat(diff(asHistory(varied(random, 10)), asHistory(varied(random, 40)))
                        .get(0)
                        .changes())
                .contains(EndpointChange.CHATTIER);
    }

    @Test
    void aStatementThatMayHaveBeenInOtherHasNotGrown() {
        EndpointStats page = BEFORE.endpoints().get(0);
        List<EndpointStatement> cut =
                List.of(page.byStatement().get(0), page.byStatement().get(1).asOther());

        assertThat(diff(BEFORE.withEndpoints(List.of(page.withDetails(cut, List.of()))), BEFORE)
                        .get(0)
                        .statements())
                .isEmpty();
    }

    @Test
    void changedEndpointsComeFirstAndAnOlderFileShowsNone() {
        Snapshot shop = SampleSnapshots.shop();
        Snapshot without = shop.withEndpoints(shop.endpoints().subList(0, 2));

        assertThat(diff(without, shop))
                .extracting(EndpointDiff::changes)
                .containsExactly(Set.of(EndpointChange.NEW), Set.of(), Set.of());
        assertThat(diff(shop, without).get(0).changes()).containsExactly(EndpointChange.GONE);
        assertThat(diff(shop.withEndpoints(List.of()), shop)).isEmpty();
    }

    /** Ten requests with this loop, of which one also sends 200 other statements. */
    private static Snapshot withCacheFill(String host, int repeats) {
        Snapshot usual = serving(host, 60, 9, Map.of("loop", repeats));
        Snapshot first = serving(host, 60, 1, Map.of("loop", repeats, "fill", 200));
        return usual.withEndpoints(
                List.of(Sums.of(usual.endpoints().get(0), first.endpoints().get(0))));
    }

    /** 40 requests, each with 1 to {@code most} statements. */
    private static Snapshot varied(Random random, int most) {
        EndpointStats page = random.ints(40, 1, most + 1)
                .mapToObj(calls ->
                        serving("a", 60, 1, Map.of("q", calls)).endpoints().get(0))
                .reduce(Sums::of)
                .orElseThrow();
        return Snapshots.jvm("a", 60).withEndpoints(List.of(page));
    }

    private static Snapshot asHistory(Snapshot jvm) {
        EndpointStats page = jvm.endpoints().get(0);
        List<EndpointStatement> parts = page.byStatement().stream()
                .map(part ->
                        new EndpointStatement(part.key(), part.calls(), 0, part.rows(), part.totalExecTime(), null))
                .toList();
        WindowEndpoint gain = new WindowEndpoint(page.name(), page.totals(), null);
        return jvm.withEndpoints(List.of(Gains.endpoint(gain, page.kind(), true, parts, Span.ALWAYS)));
    }

    private static List<EndpointDiff> diff(Snapshot before, Snapshot after) {
        return Diff.of(Period.whole(before), Period.whole(after)).endpoints();
    }
}
