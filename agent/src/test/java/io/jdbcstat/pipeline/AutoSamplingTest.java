package io.jdbcstat.pipeline;

import static io.jdbcstat.pipeline.TestPipeline.MICROS;
import static io.jdbcstat.pipeline.TestPipeline.MILLIS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.jdbcstat.event.StatementHandle;
import io.jdbcstat.hook.StandIn;
import io.jdbcstat.stats.CallSite;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.Timing;
import java.lang.management.ManagementFactory;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AutoSamplingTest {
    private static final String HOT = "select hot";
    private static final String RARE = "select rare";

    private final TestPipeline pipeline = new TestPipeline("sample_rate=auto");
    private final StandIn hot = pipeline.prepare(HOT);
    private final StandIn rare = pipeline.prepare(RARE);

    private void runHot(int calls) {
        for (int i = 0; i < calls; i++) {
            pipeline.update(hot, 2 * MICROS, 1);
        }
    }

    @Test
    void statementUnderTheLimitIsExactBesideAHotOne() {
        for (int i = 0; i < 9000; i++) {
            runHot(55);
            pipeline.update(rare, MICROS, 1);
        }
        assertThat(pipeline.row(RARE).exact()).isTrue();
        assertThat(pipeline.row(RARE).samples()).isEqualTo(9000);
        assertThat(pipeline.row(HOT).exact()).isFalse();
        assertThat(pipeline.row(HOT).calls()).isEqualTo(9000 * 55);
    }

    @Test
    void shortBurstIsExact() {
        runHot(9000);
        pipeline.pass(1000 * MILLIS);
        assertThat(pipeline.row(HOT).exact()).isTrue();
    }

    @Test
    void hotStatementIsThinnedWithin200MsToTenThousandSamplesASecond() {
        for (long period : new long[] {2 * MICROS, 40 * MICROS}) {
            pipeline.controls.reset();
            for (long t = 0; t < 200 * MILLIS; t += period) {
                pipeline.update(hot, period, 1);
            }
            long before = pipeline.row(HOT).samples();
            for (long t = 0; t < 500 * MILLIS; t += period) {
                pipeline.update(hot, period, 1);
            }
            assertThat(pipeline.row(HOT).samples() - before).isBetween(4500L, 5500L);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 15, 30, 45, 60})
    void statementThatTurnsHotAfterALongSilenceIsThinnedWithin200Ms(int phaseMs) {
        pipeline.pass((5000 + phaseMs) * MILLIS);
        assertThat(pipeline.aggregator.sleepNanos()).isEqualTo(500 * MILLIS);
        for (int i = 0; i < 4000; i++) {
            pipeline.update(hot, 50 * MICROS, 1);
        }

        assertThat(((StatementHandle) hot.jdbcstat$handle()).threshold).isLessThan(StatementHandle.ALWAYS);
    }

    @Test
    void cooledStatementIsRecordedInFullAgain() {
        runHot(200_000);
        pipeline.pass(300 * MILLIS);
        long before = pipeline.row(HOT).samples();
        for (int i = 0; i < 500; i++) {
            pipeline.update(hot, MILLIS, 1);
        }
        assertThat(pipeline.row(HOT).samples() - before).isEqualTo(500);
        assertThat(pipeline.row(HOT).calls()).isEqualTo(200_500);
    }

    @Test
    void failuresOfAHotStatementAreAllCounted() {
        for (int i = 0; i < 50; i++) {
            runHot(5000);
            pipeline.update(hot, null, 2 * MICROS, 0, new SQLException("secret", "23505"));
        }
        assertThat(pipeline.row(HOT).errorsBySqlstate()).isEqualTo(Map.of("23505", 50L));
        assertThat(pipeline.row(HOT).calls()).isEqualTo(250_050);
    }

    @Test
    void slowExecutionOfAHotStatementIsRecordedOnceWithNearlyItsDuration() {
        SplittableRandom random = new SplittableRandom(7);
        for (long ms : new long[] {20, 20, 20, 21, 35, 400, 30_000}) {
            runHot(100_000 + random.nextInt(5000));
            pipeline.controls.resetMinMax();
            double before = pipeline.row(HOT).exec().total();
            pipeline.update(hot, ms * MILLIS, 1);
            Timing after = pipeline.row(HOT).exec();
            assertThat(after.max()).isCloseTo((double) ms, within(3.0));
            assertThat(after.total() - before).isCloseTo((double) ms, within(3.0));
        }
    }

    @Test
    void callerOfTheSlowExecutionsOfAHotStatementGetsTheirTime() {
        TestPipeline probed = new TestPipeline("sample_rate=auto");
        StandIn statement = probed.prepare(HOT);
        for (int i = 0; i < 20; i++) {
            for (int call = 0; call < 50_000; call++) {
                probed.update(statement, 2 * MICROS, 1);
            }
            probed.update(statement, 25 * MILLIS, 1);
        }
        CallSite slow = probed.row(HOT).callSites().stream()
                .min(Comparator.comparingDouble(CallSite::calls))
                .orElseThrow();
        assertThat(slow.calls()).isCloseTo(20, within(2.0));
        assertThat(slow.totalExecTime()).isCloseTo(500, within(60.0));
    }

    @Test
    void textsSkippedWithoutATallyLeaveRoomForLaterOnes() {
        StandIn plain = pipeline.prepare(null);
        for (int round = 0; round < 6; round++) {
            pipeline.stalled = true;
            for (int i = 0; i < 150_000; i++) {
                pipeline.update(plain, "select c" + (i < 130_000 ? i % 120 : round * 1_000_000 + i), 1, 1, null);
            }
            pipeline.stalled = false;
            pipeline.controls.reset();
        }
        pipeline.pass(100 * MILLIS);
        pipeline.update(rare, MICROS, 1);
        assertThat(pipeline.row(RARE).calls()).isEqualTo(1);
    }

    @Test
    void tickThatJumpsAfterAStallInventsNoSlowExecution() {
        runHot(200_000);
        pipeline.stalled = true;
        pipeline.pass(5000 * MILLIS);
        pipeline.stalled = false;
        runHot(1000);
        assertThat(pipeline.row(HOT).exec().max()).isEqualTo(0.002);
    }

    @Test
    void stalledAggregatorCostsPrecisionButNoCounts() {
        pipeline.stalled = true;
        for (int i = 0; i < 500; i++) {
            runHot(5000);
            pipeline.update(rare, MICROS, 1);
        }
        pipeline.update(hot, null, 2 * MICROS, 0, new SQLException("", "40001"));
        pipeline.stalled = false;

        assertThat(pipeline.snapshot().info().dropped()).isZero();
        StatementStats row = pipeline.row(HOT);
        assertThat(row.calls()).isEqualTo(2_500_001);
        assertThat(row.errors()).isEqualTo(1);
        assertThat(row.exact()).isFalse();
        assertThat(row.rows()).isEqualTo(2_500_000);
        assertThat(row.exec().total()).isCloseTo(5000, within(0.01));
        assertThat(pipeline.row(RARE).exact())
                .as("rare statements are thinned last")
                .isTrue();
    }

    @Test
    void skippedExecutionReadsNoClockAndCreatesNoObject() {
        runHot(200_000);
        pipeline.stalled = true;
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        long samplesBefore = pipeline.row(HOT).samples();
        pipeline.clock.reads = 0;
        long bytesBefore = threads.getCurrentThreadAllocatedBytes();
        runHot(100_000);
        long bytes = threads.getCurrentThreadAllocatedBytes() - bytesBefore;
        long reads = pipeline.clock.reads;
        long samples = pipeline.row(HOT).samples() - samplesBefore;

        assertThat(samples).isBetween(1000L, 3000L);
        // Beside those that a thread sends each second to show their order.
        assertThat(reads).isBetween(2 * samples, 2 * (samples + 2048));
        assertThat(bytes).isLessThanOrEqualTo(128 * (samples + 2048));
    }

    @Test
    void resetOfAThinnedStatementStartsFromZero() {
        runHot(200_000);
        pipeline.controls.reset();
        assertThat(pipeline.snapshot().statements()).isEmpty();
        runHot(7);
        assertThat(pipeline.row(HOT).calls()).isEqualTo(7);
        assertThat(pipeline.row(HOT).exact()).isTrue();
    }

    @Test
    void talliesOfAStatementThatStoppedAreForgottenWithoutLoss() {
        runHot(200_000);
        pipeline.pass(30_000 * MILLIS);
        assertThat(pipeline.channel.tallies().bytes()).isZero();
        assertThat(pipeline.row(HOT).calls()).isEqualTo(200_000);
    }
}
