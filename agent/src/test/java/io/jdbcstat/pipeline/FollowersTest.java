package io.jdbcstat.pipeline;

import static io.jdbcstat.pipeline.TestPipeline.MICROS;
import static io.jdbcstat.pipeline.TestPipeline.MILLIS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.jdbcstat.event.StatementHandle;
import io.jdbcstat.hook.StandIn;
import io.jdbcstat.stats.StatementStats;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Two statements that have come in the same order often enough for the second to be guessed. */
class FollowersTest {
    private static final String FIRST = "delete from a";
    private static final String SECOND = "delete from b";
    private static final long ROUNDS = 5;

    private final TestPipeline pipeline = new TestPipeline("max=100");
    private StatementHandle first;
    private StatementHandle second;

    @BeforeEach
    void repeat() {
        for (int i = 0; i < ROUNDS; i++) {
            first = run(FIRST);
            second = run(SECOND);
            pipeline.snapshot();
        }
        assertThat(first.follower()).isSameAs(second);
    }

    private StatementHandle run(String sql) {
        StandIn statement = pipeline.prepare(sql);
        pipeline.update(statement, MICROS, 1);
        return (StatementHandle) statement.jdbcstat$handle();
    }

    @Test
    void anotherTextInItsPlaceGetsItsOwnRowAndLeavesTheGuess() {
        for (int i = 0; i < ROUNDS; i++) {
            run(FIRST);
            run("delete from c");
            pipeline.snapshot();
        }

        assertThat(pipeline.row(SECOND).calls()).isEqualTo(ROUNDS);
        assertThat(pipeline.row("delete from c").calls()).isEqualTo(ROUNDS);
        assertThat(first.follower()).isSameAs(second);
    }

    @Test
    void theSameTextInAnotherDatabaseGetsItsOwnRow() {
        StandIn mariadb = pipeline.connectTo("jdbc:mariadb://db:3306/one");
        for (int i = 0; i <= ROUNDS; i++) {
            pipeline.update(pipeline.prepare(mariadb, "delete from x"), MICROS, 1);
            if (i == ROUNDS) {
                pipeline.connectionCall(mariadb, "setCatalog", "two");
            }
            pipeline.update(pipeline.prepare(mariadb, "delete from y"), MICROS, 1);
            pipeline.snapshot();
        }

        assertThat(pipeline.snapshot().statements())
                .filteredOn(row -> row.query().equals("delete from y"))
                .extracting(row -> row.key().db(), StatementStats::calls)
                .containsExactlyInAnyOrder(tuple("mariadb://db:3306/one", ROUNDS), tuple("mariadb://db:3306/two", 1L));
    }

    @Test
    void anEvictedFollowerIsNotKeptAlive() {
        StandIn plain = pipeline.prepare(null);
        for (int i = 0; i < 1000; i++) {
            run(FIRST);
            for (int repeat = 0; repeat < 2 * ROUNDS; repeat++) {
                pipeline.update(plain, "select c" + i / 4, MICROS, 1, null);
            }
            pipeline.pass(10 * MILLIS);
        }

        assertThat(first.retired).isFalse();
        assertThat(second.retired).isTrue();
        assertThat(first.follower()).isNull();
    }

    @Test
    void aHandleThatWasResetKeepsNoOtherAlive() {
        pipeline.controls.reset();
        run(FIRST);
        run(SECOND);

        assertThat(first.follower()).isNull();
        assertThat(pipeline.row(SECOND).calls()).isOne();
    }
}
