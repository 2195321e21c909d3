package io.jdbcstat.pipeline;

import static io.jdbcstat.pipeline.TestPipeline.MICROS;
import static io.jdbcstat.pipeline.TestPipeline.MILLIS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.jdbcstat.hook.StandIn;
import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.Figure;
import io.jdbcstat.stats.StatementStats;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A statement that has run often, so that nothing about it is new. */
class ExecutionsTest {
    private static final String TEXT = "update t set v = ?";
    private static final int WARM = 5000;

    private final TestPipeline pipeline = new TestPipeline("sample_rate=1");
    private final StandIn statement = pipeline.prepare(TEXT);

    @BeforeEach
    void repeat() {
        for (int i = 0; i < WARM; i++) {
            pipeline.update(statement, MICROS, 2);
        }
    }

    @Test
    void eachRepeatIsTimedWithTwoClockReads() {
        long before = pipeline.clock.reads;
        for (int i = 0; i < 100; i++) {
            pipeline.update(statement, 3 * MICROS, 2);
        }

        assertThat(pipeline.clock.reads - before).isEqualTo(200);
        StatementStats row = pipeline.row(TEXT);
        assertThat(row.exec().count()).isEqualTo(WARM + 100);
        assertThat(row.exec().total()).isEqualTo(5.3);
        assertThat(row.rows()).isEqualTo(2 * (WARM + 100));
        assertThat(row.exact()).isTrue();
    }

    @Test
    void failedAndSlowRepeatsKeepTheirDetails() {
        pipeline.update(statement, null, MICROS, 0, new SQLException("", "40001"));
        pipeline.update(statement, 2000 * MILLIS, 2);

        StatementStats row = pipeline.row(TEXT);
        assertThat(row.errorsBySqlstate()).containsEntry("40001", 1L);
        assertThat(row.slowExamples()).hasSize(1);
    }

    @Test
    void lastNextCountsThoughItsEventWasReadMeanwhile() {
        StandIn rows = pipeline.open(pipeline.prepare("select v from t"), MICROS);
        pipeline.next(rows, 0, true);
        pipeline.next(rows, 2000 * MILLIS, false);

        assertThat(pipeline.row("select v from t").totals().get(Figure.FETCH_TIME))
                .isCloseTo(2000, within(0.01));
    }

    @ParameterizedTest
    @CsvSource({
        "'begin; update t set v = 1', idle in transaction",
        "'begin; update t set v = 1; end', idle",
        "'begin pay(1); end', idle",
        "commit and chain, idle in transaction",
        "rollback and chain, idle in transaction",
        "commit and no chain, idle"
    })
    void textLeavesATransactionOpenAsOnTheServer(String sql, String state) {
        pipeline.borrow(pipeline.connection, MICROS);
        pipeline.update(statement, sql, MICROS, 0, null);

        assertThat(pipeline.snapshot().activity()).extracting(Activity::state).containsExactly(state);
    }

    @Test
    void changedSettingHoldsForTheNextRepeat() {
        pipeline.set("ignore", "update");
        pipeline.update(statement, MICROS, 2);

        assertThat(pipeline.row(TEXT).exec().count()).isEqualTo(WARM);
    }

    @Test
    void threadThatTakesOverTheConnectionIsTheOneShown() {
        CompletableFuture.runAsync(
                        () -> pipeline.update(statement, MICROS, 2), task -> new Thread(task, "successor").start())
                .join();

        assertThat(pipeline.snapshot().activity().get(0).thread()).isEqualTo("successor");
        assertThat(pipeline.row(TEXT).exec().count()).isEqualTo(WARM + 1);
    }

    @Test
    void anotherTextPreparedAfterTheRepeatsGetsItsOwnRow() {
        pipeline.update(pipeline.prepare(TEXT), MICROS, 2);
        pipeline.update(pipeline.prepare("delete from t"), MICROS, 2);

        assertThat(pipeline.row(TEXT).exec().count()).isEqualTo(WARM + 1);
        assertThat(pipeline.row("delete from t").exec().count()).isOne();
    }
}
