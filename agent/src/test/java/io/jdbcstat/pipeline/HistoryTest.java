package io.jdbcstat.pipeline;

import static io.jdbcstat.pipeline.TestPipeline.MILLIS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import io.jdbcstat.aggregate.control.LentSnapshot;
import io.jdbcstat.hook.Call;
import io.jdbcstat.hook.StandIn;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.Span;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.Work;
import io.jdbcstat.stats.analysis.Period;
import io.jdbcstat.stats.analysis.PeriodRow;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class HistoryTest {
    private static final long SECOND = 1000 * MILLIS;
    private static final String UPDATE = "update stock set n = ? where id = ?";

    private final TestPipeline app = new TestPipeline("");
    private final Instant start = Instant.ofEpochMilli(app.clock.epochMillis());

    private Snapshot minutes(int from, int to) {
        try (LentSnapshot loan =
                app.controls.lendPeriod(new Span(start.plusSeconds(60L * from), start.plusSeconds(60L * to)))) {
            assertThat(app.channel.log().errors()).isZero();
            return loan.snapshot();
        }
    }

    private static List<Long> seconds(Snapshot period, Work work) {
        return period.windows().stream()
                .map(window -> Math.round(window.endpoints().stream()
                                .mapToDouble(gain -> work.spentIn(gain.totals()))
                                .sum()
                        / 1000))
                .toList();
    }

    @Test
    void aBlockedStatementCountsInTheMinutesInWhichItHangs() {
        app.pass(30 * SECOND);
        app.request("POST /pay", () -> app.update(app.prepare(UPDATE), 165 * SECOND, 1));
        app.pass(50 * SECOND);

        assertThat(seconds(minutes(0, 4), Work.EXECUTING)).containsExactly(30L, 60L, 60L, 15L);
        PeriodRow hanging = Period.whole(minutes(1, 2)).rows().get(0);
        assertThat(hanging.statement().query()).isEqualTo(UPDATE);
        assertThat(hanging.calls()).isZero();
        assertThat(hanging.total()).isCloseTo(60_000, within(300.0));
        assertThat(minutes(1, 2).endpoints().get(0).name()).isEqualTo("POST /pay");
        assertThat(minutes(1, 2).endpoints().get(0).byStatement().get(0).totalExecTime())
                .isCloseTo(60_000, within(300.0));
        PeriodRow ended = Period.whole(minutes(3, 4)).rows().get(0);
        assertThat(ended.mean()).isEqualTo(165_000);
        assertThat(ended.total()).isCloseTo(15_000, within(300.0));
        assertThat(Period.whole(minutes(0, 4)).totalTime()).isCloseTo(165_000, within(1.0));
        assertThat(app.row(UPDATE).totalExecTime()).isEqualTo(165_000);
    }

    @Test
    void aBlockedBatchOfSeveralTextsCountsOnce() {
        StandIn statement = app.prepare(null);
        List.of("delete from a", "delete from b", "delete from b", "delete from b")
                .forEach(sql -> app.probe.afterSetUp(statement, "addBatch", sql));
        Call call = app.probe.beforeBatch(statement, statement);
        app.pass(64 * SECOND);
        app.probe.afterBatch(call, new int[4], null);
        call.frame.open = false;
        app.update(app.prepare(UPDATE), 60 * SECOND, 1);
        app.pass(60 * SECOND);

        assertThat(Period.whole(minutes(0, 3)).rows())
                .extracting(row -> row.statement().query(), row -> Math.round(row.total() / 1000))
                .containsExactlyInAnyOrder(
                        tuple("delete from a", 16L), tuple("delete from b", 48L), tuple(UPDATE, 60L));
    }

    @Test
    void soDoAWaitForThePoolAndAnIdleTransaction() {
        app.borrow(app.connection, 0);
        app.release(app.connection);
        app.request("POST /pay", () -> {
            app.borrow(app.connection, 90 * SECOND);
            app.connectionCall("setAutoCommit", false);
            app.update(app.prepare(UPDATE), MILLIS, 1);
            app.pass(100 * SECOND);
            app.connectionCall("commit", null);
            app.release(app.connection);
        });
        app.pass(55 * SECOND);

        Snapshot period = minutes(0, 4);
        assertThat(seconds(period, Work.WAITING)).containsExactly(60L, 30L, 0L, 0L);
        assertThat(seconds(period, Work.IDLE_IN_TRANSACTION)).containsExactly(0L, 30L, 60L, 10L);
        assertThat(period.pools().get(0).waits().timing().total()).isEqualTo(90_000);
        assertThat(minutes(2, 3).pools()).isEmpty();
        assertThat(period.transactions().get(0).commits().timing().count()).isEqualTo(1);
    }

    @Test
    void aHangingStatementThatIsEvictedCountsOnce() {
        TestPipeline small = new TestPipeline("max=20");
        StandIn blocked = small.prepare(UPDATE);
        Call call = small.probe.beforeExecute(blocked, blocked, null);
        StandIn other = small.connect("other");
        for (int minute = 0; minute < 3; minute++) {
            small.pass(60 * SECOND);
            small.snapshot();
            int round = minute;
            CompletableFuture.runAsync(() -> {
                        small.stalled = true;
                        for (int i = 0; i < 200; i++) {
                            small.update(
                                    small.prepare(other, "delete from " + (char) ('a' + round) + (char) ('a' + i % 25)),
                                    0,
                                    1);
                        }
                        small.stalled = false;
                    })
                    .join();
        }
        small.probe.afterUpdate(call, 1, null);
        call.frame.open = false;

        Snapshot snapshot = small.snapshot();
        assertThat(snapshot.info().dealloc()).isPositive();
        assertThat(Period.whole(snapshot).totalTime()).isCloseTo(180_000, within(1.0));
    }

    @Test
    void hoursLaterEveryCallAndErrorIsStillThere() {
        StandIn update = app.prepare(UPDATE);
        for (int minute = 0; minute < 130; minute++) {
            boolean bad = minute == 17;
            app.request(
                    "POST /pay",
                    () -> app.update(update, null, 2 * MILLIS, 3, bad ? new SQLException("", "40001") : null));
            app.pass(60 * SECOND - 2 * MILLIS);
        }

        StatementStats row = minutes(5, 125).statements().get(0);
        assertThat(row.calls()).isEqualTo(120);
        assertThat(row.exact()).isTrue();
        assertThat(row.errorsBySqlstate()).isEqualTo(Map.of("40001", 1L));
        assertThat(row.mainCallSite()).contains("HistoryTest");
        assertThat(minutes(18, 125).statements().get(0).errorsBySqlstate()).isEmpty();
        assertThat(minutes(5, 125).endpoints().get(0).requests()).isEqualTo(120);
        try (LentSnapshot loan = app.controls.lendWithHistory()) {
            assertThat(loan.snapshot().windows()).hasSize(131);
            assertThat(loan.snapshot().isOfPeriod()).isFalse();
            assertThat(loan.snapshot().coverage().gaps()).isEmpty();
        }
    }

    @Test
    void aResetLeavesHistoryWhole() {
        app.update(app.prepare(UPDATE), MILLIS, 1);
        app.pass(10 * SECOND);
        app.controls.reset();
        app.update(app.prepare("delete from cart"), MILLIS, 1);
        app.pass(10 * SECOND);

        assertThat(minutes(0, 1).statements()).extracting(StatementStats::calls).containsExactly(1L, 1L);
        assertThat(minutes(0, 1).sources()).isEmpty();
        try (LentSnapshot loan = app.controls.lendWithHistory()) {
            assertThat(loan.snapshot().windows().get(0).statements()).hasSize(2);
            assertThat(loan.snapshot().statements())
                    .extracting(StatementStats::calls)
                    .containsExactly(1L, 0L);
        }
    }

    @Test
    void aResetDuringAHangCountsItsTimeOnce() {
        StandIn blocked = app.prepare(UPDATE);
        Call call = app.probe.beforeExecute(blocked, blocked, null);
        app.pass(7 * SECOND);
        app.controls.reset();
        app.pass(2 * SECOND);
        app.controls.resetStatement(app.row(UPDATE).key().queryId());
        app.pass(3 * SECOND);
        app.probe.afterUpdate(call, 1, null);
        call.frame.open = false;
        app.pass(SECOND);

        assertThat(Period.whole(minutes(0, 1)).totalTime()).isCloseTo(12_000, within(1.0));
        assertThat(minutes(0, 1).windows().get(0).timeSpent()).isCloseTo(12_000, within(1.0));
        assertThat(app.row(UPDATE).totalExecTime()).isEqualTo(12_000);
    }

    @Test
    void minutesInWhichRecordingWasOffAreMissingAndNotCalm() {
        app.pass(90 * SECOND);
        app.set("sample_rate", "0");
        app.update(app.prepare(UPDATE), 120 * SECOND, 1);
        app.set("sample_rate", "auto");
        app.pass(61 * SECOND);

        assertThat(minutes(0, 4).coverage().gaps()).singleElement().satisfies(gap -> {
            assertThat(gap.from()).isCloseTo(start.plusSeconds(90), within(1, ChronoUnit.SECONDS));
            assertThat(gap.to()).isCloseTo(start.plusSeconds(210), within(1, ChronoUnit.SECONDS));
        });
    }

    @Test
    void whatWasRecordedKeepsItsRateWhenRecordingIsTurnedOff() {
        app.update(app.prepare(UPDATE), 10 * SECOND, 1);
        app.set("sample_rate", "0");
        app.pass(60 * SECOND);

        assertThat(minutes(0, 1).statements()).hasSize(1);
        assertThat(minutes(0, 1).info().sampleRate()).isEqualTo("auto");
    }

    @Test
    void aCopyThatEndsWhileRecordingIsOffIsMarkedAsMissed() {
        app.update(app.prepare(UPDATE), MILLIS, 1);
        Object operation = new Object();
        app.probe.afterCopyStart(app.probe.beforeCopy(app.connection, "copy stock from stdin"), operation, null);
        app.set("sample_rate", "0");
        assertThat(app.row(UPDATE).exact()).isTrue();

        app.probe.afterCopyEnd(operation, "COPY 3", null);

        assertThat(app.row(UPDATE).exact()).isFalse();
    }

    @Test
    void restoredFiguresBelongToNoMinute() {
        app.request("POST /pay", () -> app.update(app.prepare(UPDATE), MILLIS, 1));
        app.controls.restore(app.snapshot());
        app.pass(61 * SECOND);

        assertThat(app.row(UPDATE).calls()).isEqualTo(2);
        assertThat(minutes(0, 2).statements().get(0).calls()).isEqualTo(1);
        assertThat(minutes(0, 2).endpoints().get(0).byStatement().get(0).calls())
                .isEqualTo(1);
    }
}
