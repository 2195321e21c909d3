package io.jdbcstat.pipeline;

import static io.jdbcstat.pipeline.TestPipeline.MICROS;
import static io.jdbcstat.pipeline.TestPipeline.MILLIS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.jdbcstat.hook.StandIn;
import io.jdbcstat.stats.CallSite;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.Timing;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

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
    void rareStatementKeepsEverySampleBesideAHotOne() {
        for (int i = 0; i < 250; i++) {
            runHot(1980);
            pipeline.update(rare, MICROS, 1);
        }
        assertThat(pipeline.row(RARE).exact()).isTrue();
        assertThat(pipeline.row(RARE).samples()).isEqualTo(250);
        assertThat(pipeline.row(HOT).exact()).isFalse();
        assertThat(pipeline.row(HOT).calls()).isEqualTo(250 * 1980);
    }

    @Test
    void shortBurstIsExact() {
        runHot(9000);
        pipeline.pass(1000 * MILLIS);
        assertThat(pipeline.row(HOT).exact()).isTrue();
    }

    @Test
    void threadInAHurrySendsAboutFiftyThousandSamplesASecondAndItsSumsStayExact() {
        SplittableRandom random = new SplittableRandom(3);
        long nanos = 0;
        long rows = 0;
        runHot(100_000);
        StatementStats before = pipeline.row(HOT);
        for (int i = 0; i < 500_000; i++) {
            long length = random.nextInt(4000);
            int count = random.nextInt(4);
            pipeline.query(hot, length, count);
            nanos += length;
            rows += count;
        }
        StatementStats after = pipeline.row(HOT);
        assertThat(after.samples() - before.samples()).isBetween(40_000L, 60_000L);
        assertThat(after.calls()).isEqualTo(600_000);
        assertThat(after.rows()).isEqualTo(100_000.0 + rows);
        assertThat(after.exec().total()).isCloseTo(200 + nanos / 1e6, within(1e-6));
        assertThat(pipeline.endpoint("<none>").totalExecTime())
                .isCloseTo(after.exec().total(), within(1e-6));
    }

    @Test
    void threadUnderFiftyThousandASecondIsNeverThinned() {
        for (int i = 0; i < 100_000; i++) {
            pipeline.update(hot, 21 * MICROS, 1);
        }
        assertThat(pipeline.row(HOT).samples()).isEqualTo(100_000);
        assertThat(pipeline.row(HOT).exact()).isTrue();
    }

    @Test
    void cooledStatementIsRecordedInFullAgain() {
        runHot(200_000);
        pipeline.pass(400 * MILLIS);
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
    void slowExecutionOfAHotStatementIsRecordedOnceWithItsDuration() {
        SplittableRandom random = new SplittableRandom(7);
        for (long ms : new long[] {20, 20, 20, 21, 35, 400, 30_000}) {
            runHot(100_000 + random.nextInt(5000));
            pipeline.controls.resetMinMax();
            double before = pipeline.row(HOT).exec().total();
            pipeline.update(hot, ms * MILLIS, 1);
            Timing after = pipeline.row(HOT).exec();
            assertThat(after.max()).isEqualTo((double) ms);
            assertThat(after.total() - before).isCloseTo((double) ms, within(1e-6));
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
        assertThat(pipeline.row(RARE).calls()).isEqualTo(500);
    }

    @Test
    void executionThatANumericRateSkipsReadsNoClock() {
        pipeline.set("sample_rate", "0.1");
        runHot(10_000);
        pipeline.stalled = true;
        long samplesBefore = pipeline.row(HOT).samples();
        pipeline.clock.reads = 0;
        runHot(100_000);
        long reads = pipeline.clock.reads;
        long samples = pipeline.row(HOT).samples() - samplesBefore;
        assertThat(samples).isBetween(7000L, 13_000L);
        assertThat(reads).isEqualTo(2 * samples);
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
