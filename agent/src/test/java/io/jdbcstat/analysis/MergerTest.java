package io.jdbcstat.analysis;

import static io.jdbcstat.analysis.Snapshots.exact;
import static io.jdbcstat.analysis.Snapshots.jvm;
import static io.jdbcstat.analysis.Snapshots.measured;
import static io.jdbcstat.analysis.Snapshots.times;
import static io.jdbcstat.snapshot.SampleSnapshots.START;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.jdbcstat.format.SnapshotJson;
import io.jdbcstat.snapshot.SampleSnapshots;
import io.jdbcstat.snapshot.Snapshot;
import io.jdbcstat.snapshot.SourceTotals;
import io.jdbcstat.snapshot.StatementKey;
import io.jdbcstat.snapshot.StatementStats;
import io.jdbcstat.snapshot.WindowRow;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.DoubleStream;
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
        String json = SnapshotJson.toJson(merge(10, one, one));
        Snapshot two = SnapshotJson.read(new ByteArrayInputStream(json.getBytes(StandardCharsets.UTF_8)));

        StatementStats update = two.statements().get(0);
        assertThat(update.errorsBySqlstate()).containsEntry("40001", 14L);
        assertThat(update.callSites()).singleElement().satisfies(site -> {
            assertThat(site.calls()).isEqualTo(2400);
            assertThat(site.stacks().get(0).calls()).isEqualTo(2400);
        });
        assertThat(two.findings()).isEqualTo(one.findings());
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

    private static Snapshot merge(int maxRows, Snapshot... snapshots) {
        Merger merger = new Merger(maxRows);
        Arrays.stream(snapshots).forEach(merger::add);
        return merger.result();
    }
}
