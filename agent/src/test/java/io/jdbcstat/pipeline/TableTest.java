package io.jdbcstat.pipeline;

import static io.jdbcstat.pipeline.TestPipeline.MICROS;
import static io.jdbcstat.pipeline.TestPipeline.MILLIS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import io.jdbcstat.hook.Call;
import io.jdbcstat.hook.ConnectionMethods;
import io.jdbcstat.hook.StandIn;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Figure;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.Timing;
import io.jdbcstat.stats.WaitProfile;
import io.jdbcstat.stats.Window;
import io.jdbcstat.stats.WindowRow;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class TableTest {
    private static long sumOfCalls(Snapshot snapshot) {
        return snapshot.statements().stream().mapToLong(StatementStats::calls).sum();
    }

    @Test
    void fullQueueDropsScaledSamplesAndCountsThem() {
        TestPipeline pipeline = new TestPipeline("sample_rate=0.5");
        StandIn statement = pipeline.prepare("select v");
        pipeline.stalled = true;
        for (int i = 0; i < 1_000_000; i++) {
            pipeline.update(statement, 1, 1);
        }
        Snapshot snapshot = pipeline.snapshot();
        assertThat(snapshot.info().dropped()).isPositive().isCloseTo(1_000_000 - sumOfCalls(snapshot), within(25_000L));
        assertThat(pipeline.row("select v").exact()).isFalse();
    }

    @Test
    void unknownRowsAndSharedTimesAreNotExact() {
        TestPipeline pipeline = new TestPipeline("");
        pipeline.batch(pipeline.prepare(null), new int[] {1, 1}, "delete from known", "delete from known");
        pipeline.batch(pipeline.prepare(null), new int[] {-2, -2}, "delete from rewritten", "delete from rewritten");
        pipeline.batch(pipeline.prepare(null), new int[] {1, 1}, "delete from first", "delete from second");
        assertThat(pipeline.snapshot().statements())
                .hasSize(4)
                .allMatch(row ->
                        row.callsError() == 0 && row.exact() == row.query().endsWith("known"));
    }

    @Test
    void waitProfileAddsUpToTheMeasuredTimeUnderLightTraffic() {
        TestPipeline pipeline = new TestPipeline("");
        StandIn statement = pipeline.prepare("select v");
        for (int i = 0; i < 400; i++) {
            pipeline.update(statement, MILLIS, 1);
            pipeline.pass(i % 20 == 0 ? 900 * MILLIS : 0);
        }
        assertThat(pipeline.row("select v").waitProfile()).isEqualTo(new WaitProfile(400, 0, 0, 0));
    }

    @Test
    void deviationStaysAccurateFarFromZero() {
        TestPipeline pipeline = new TestPipeline("sample_rate=1");
        StandIn statement = pipeline.prepare("select v");
        pipeline.stalled = true;
        for (int i = 0; i < 10_000; i++) {
            pipeline.update(statement, 3_600_000 * MILLIS + (i % 2 == 0 ? MICROS : -MICROS), 1);
        }
        assertThat(pipeline.row("select v").exec().stddev()).isCloseTo(0.001, within(1e-6));
    }

    @Test
    void percentilesAreWithinTwoPercentFromAMicrosecondToAnHour() {
        TestPipeline pipeline = new TestPipeline("sample_rate=1");
        StandIn statement = pipeline.prepare("select v");
        pipeline.stalled = true;
        for (double nanos = 1e3; nanos < 3.7e12; nanos *= 1.037) {
            pipeline.controls.reset();
            pipeline.update(statement, (long) nanos, 1);
            assertThat(pipeline.row("select v").execHistogram().percentile(0.5) * 1e6 / nanos)
                    .isCloseTo(1, within(0.02));
        }
    }

    @Test
    void busyRowSurvivesAFloodAndSumsStayTrue() {
        TestPipeline pipeline = new TestPipeline("sample_rate=1,max=100");
        StandIn busy = pipeline.prepare("select busy");
        StandIn once = pipeline.prepare("select once");
        StandIn plain = pipeline.prepare(null);
        pipeline.update(once, MICROS, 1);
        for (int i = 0; i < 5; i++) {
            pipeline.update(busy, MICROS, 1);
        }
        for (int i = 0; i < 50_000; i++) {
            pipeline.update(plain, "select c" + i, 20 * MICROS, 1, null);
        }
        pipeline.controls.resetMinMax();
        pipeline.update(once, MICROS, 1);

        Snapshot snapshot = pipeline.snapshot();
        assertThat(snapshot.statements()).hasSizeBetween(90, 100);
        assertThat(sumOfCalls(snapshot)).isEqualTo(50_007);
        assertThat(snapshot.statements().stream()
                        .mapToDouble(StatementStats::rows)
                        .sum())
                .isEqualTo(50_007);
        assertThat(pipeline.row("select busy").calls()).isEqualTo(5);
        assertThat(pipeline.row("select once").calls())
                .as("counts again after its eviction")
                .isEqualTo(1);
        assertThat(snapshot.info().dealloc()).isEqualTo(pipeline.row("<other>").calls());
    }

    @Test
    void resultSetThatIsNeverClosedReportsEveryRow() {
        TestPipeline pipeline = new TestPipeline("sample_rate=1");
        StandIn rows = pipeline.open(pipeline.prepare("select v"), MICROS);
        for (int read = 1; read <= 20; read++) {
            pipeline.next(rows, MICROS, true);
            pipeline.pass(read * (10 * MILLIS));
            assertThat(pipeline.row("select v").rows()).isEqualTo(read);
        }
        assertThat(pipeline.row("select v").calls()).isEqualTo(1);
    }

    @Test
    void rowsThatAnotherThreadReadsCountEvenIfTheyArriveBeforeTheFirstExecution() {
        TestPipeline pipeline = new TestPipeline("sample_rate=1");
        StandIn rows = pipeline.open(pipeline.prepare("select v"), MICROS);
        CompletableFuture.runAsync(() -> {
                    pipeline.next(rows, MICROS, true);
                    pipeline.next(rows, MICROS, true);
                    pipeline.next(rows, MICROS, false);
                })
                .join();

        assertThat(pipeline.row("select v"))
                .extracting(StatementStats::calls, StatementStats::rows)
                .containsExactly(1L, 2.0);
    }

    @Test
    void gapThatAnotherThreadEndsCountsEvenIfItArrivesBeforeTheFirstExecution() {
        TestPipeline pipeline = new TestPipeline("sample_rate=1");
        pipeline.stalled = true;
        pipeline.borrow(pipeline.connection, MICROS);
        pipeline.connectionCall("setAutoCommit", false);
        pipeline.update(pipeline.prepare("update t set v = v"), MICROS, 1);
        pipeline.pass(7 * MILLIS);
        CompletableFuture.runAsync(() -> pipeline.connectionCall("commit", null))
                .join();

        assertThat(pipeline.row("update t set v = v"))
                .extracting(StatementStats::calls, StatementStats::idleInTransactionTime)
                .containsExactly(1L, 7.0);
    }

    @Test
    void gapAfterAnEmptyBatchBelongsToTheStatementBeforeThat() {
        TestPipeline pipeline = new TestPipeline("sample_rate=1");
        pipeline.connectionCall("setAutoCommit", false);
        pipeline.update(pipeline.prepare("delete from t"), MICROS, 1);
        pipeline.batch(pipeline.prepare("insert into t select v"));
        pipeline.pass(3 * MILLIS);
        pipeline.batch(pipeline.prepare(null));
        pipeline.pass(4 * MILLIS);
        pipeline.connectionCall("commit", null);

        assertThat(pipeline.snapshot().statements())
                .extracting(StatementStats::query, StatementStats::idleInTransactionTime)
                .containsExactly(tuple("delete from t", 7.0));
    }

    @Test
    void gapOnALazyWrapperCountsOnceAndGivesItsTextNoRow() {
        TestPipeline pipeline = new TestPipeline("sample_rate=1");
        StandIn wrapper = new StandIn();
        pipeline.connectionCall(wrapper, "setAutoCommit", false);
        StandIn logical = pipeline.prepare(wrapper, "delete from t");
        Call outer = pipeline.probe.beforeExecute(logical, logical, null);
        pipeline.connectionCall("setAutoCommit", false);
        pipeline.update(pipeline.prepare("delete from shard"), MICROS, 1);
        pipeline.probe.afterUpdate(outer, 1, null);
        outer.frame.open = false;
        pipeline.pass(7 * MILLIS);
        Call commit = pipeline.probe.beforeConnectionCall(wrapper, wrapper, ConnectionMethods.COMMIT);
        pipeline.connectionCall("commit", null);
        pipeline.probe.afterConnectionCall(commit, wrapper, ConnectionMethods.COMMIT, null, null);
        commit.open = false;

        assertThat(pipeline.snapshot().statements())
                .extracting(StatementStats::query, StatementStats::idleInTransactionTime)
                .containsExactly(tuple("delete from shard", 7.0));
        assertThat(pipeline.endpoint(EndpointStats.NONE).totals().get(Figure.IDLE_TIME))
                .isEqualTo(7);
    }

    @Test
    void rowIsInexactOnceAnExecutionPassedUnseen() {
        for (String rate : List.of("0", "0.000001")) {
            TestPipeline pipeline = new TestPipeline("sample_rate=1");
            StandIn statement = pipeline.prepare("select v");
            pipeline.update(statement, MICROS, 1);
            pipeline.set("sample_rate", rate);
            pipeline.update(statement, MICROS, 1);
            pipeline.set("sample_rate", "1");
            pipeline.update(pipeline.prepare("select later"), MICROS, 1);
            assertThat(pipeline.row("select v").calls()).isEqualTo(1);
            assertThat(pipeline.row("select v").exact()).isFalse();
            assertThat(pipeline.row("select later").exact()).isTrue();
        }
    }

    @Test
    void rowThatDrewNoWeightedSampleStillAdmitsAnError() {
        TestPipeline pipeline = new TestPipeline("sample_rate=1");
        StandIn statement = pipeline.prepare("select v");
        pipeline.update(statement, MICROS, 1);
        pipeline.set("sample_rate", "0.0001");
        for (int i = 0; i < 100; i++) {
            pipeline.update(statement, MICROS, 1);
        }
        assertThat(pipeline.row("select v").callsError()).isGreaterThan(100);
    }

    @Test
    void windowsHoldTheLastFifteenMinutes() {
        TestPipeline pipeline = new TestPipeline("sample_rate=1");
        StandIn statement = pipeline.prepare("select v");
        pipeline.pass(1000 * MILLIS);
        for (int minute = 1; minute <= 20; minute++) {
            pipeline.pass(minute == 1 ? 0 : 60_000 * MILLIS);
            for (int i = 0; i < minute; i++) {
                pipeline.update(statement, MILLIS, 2);
            }
        }
        List<Window> windows = pipeline.snapshot().windows();
        assertThat(windows).hasSize(15);
        for (int i = 0; i < 15; i++) {
            WindowRow row = windows.get(i).statements().get(0);
            assertThat(row.calls()).isEqualTo(i + 6);
            assertThat(row.rows()).isEqualTo(2 * (i + 6));
            assertThat(row.execHistogram().totalCount()).isEqualTo(i + 6);
        }
        assertThat(pipeline.row("select v").execHistogram().totalCount()).isEqualTo(210);
    }

    @Test
    void onlyTheTopHundredOfAMinuteKeepHistograms() {
        TestPipeline pipeline = new TestPipeline("sample_rate=1");
        for (int i = 1; i <= 150; i++) {
            pipeline.update(pipeline.prepare("select c" + i), i * MICROS, 1);
        }
        assertThat(pipeline.snapshot().windows().get(0).statements())
                .hasSize(150)
                .allMatch(row -> (row.execHistogram() != null) == (row.totalExecTime() > 0.0505));
    }

    @Test
    void restoreAddsToTheRunningFiguresButNotToTheRunningMinute() {
        TestPipeline first = new TestPipeline("sample_rate=1");
        first.connectionCall("setAutoCommit", false);
        first.update(first.prepare("delete from t"), 2 * MILLIS, 3);
        first.connectionCall("commit", null);
        Snapshot saved = first.snapshot();

        TestPipeline second = new TestPipeline("sample_rate=1");
        second.pass(121_000 * MILLIS);
        second.update(second.prepare("delete from t"), 4 * MILLIS, 1);
        second.controls.restore(saved);

        Snapshot both = second.snapshot();
        assertThat(second.row("delete from t").exec()).isEqualTo(new Timing(2, 6, 2, 4, 2));
        assertThat(second.row("delete from t").rows()).isEqualTo(4);
        assertThat(both.transactions()).isEqualTo(saved.transactions());
        assertThat(both.windows())
                .extracting(window -> window.statements().stream()
                        .mapToDouble(WindowRow::rows)
                        .sum())
                .containsExactly(3.0, 0.0, 1.0);
    }
}
