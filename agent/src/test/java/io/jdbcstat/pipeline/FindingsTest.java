package io.jdbcstat.pipeline;

import static io.jdbcstat.pipeline.TestPipeline.MICROS;
import static io.jdbcstat.pipeline.TestPipeline.MILLIS;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.hook.StandIn;
import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.TransactionStats;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FindingsTest {
    private final TestPipeline pipeline = new TestPipeline("sample_rate=auto");
    private final StandIn orders = pipeline.prepare("select id from orders");
    private final StandIn lines = pipeline.prepare("select sku from lines");
    private final StandIn customer = pipeline.prepare("select name from customer");

    private List<String> findings() {
        return pipeline.snapshot().findings().stream()
                .map(found -> found.kind() + " " + found.query() + " "
                        + found.evidence().getOrDefault("max_repeats", 0.0).longValue())
                .toList();
    }

    @Test
    void aLoopOfTwoSelectsIsOneFindingWithTheStatementBeforeTheLoop() {
        pipeline.connectionCall("setAutoCommit", false);
        pipeline.query(orders, MICROS, 30);
        for (int i = 0; i < 30; i++) {
            pipeline.query(lines, MICROS, 1);
            pipeline.query(customer, MICROS, 1);
        }
        assertThat(findings()).containsExactly("n_plus_one select sku from lines 30");
        long before = pipeline.row("select id from orders").key().queryId();
        assertThat(pipeline.snapshot().findings()).allMatch(found -> found.precedingQueryId() == before);
    }

    @Test
    void loopIsFoundEvenWhenMostOfItIsSkipped() {
        pipeline.set("sample_rate", "0.01");
        for (int page = 0; page < 1000; page++) {
            pipeline.query(orders, MICROS, 25);
            for (int i = 0; i < 25; i++) {
                pipeline.query(lines, MICROS, 1);
            }
        }
        assertThat(findings()).containsExactly("n_plus_one select sku from lines 25");
    }

    @Test
    void hotStatementsRunOnceInEachTransactionAreNoFinding() {
        StandIn insert = pipeline.prepare("insert into t values (?)");
        pipeline.connectionCall("setAutoCommit", false);
        pipeline.query(orders, MICROS, 20);
        for (int i = 0; i < 1000; i++) {
            pipeline.query(lines, MICROS, 1);
            pipeline.update(insert, MICROS, 1);
            pipeline.connectionCall("commit", null);
        }
        assertThat(findings()).isEmpty();
    }

    @Test
    void loopIsFoundWhateverRanEarlierInItsUnit() {
        pipeline.connectionCall("setAutoCommit", false);
        pipeline.query(customer, MICROS, 1);
        for (int i = 0; i < 5; i++) {
            pipeline.query(pipeline.prepare("select c" + i), MICROS, 1);
        }
        pipeline.query(orders, MICROS, 50);
        for (int i = 0; i < 50; i++) {
            pipeline.query(lines, MICROS, 1);
            pipeline.query(customer, MICROS, 1);
        }
        assertThat(pipeline.snapshot().findings())
                .hasSize(1)
                .allMatch(found -> found.precedingQueryId()
                        == pipeline.row("select id from orders").key().queryId());
    }

    @Test
    void whatRanBeforeAResetIsNoEvidence() {
        StandIn insert = pipeline.prepare("insert into t values (?)");
        for (int i = 0; i < 350; i++) {
            pipeline.update(insert, MICROS, 1);
        }
        pipeline.controls.reset();
        for (int i = 0; i < 50; i++) {
            pipeline.query(lines, MICROS, 1);
        }
        pipeline.update(insert, MICROS, 1);
        assertThat(findings()).isEmpty();
    }

    @Test
    void resetOfOneStatementLeavesTheOpenLoopOfAnother() {
        StandIn insert = pipeline.prepare("insert into t values (?)");
        pipeline.query(orders, MICROS, 1);
        for (int i = 0; i < 30; i++) {
            pipeline.update(insert, MICROS, 1);
        }
        pipeline.controls.resetStatement(
                pipeline.row("select id from orders").key().queryId());
        assertThat(findings()).containsExactly("unbatched_writes insert into t values (...) 30");
    }

    @ParameterizedTest
    @CsvSource({
        "mariadb, alter table t add c int, idle",
        "mariadb, create temporary table s (c int), idle in transaction",
        "postgresql, alter table t add c int, idle in transaction",
        "mariadb, set autocommit = 1, idle",
        "mariadb, SET AUTOCOMMIT=OFF, idle in transaction"
    })
    void statementEndsTheTransactionWhereTheServerCommitsAtIt(String product, String sql, String state) {
        StandIn connection = pipeline.connectTo("jdbc:" + product + "://localhost/shop");
        StandIn plain = pipeline.prepare(connection, null);
        pipeline.connectionCall(connection, "setAutoCommit", false);
        pipeline.update(plain, "update t set v = 1", MICROS, 1, null);
        pipeline.update(plain, sql, MICROS, 0, null);
        assertThat(pipeline.snapshot().activity()).extracting(Activity::state).containsExactly("idle", state);
    }

    @Test
    void failedBeginOpensNoTransaction() {
        pipeline.update(pipeline.prepare(null), "begin immediate", MICROS, 0, new SQLException("busy"));
        assertThat(pipeline.snapshot().activity()).extracting(Activity::state).containsExactly("idle");
    }

    @Test
    void closeEndsAForgottenTransaction() {
        pipeline.connectionCall("setAutoCommit", false);
        pipeline.query(orders, MILLIS, 1);
        pipeline.pass(1200 * MILLIS);
        pipeline.connectionCall("close", null);
        assertThat(findings()).containsExactly("idle_in_transaction select id from orders 0");
        assertThat(pipeline.snapshot()
                        .transactions()
                        .get(0)
                        .rollbacks()
                        .timing()
                        .count())
                .isEqualTo(1);
    }

    @Test
    void pollingIsNoLoop() {
        pipeline.query(orders, MICROS, 100);
        for (int i = 0; i < 100; i++) {
            pipeline.query(lines, MICROS, 1);
            pipeline.pass(1000 * MILLIS);
        }
        assertThat(findings()).isEmpty();
    }

    @Test
    void gapIsChargedToTheStatementBeforeIt() {
        pipeline.connectionCall("setAutoCommit", false);
        pipeline.query(orders, MILLIS, 1);
        pipeline.pass(1500 * MILLIS);
        pipeline.query(lines, MILLIS, 1);
        pipeline.pass(3 * MILLIS);
        pipeline.connectionCall("commit", null);
        pipeline.pass(9000 * MILLIS);

        assertThat(pipeline.row("select id from orders").idleInTransactionTime())
                .isEqualTo(1500);
        assertThat(pipeline.row("select sku from lines").idleInTransactionTime())
                .isEqualTo(3);
        assertThat(pipeline.snapshot().transactions().get(0).length().timing().total())
                .isEqualTo(1505);
        assertThat(findings()).containsExactly("idle_in_transaction select id from orders 0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"while off", "after other statements", "in a batch"})
    void commitOutOfSightLeavesNoTransactionOpen(String how) {
        StandIn plain = pipeline.prepare(null);
        pipeline.update(plain, "begin", MILLIS, 0, null);
        switch (how) {
            case "while off" -> {
                pipeline.set("sample_rate", "0");
                pipeline.update(plain, "commit", MILLIS, 0, null);
                pipeline.set("sample_rate", "1");
            }
            case "after other statements" -> pipeline.update(plain, "update t set v = 1; COMMIT;", MILLIS, 0, null);
            default -> pipeline.batch(plain, "update t set v = 1", "commit");
        }
        pipeline.query(orders, MILLIS, 1);
        pipeline.pass(1500 * MILLIS);
        pipeline.query(lines, MILLIS, 1);

        assertThat(pipeline.row("select id from orders").idleInTransactionTime())
                .isZero();
        assertThat(pipeline.snapshot().activity()).extracting(Activity::state).containsExactly("idle");
    }

    @Test
    void commitsAmongOtherStatementsCountWithTheirTransactions() {
        StandIn plain = pipeline.prepare(null);
        pipeline.connectionCall("setAutoCommit", false);
        pipeline.update(plain, "update t set v = 1; commit", MILLIS, 0, null);
        pipeline.update(plain, "update t set v = 1; rollback", 2 * MILLIS, 0, null);
        pipeline.query(orders, 4 * MILLIS, 1);
        pipeline.batch(plain, "update t set v = 1", "commit");

        TransactionStats row = pipeline.snapshot().transactions().get(0);
        assertThat(row.commits().timing().count()).isEqualTo(2);
        assertThat(row.rollbacks().timing().count()).isEqualTo(1);
        assertThat(row.length().timing().total()).isEqualTo(7);
    }

    @Test
    void transactionWrittenInSqlIsFollowedToo() {
        StandIn plain = pipeline.prepare(null);
        for (String sql : List.of("BEGIN", "update t set v = 1", "ROLLBACK TO SAVEPOINT s", "END;")) {
            pipeline.update(plain, sql, MILLIS, 0, null);
        }
        TransactionStats transactions = pipeline.snapshot().transactions().get(0);
        assertThat(transactions.commits().timing().count()).isEqualTo(1);
        assertThat(transactions.rollbacks().timing().count()).isZero();
        assertThat(transactions.length().timing().total()).isEqualTo(4);
    }
}
