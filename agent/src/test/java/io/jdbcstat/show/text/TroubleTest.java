package io.jdbcstat.show.text;

import static io.jdbcstat.show.text.Connections.executing;
import static io.jdbcstat.show.text.Connections.idleInTransaction;
import static io.jdbcstat.show.text.Connections.waiting;
import static io.jdbcstat.stats.SampleSnapshots.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.SampleSnapshots;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.analysis.Period;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class TroubleTest {
    private static final StatementStats UPDATE =
            row("update stock set units = ?").build();

    @Test
    void holdersAtOneLineAreOneGroupThoughOnlySomeBorrowsHaveAStack() {
        assertThat(trouble(
                        waiting(3000),
                        idleInTransaction(UPDATE, 700),
                        Connections.lastUsed(idleInTransaction(UPDATE, 800))))
                .last()
                .asString()
                .startsWith("  held by 2 idle in transaction")
                .endsWith("borrowed or last used at Refunds.refund:49");
    }

    @Test
    void ordinaryWorkIsNoTrouble() {
        assertThat(trouble(executing(UPDATE, 900), idleInTransaction(UPDATE, 1000), waiting(20)))
                .isEmpty();
    }

    @Test
    void stuckStatementsAreNamedWithTheTransactionThatMayBlockThem() {
        assertThat(trouble(executing(UPDATE, 4000), executing(UPDATE, 9000), idleInTransaction(UPDATE, 12_000)))
                .containsExactly(
                        "Blocked or slow: 2 statements running, the oldest for 9s in POST /checkout",
                        "  update stock set units = ?",
                        "  perhaps by a transaction idle for 12s in POST /refund, borrowed at Refunds.refund:49");
    }

    @Test
    void aTransactionThatBeganAfterTheWaitIsNoSuspect() {
        assertThat(trouble(executing(UPDATE, 9000), idleInTransaction(UPDATE, 8000)))
                .noneMatch(line -> line.contains("perhaps"));
    }

    @Test
    void anExhaustedPoolIsNamedWithMostOfItsHolders() {
        assertThat(trouble(
                        waiting(10),
                        waiting(3000),
                        executing(UPDATE, 5),
                        idleInTransaction(UPDATE, 700),
                        idleInTransaction(UPDATE, 800)))
                .containsExactly(
                        "Pool main is exhausted: 2 waiting, the oldest for 3s",
                        "  held by 2 of 3 idle in transaction for up to 800ms in POST /refund, borrowed at Refunds.refund:49");
    }

    @Test
    void aHolderWithoutASiteIsKnownByItsStatementsOnlyCaller() {
        StatementStats read =
                row("select 1").site("com.shop.Report.run(Report.java:8)").build();
        Snapshot snapshot = SampleSnapshots.of(read).withActivity(List.of(waiting(3000), executing(read, 500)));

        assertThat(Trouble.of(snapshot, Workload.of(Period.whole(snapshot)), 100))
                .contains("  held by 1 executing for up to 500ms in POST /checkout, SQL from Report.run:8");
    }

    @Test
    void aPoolWithoutHoldersIsNotCalledExhausted() {
        assertThat(trouble(waiting(3000)))
                .containsExactly("Pool main gives no connection: 1 waiting, the oldest for 3s");
    }

    @Test
    void aTimeoutShowsOnlyInAPeriodThatHoldsIt() {
        Snapshot quiet = SampleSnapshots.shop().withActivity(List.of());

        assertThat(Trouble.of(quiet, Workload.of(Period.last(quiet, Duration.ofMinutes(5))), 100))
                .first()
                .isEqualTo("Pool shop timed out 100s ago; 2 timeouts so far");
        assertThat(Trouble.of(quiet, Workload.of(Period.last(quiet, Duration.ofMinutes(1))), 100))
                .isEmpty();
    }

    private static List<String> trouble(Activity... activity) {
        Snapshot snapshot = SampleSnapshots.of(UPDATE).withActivity(List.of(activity));
        return Trouble.of(snapshot, Workload.of(Period.whole(snapshot)), 100);
    }
}
