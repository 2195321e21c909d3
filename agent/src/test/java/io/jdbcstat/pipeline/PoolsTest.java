package io.jdbcstat.pipeline;

import static io.jdbcstat.pipeline.TestPipeline.MICROS;
import static io.jdbcstat.pipeline.TestPipeline.MILLIS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.jdbcstat.hook.StandIn;
import io.jdbcstat.record.probe.state.ConnectionState;
import io.jdbcstat.stack.CallSiteChooser;
import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.BorrowSite;
import io.jdbcstat.stats.Finding;
import io.jdbcstat.stats.PoolStats;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.TransactionStats;
import java.sql.SQLTimeoutException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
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
                .filteredOn(open -> !open.isFree())
                .allMatch(open -> open.query() == null);
    }

    @Test
    void afterAResetNoBorrowSiteIsEmpty() {
        for (int borrow = 0; borrow < 1000; borrow++) {
            wellBehaved(500 * MICROS);
        }
        pipeline.controls.reset();
        StandIn leaked = leak();

        assertThat(pipeline.snapshot().pools().get(0).borrowSites())
                .isNotEmpty()
                .allMatch(site -> site.borrowed() > 0 || site.borrows() > 0);
        pipeline.release(leaked);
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
    void connectionThatIsHeldOnPurposeCostsABoundedNumberOfStacks() {
        StandIn held = leak();
        pipeline.pass(3000 * MILLIS);
        int withStack = 0;
        for (int borrow = 0; borrow < 10_000; borrow++) {
            pipeline.borrow(pipeline.connection, MICROS);
            withStack += ((ConnectionState) pipeline.connection.jdbcstat$state()).loan.stack == null ? 0 : 1;
            pipeline.pass(200 * MICROS);
            pipeline.release(pipeline.connection);
        }
        assertThat(withStack).isBetween(2000, 2200);
        pipeline.release(held);
    }

    private void open(StandIn connection) {
        pipeline.borrow(connection, MICROS);
    }

    private void tidy() {
        open(pipeline.connection);
        pipeline.query(select, 100 * MICROS, 1);
        pipeline.release(pipeline.connection);
    }

    private StandIn untidy() {
        StandIn connection = pipeline.connect("test");
        open(connection);
        pipeline.query(pipeline.prepare(connection, "select leaked from t"), MICROS, 1);
        return connection;
    }

    @Test
    void quickLeaksThroughASharedOpenerAreLaidToTheMethodThatLeaks() {
        List<StandIn> leaked = new ArrayList<>();
        for (int borrow = 0; borrow < 5000; borrow++) {
            tidy();
        }
        for (int i = 0; i < 5; i++) {
            leaked.add(untidy());
        }
        Snapshot snapshot = pipeline.snapshot();
        List<String> skipped = List.of(PoolsTest.class.getName() + ".open");
        for (Snapshot read : List.of(snapshot, CallSiteChooser.choose(snapshot, skipped))) {
            List<BorrowSite> sites = read.pools().get(0).borrowSites();
            assertThat(sites)
                    .filteredOn(site -> site.borrowed() > 0)
                    .allMatch(site -> site.frame().contains(".untidy("));
            assertThat(sites.stream().mapToLong(BorrowSite::borrowed).sum()).isEqualTo(leaked.size());
        }
        assertThat(snapshot.activity())
                .filteredOn(open -> open.borrowSite() != null)
                .hasSizeGreaterThanOrEqualTo(4);
    }

    @Test
    void connectionThatAnotherThreadClosedIsNotHeld() {
        pipeline.request("GET /a", () -> {
            pipeline.borrow(pipeline.connection, MICROS);
            CompletableFuture.runAsync(() -> pipeline.release(pipeline.connection))
                    .join();
            wellBehaved(MICROS);
        });
        assertThat(pipeline.snapshot().findings()).isEmpty();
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
            assertThat(found.callSite())
                    .as("the method that got the connection and used it")
                    .contains("timeoutsNameThe");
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
