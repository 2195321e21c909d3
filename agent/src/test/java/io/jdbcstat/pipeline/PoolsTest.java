package io.jdbcstat.pipeline;

import static io.jdbcstat.pipeline.TestPipeline.MICROS;
import static io.jdbcstat.pipeline.TestPipeline.MILLIS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.jdbcstat.hook.StandIn;
import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.BorrowSite;
import io.jdbcstat.stats.Finding;
import io.jdbcstat.stats.PoolStats;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.TransactionStats;
import java.sql.SQLTimeoutException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PoolsTest {
    private final TestPipeline pipeline = new TestPipeline("");
    private final StandIn select = pipeline.prepare("select v from t");

    private void wellBehaved(long holdNanos) {
        pipeline.borrow(pipeline.connection, MICROS);
        pipeline.query(select, holdNanos, 1);
        pipeline.release(pipeline.connection);
    }

    private void slowHolder() {
        pipeline.borrow(pipeline.connection, MICROS);
        pipeline.pass(50 * MILLIS);
        pipeline.release(pipeline.connection);
    }

    private StandIn leak() {
        StandIn connection = pipeline.connect("test");
        pipeline.borrow(connection, MICROS);
        return connection;
    }

    private BorrowSite site(String method) {
        return pipeline.snapshot().pools().get(0).borrowSites().stream()
                .filter(site -> site.frame().contains("." + method + "("))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void nineOfTenLeaksInABusyPoolShowTheirLineEvenWithoutSql() {
        List<StandIn> leaked = new ArrayList<>();
        for (int borrow = 1; borrow <= 20_000; borrow++) {
            wellBehaved(500 * MICROS);
            if (borrow > 10_000 && borrow % 1000 == 0) {
                leaked.add(leak());
            }
        }

        assertThat(pipeline.snapshot().pools().get(0).borrowed())
                .isEqualTo(leaked.size())
                .isEqualTo(10);
        assertThat(site("leak").borrowed()).isGreaterThanOrEqualTo(9);
        assertThat(pipeline.snapshot().activity())
                .filteredOn(open -> open.pool() != null)
                .allMatch(open -> open.query() == null);
    }

    @Test
    void connectionWithoutAStackCountsAtTheLineThatBothBorrowsAndUsesIt() {
        // With the lambdas skipped, the borrow and the query have one site, as in a call of a repository.
        Runnable hold = () -> List.<Runnable>of(
                        () -> pipeline.borrow(pipeline.connection, MICROS), () -> pipeline.query(select, MICROS, 1))
                .forEach(Runnable::run);
        pipeline.set("skip_frames", PoolsTest.class.getName() + ".lambda");
        for (int borrow = 0; borrow <= 2000; borrow++) {
            pipeline.release(pipeline.connection);
            hold.run();
        }

        assertThat(pipeline.snapshot().activity())
                .extracting(Activity::borrowSite)
                .containsOnlyNulls();
        assertThat(pipeline.snapshot().pools().get(0).borrowSites())
                .extracting(BorrowSite::borrowed)
                .containsExactly(1L);
    }

    @Test
    void holderThatRanNoSqlShowsNoEarlierBorrowersStatement() {
        wellBehaved(MICROS);
        pipeline.borrow(pipeline.connection, MICROS);

        assertThat(pipeline.snapshot().activity()).extracting(Activity::query).containsOnlyNulls();
    }

    @Test
    void rareBorrowerThatHoldsLongestShowsItsTime() {
        for (int borrow = 1; borrow <= 1000; borrow++) {
            wellBehaved(100 * MICROS);
            if (borrow % 40 == 0) {
                slowHolder();
            }
        }

        assertThat(site("slowHolder").totalHoldTime()).isCloseTo(1250, withinPercentage(25));
    }

    @Test
    void timeoutsNameTheHoldersAndTheirLastStatement() {
        List<StandIn> leaked = new ArrayList<>();
        pipeline.request("GET /leaky", () -> {
            leaked.add(leak());
            pipeline.query(pipeline.prepare(leaked.get(0), "select held from t"), MICROS, 1);
        });
        for (int i = 0; i < 3; i++) {
            pipeline.request("GET /victim", () -> pipeline.borrow(null, 400 * MILLIS, new SQLTimeoutException()));
        }

        assertThat(pipeline.snapshot().findings()).singleElement().satisfies(found -> {
            assertThat(List.of(found.kind(), found.query(), found.endpoint()))
                    .containsExactly("pool_timeout", "select held from t", "GET /leaky");
            assertThat(found.callSite()).contains(".leak(");
            assertThat(found.occurrences()).isEqualTo(3);
            assertThat(found.totalTime()).isEqualTo(1200);
        });
        assertThat(pipeline.snapshot().pools().get(0).borrowed()).isEqualTo(leaked.size());
    }

    @Test
    void secondBorrowWhileHoldingTheFirstIsFoundAndOneAfterTheOtherIsNot() {
        StandIn second = pipeline.connect("test");
        pipeline.request("GET /serial", () -> {
            wellBehaved(MICROS);
            wellBehaved(MICROS);
        });
        pipeline.request("GET /nested", () -> {
            pipeline.borrow(pipeline.connection, MICROS);
            pipeline.query(select, MICROS, 1);
            pipeline.borrow(second, 5 * MILLIS);
            pipeline.release(second);
            pipeline.release(pipeline.connection);
        });

        assertThat(pipeline.snapshot().findings())
                .extracting(Finding::kind, Finding::endpoint, Finding::query, Finding::totalTime)
                .containsExactly(tuple("nested_borrow", "GET /nested", "select v from t", 5.0));
    }

    @Test
    void afterAResetDatabasesThatHadOverflowedGetTheirOwnRows() {
        List<StandIn> tenants = new ArrayList<>();
        for (int i = 0; i < 400; i++) {
            tenants.add(pipeline.connect("tenant" + i));
            pipeline.connectionCall(tenants.get(i), "commit", null);
        }
        pipeline.controls.reset();

        tenants.subList(390, 400).forEach(tenant -> pipeline.connectionCall(tenant, "commit", null));

        assertThat(pipeline.snapshot().transactions())
                .hasSize(10)
                .allMatch(row -> row.commits().timing().count() == 1);
    }

    @Test
    void stalledAggregatorLosesNoCommitAndNoBorrow() {
        pipeline.connectionCall("setAutoCommit", false);
        pipeline.stalled = true;
        for (int i = 0; i < 100_000; i++) {
            pipeline.borrow(pipeline.connection, MICROS);
            pipeline.query(select, MICROS, 1);
            pipeline.connectionCall("commit", null);
            pipeline.release(pipeline.connection);
        }

        Snapshot snapshot = pipeline.snapshot();
        TransactionStats transactions = snapshot.transactions().get(0);
        PoolStats pool = snapshot.pools().get(0);
        assertThat(List.of(
                        transactions.commits().timing().count(),
                        transactions.length().timing().count(),
                        transactions.statements(),
                        pool.waits().timing().count(),
                        pool.holds().timing().count()))
                .containsOnly(100_000.0);
        assertThat(List.of(transactions.exact(), pool.exact())).containsOnly(false);
    }
}
