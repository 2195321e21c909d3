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
                .endsWith(" at Refunds.refund:49");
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
                        "Blocked for 9s so far: 2 waiting in POST /checkout",
                        "      runs update stock set units = ?",
                        "  likely held by 1 idle in transaction for 12s in POST /refund at Refunds.refund:49",
                        "      last ran update stock set units = ?");
    }

    @Test
    void aTransactionThatBeganAfterTheWaitIsNoSuspect() {
        assertThat(trouble(executing(UPDATE, 9000), idleInTransaction(UPDATE, 8000)))
                .noneMatch(line -> line.contains("likely"))
                .anyMatch(line -> line.startsWith("Blocked or slow"));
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
                        "Pool main exhausted for 3s so far: 2 waiting, 3 connections out",
                        "  held by 2 idle in transaction for up to 800ms in POST /refund at Refunds.refund:49");
    }

    @Test
    void aPoolWithoutHoldersIsNotCalledExhausted() {
        assertThat(trouble(waiting(3000))).isEmpty();
        assertThat(trouble(waiting(6000))).containsExactly("Pool main giving no connection for 6s so far: 1 waiting");
    }

    @Test
    void aTimeoutShowsOnlyInAPeriodThatHoldsIt() {
        Snapshot quiet = SampleSnapshots.shop().withActivity(List.of());

        assertThat(Trouble.of(quiet, Workload.of(Period.last(quiet, Duration.ofMinutes(5))), 100))
                .first()
                .isEqualTo("Pool shop timed out 100s ago");
        assertThat(Trouble.of(quiet, Workload.of(Period.last(quiet, Duration.ofMinutes(1))), 100))
                .isEmpty();
    }

    private static List<String> trouble(Activity... activity) {
        Snapshot snapshot = SampleSnapshots.of(UPDATE).withActivity(List.of(activity));
        return Trouble.of(snapshot, Workload.of(Period.whole(snapshot)), 100);
    }
}
