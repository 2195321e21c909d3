package io.jdbcstat.pipeline;

import static io.jdbcstat.pipeline.TestPipeline.MILLIS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.jdbcstat.aggregate.control.LentSnapshot;
import io.jdbcstat.hook.Call;
import io.jdbcstat.hook.ConnectionMethods;
import io.jdbcstat.hook.StandIn;
import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.Incident;
import io.jdbcstat.stats.Incident.Status;
import io.jdbcstat.stats.SampleSnapshots;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.Span;
import io.jdbcstat.stats.Write;
import io.jdbcstat.stats.analysis.IncidentList;
import io.jdbcstat.stats.analysis.Merger;
import java.io.IOException;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IncidentsTest {
    private static final long SECONDS = 1000 * MILLIS;
    private static final String TAKE = "update stock set units = ? where id = ?";
    private static final String RESERVE = "update stock set reserved = ? where id = ?";
    private static final String READ = "select units from stock";

    /** The agent refers to a connection only weakly. */
    private final List<StandIn> connections = new ArrayList<>();

    private TestPipeline app = new TestPipeline("");

    @ParameterizedTest
    @ValueSource(strings = {"auto", "0.01"})
    void aStallIsKeptWithItsHoldersWrites(String rate) {
        app = new TestPipeline("sample_rate=" + rate);
        transaction("insert into notes values (?)");
        StandIn holder = transaction(TAKE, READ);
        run(app.connection, RESERVE, 30 * SECONDS);
        app.connectionCall(holder, "commit", null);

        assertThat(kept(Incident.BLOCKED)).singleElement().satisfies(stall -> {
            assertThat(stall.status()).isEqualTo(Status.ENDED);
            assertThat(stall.duration()).isCloseTo(30_000, within(300.0));
            assertThat(stall.evidence()).isEqualTo(Incident.SAME_TABLE);
            assertThat(stall.waiters().entries()).map(Activity::query).containsExactly(RESERVE);
            assertThat(stall.holders().entries())
                    .flatMap(Activity::writes)
                    .map(Write::query)
                    .containsExactly(TAKE);
        });
    }

    @Test
    void aHolderThatIsSeenInItsCommitIsKeptAsItStoodBefore() {
        StandIn holder = transaction(TAKE, READ);
        StandIn blocked = app.prepare(RESERVE);
        Call waiting = app.probe.beforeExecute(blocked, blocked, null);
        app.pass(30 * SECONDS);
        Call commit = CompletableFuture.supplyAsync(
                        () -> app.probe.beforeConnectionCall(holder, holder, ConnectionMethods.COMMIT))
                .join();
        app.pass(600 * MILLIS);

        assertThat(List.of(waiting, commit)).doesNotContainNull();
        assertThat(kept(Incident.BLOCKED).get(0).holders().entries())
                .map(Activity::state)
                .containsExactly(Activity.IDLE_IN_TRANSACTION);
    }

    @Test
    void writesAreThoseOfTheOpenTransactionThatSucceeded() {
        run(app.connection, "delete from carts", MILLIS);
        StandIn open = transaction("delete from earlier");
        app.connectionCall(open, "commit", null);
        for (int i = 0; i < 50; i++) {
            run(open, READ, MILLIS);
            run(open, TAKE, MILLIS);
        }
        app.update(app.prepare(open, "delete from refused"), null, MILLIS, 0, new SQLException("no"));
        run(open, READ + " for update", MILLIS);
        app.batch(app.prepare(open, null), "delete from a", "delete from b");

        assertThat(writes()).containsExactly(TAKE, READ + " for update", "delete from a", "delete from b");
        app.connectionCall(open, "rollback", null);
        assertThat(writes()).isEmpty();
    }

    @Test
    void writesPastTheBoundAreSaidToBeMissing() {
        StandIn open = transaction();
        for (char table = 'a'; table <= 'z'; table++) {
            run(open, "delete from " + table, MILLIS);
        }

        assertThat(writes()).hasSize(9).startsWith("delete from a").endsWith("<other>");
    }

    @Test
    void aStatementThatIsAlwaysSlowIsNoIncidentUntilItIsFarSlower() {
        transaction(TAKE);
        for (int i = 0; i < 5; i++) {
            run(app.connection, READ, 8 * SECONDS);
        }
        run(app.connection, READ, 40 * SECONDS);
        assertThat(kept(Incident.BLOCKED)).isEmpty();

        run(app.connection, READ, 100 * SECONDS);
        assertThat(kept(Incident.BLOCKED))
                .singleElement()
                .matches(slow -> slow.holders().count() == 0 && slow.evidence() == null);
    }

    @Test
    void anIgnoredStatementMayTakeAsLongAsItLikes() {
        app = new TestPipeline("ignore=await_job");
        run(app.connection, "call await_job()", 60 * SECONDS);

        assertThat(app.snapshot().incidents()).isEmpty();
    }

    @Test
    void aTransactionOnOtherTablesIsOnlyAWeakSuspect() {
        transaction("delete from products");
        transaction(READ);
        run(app.connection, "insert into stock values (?)", 3 * SECONDS);

        assertThat(kept(Incident.BLOCKED)).singleElement().satisfies(stall -> {
            assertThat(stall.evidence()).isEqualTo(Incident.OLDER_TRANSACTION);
            assertThat(stall.holders().entries()).map(Activity::query).containsExactly("delete from products");
        });
    }

    @Test
    void aCommitThatHangsIsBlocked() {
        StandIn open = transaction(TAKE);
        Call commit = app.probe.beforeConnectionCall(open, open, ConnectionMethods.COMMIT);
        app.pass(3 * SECONDS);

        assertThat(commit).isNotNull();
        assertThat(kept(Incident.BLOCKED).get(0).waiters().entries())
                .singleElement()
                .matches(waiter ->
                        waiter.query().equals("commit") && waiter.writes().size() == 1);
    }

    @Test
    void aPauseOfTheWholeJvmIsNoIncident() {
        StandIn statement = app.prepare(TAKE);
        Call call = app.probe.beforeExecute(statement, statement, null);
        app.clock.now += 20 * SECONDS;
        app.pass(MILLIS);
        app.probe.afterUpdate(call, 1, null);
        call.frame.open = false;
        app.pass(SECONDS);

        assertThat(app.snapshot().incidents()).isEmpty();
    }

    @Test
    void waitersThatGiveUpAndComeAgainAreOneIncident() {
        transaction(TAKE);
        for (int i = 0; i < 10; i++) {
            run(app.connection, RESERVE, 3 * SECONDS);
        }
        assertThat(kept(Incident.BLOCKED)).singleElement().matches(stall -> stall.duration() > 29_000);

        app.pass(10 * SECONDS);
        run(app.connection, RESERVE, 3 * SECONDS);
        assertThat(kept(Incident.BLOCKED)).hasSize(2);
    }

    @Test
    void timeoutsCountHoweverShortTheWait() {
        app.request("GET /stock", () -> {
            app.borrow(app.connection, 0);
            for (int i = 0; i < 5; i++) {
                app.borrow(null, 100 * MILLIS, new SQLTransientConnectionException("request timed out"));
            }
        });
        app.pass(SECONDS);

        assertThat(kept(Incident.POOL_EXHAUSTED))
                .singleElement()
                .matches(pool -> pool.timeouts() == 5 && pool.holders().count() == 1);
        assertThat(app.endpoint("GET /stock").errors()).isEqualTo(5);
    }

    @Test
    void aPoolWhoseConnectionsAreAllLeftLyingIsTroubleUntilOneIsFree() {
        StandIn second = app.connect("test");
        app.borrow(app.connection, 0);
        app.pass(20 * SECONDS);
        assertThat(app.snapshot().incidents()).isEmpty();

        app.borrow(second, 0);
        app.pass(20 * SECONDS);
        assertThat(kept(Incident.POOL_EXHAUSTED)).singleElement().matches(leak -> leak.end() == null);

        app.release(second);
        app.pass(20 * SECONDS);
        assertThat(kept(Incident.POOL_EXHAUSTED)).singleElement().matches(leak -> leak.end() != null);
    }

    @Test
    void theWorstAndTheLatestOutliveTheRest() {
        StandIn open = transaction();
        for (int i = 0; i < 2 * IncidentList.MAX; i++) {
            run(open, TAKE, MILLIS);
            app.pass((i == 0 ? 60 : i == 2 * IncidentList.MAX - 1 ? 6 : 8) * SECONDS);
            app.connectionCall(open, "commit", null);
            app.pass(4 * SECONDS);
        }

        List<Incident> kept = app.snapshot().incidents();
        assertThat(kept).hasSize(IncidentList.MAX);
        assertThat(kept.get(0).duration()).isGreaterThan(59_000);
        assertThat(kept.get(kept.size() - 1).duration()).isLessThan(7000);
    }

    @Test
    void aClockThatIsSetBackLeavesTheLengthTrue() {
        transaction(TAKE);
        app.pass(10 * SECONDS);
        List<Incident> before = app.snapshot().incidents();
        app.clock.wallOffsetMs -= 3_600_000;
        app.pass(10 * SECONDS);

        assertThat(app.snapshot().incidents()).singleElement().satisfies(idle -> {
            assertThat(idle.duration()).isCloseTo(20_000, within(300.0));
            assertThat(IncidentList.of(List.of(idle, before.get(0)))).containsExactly(idle);
        });
    }

    @Test
    void oneWhoseEndNobodySawDoesNotGoOn() throws IOException {
        transaction(TAKE);
        app.pass(10 * SECONDS);
        Snapshot killed = throughJson(app.snapshot());
        assertThat(killed.incidents()).isEqualTo(app.snapshot().incidents()).allMatch(open -> open.end() == null);

        app.set("sample_rate", "0");
        app.pass(SECONDS);
        assertThat(throughJson(app.snapshot()).incidents())
                .map(Incident::status)
                .containsExactly(Status.CUT_SHORT);

        app = new TestPipeline("");
        app.pass(600 * SECONDS);
        Merger merger = new Merger(100);
        merger.add(killed);
        merger.add(app.snapshot());
        app.controls.restore(killed);
        for (Snapshot later : List.of(merger.result(), app.snapshot())) {
            assertThat(later.incidents())
                    .singleElement()
                    .matches(cut ->
                            cut.status() == Status.CUT_SHORT && cut.source().equals("1@host"));
        }

        app.controls.reset();
        assertThat(app.snapshot().incidents()).isEmpty();
    }

    @Test
    void historyTellsEachOnceAndInItsOwnTime() {
        Instant start = Instant.ofEpochMilli(app.clock.epochMillis());
        StandIn holder = transaction(TAKE);
        run(app.connection, RESERVE, 150 * SECONDS);
        app.connectionCall(holder, "commit", null);
        for (int minute = 0; minute < 130; minute++) {
            app.pass(60 * SECONDS);
            app.controls.archive(false);
        }
        app.controls.reset();

        assertThat(during(start, 7200))
                .filteredOn(incident -> incident.kind().equals(Incident.BLOCKED))
                .singleElement()
                .satisfies(stall -> {
                    assertThat(stall.status()).isEqualTo(Status.ENDED);
                    assertThat(stall.duration()).isCloseTo(150_000, within(300.0));
                    assertThat(stall.holders().entries().get(0).writes()).hasSize(1);
                });
        assertThat(during(start.plusSeconds(60), 60)).hasSize(2);
        assertThat(during(start.plusSeconds(180), 3000)).isEmpty();
    }

    private List<Incident> during(Instant from, int seconds) {
        try (LentSnapshot period = app.controls.lendPeriod(new Span(from, from.plusSeconds(seconds)))) {
            return period.snapshot().incidents();
        }
    }

    private static Snapshot throughJson(Snapshot snapshot) throws IOException {
        return SampleSnapshots.fromJson(SampleSnapshots.toJson(snapshot));
    }

    private StandIn transaction(String... statements) {
        StandIn connection = app.connect("test");
        connections.add(connection);
        app.connectionCall(connection, "setAutoCommit", false);
        for (String sql : statements) {
            run(connection, sql, MILLIS);
        }
        return connection;
    }

    private void run(StandIn connection, String sql, long nanos) {
        app.update(app.prepare(connection, sql), nanos, 1);
    }

    private List<String> writes() {
        return app.snapshot().activity().stream()
                .flatMap(entry -> entry.writes().stream())
                .map(Write::query)
                .toList();
    }

    private List<Incident> kept(String kind) {
        return app.snapshot().incidents().stream()
                .filter(incident -> incident.kind().equals(kind))
                .toList();
    }
}
