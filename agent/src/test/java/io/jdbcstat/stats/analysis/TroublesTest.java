package io.jdbcstat.stats.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.Incident;
import io.jdbcstat.stats.Write;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Who is taken for the holder when several connections could be. */
class TroublesTest {
    private static final String POSTGRES = "postgresql://db/shop";
    private static final String TAKE = "update stock set units = ?";
    private static final String READ = "select units from stock";

    @Test
    void waitersThatHaveWrittenTheTableThemselvesAreNotItsHolders() {
        Activity holder = idle(POSTGRES, 20_000, TAKE);
        List<Activity> waiters = List.of(running(TAKE, 9000, 9500.0, TAKE), running(TAKE, 8000, 9400.0, TAKE));

        assertThat(blocked(waiters.get(0), waiters.get(1), holder))
                .singleElement()
                .matches(stall -> stall.holders().entries().equals(List.of(holder)))
                .matches(stall -> stall.waiters().entries().equals(waiters));
        assertThat(blocked(waiters.get(0), waiters.get(1)))
                .singleElement()
                .matches(stall -> stall.holders().count() == 0);
    }

    @Test
    void readsThatQueueBehindAnAlterTableWaitForItsHolder() {
        Activity reader = entry(Activity.IDLE_IN_TRANSACTION, POSTGRES, READ, 20_000, 20_000.0);

        assertThat(blocked(reader, running("alter table stock add note text", 9000, null), running(READ, 3000, null)))
                .singleElement()
                .matches(stall -> stall.waiters().count() == 2)
                .matches(stall -> stall.holders().entries().equals(List.of(reader)));
    }

    @Test
    void aLongWriteThatIsStillRunningHoldsItsRows() {
        Activity purge = running("delete from stock", 9000, null);

        assertThat(blocked(purge, running(TAKE, 3000, null)))
                .filteredOn(stall -> stall.holders().count() > 0)
                .singleElement()
                .matches(stall -> stall.holders().entries().equals(List.of(purge)));
    }

    @Test
    void stallsWithDifferentHoldersStayApart() {
        assertThat(blocked(
                        idle(POSTGRES, 20_000, TAKE),
                        idle(POSTGRES, 20_000, "delete from carts"),
                        running(TAKE, 3000, null),
                        running("update carts set total = ?", 3000, null)))
                .hasSize(2)
                .allMatch(stall -> stall.holders().count() == 1);
    }

    @Test
    void aLaterTransactionOrOneOnAnotherDatabaseIsNoSuspect() {
        assertThat(blocked(
                        running(TAKE, 9000, null),
                        idle(POSTGRES, 8000, TAKE),
                        idle("postgresql://db/other", 20_000, TAKE)))
                .singleElement()
                .matches(stall -> stall.holders().count() == 0);
    }

    @Test
    void aReadWaitsForAWriterOnlyWhereTheDatabaseMakesIt() {
        String sqlServer = "sqlserver://db/shop";

        assertThat(blocked(idle(POSTGRES, 9000, TAKE), running(READ, 3000, null)))
                .isEmpty();
        assertThat(blocked(idle(sqlServer, 9000, TAKE), entry(Activity.EXECUTING, sqlServer, READ, 3000, null)))
                .map(Incident::evidence)
                .containsExactly(Incident.SAME_TABLE);
    }

    @Test
    void theFewThatAreKeptStandForAll() {
        List<Activity> many = new ArrayList<>();
        for (int i = 0; i < 500; i++) {
            many.add(running(i % 100 == 0 ? READ : TAKE, 3000 + i, null));
        }
        Incident.Side few = IncidentList.few(Incident.Side.of(many));

        assertThat(few.listed()).hasSize(8);
        assertThat(ConnectionGroup.largestFirst(few))
                .map(ConnectionGroup::count)
                .containsExactly(495L, 5L);
    }

    private static List<Incident> blocked(Activity... activity) {
        return new Troubles(List.of(activity), Instant.parse("2026-03-01T03:00:00Z"))
                .find(key -> null).stream()
                        .filter(trouble -> trouble.kind().equals(Incident.BLOCKED))
                        .toList();
    }

    private static Activity idle(String db, double age, String write) {
        return entry(Activity.IDLE_IN_TRANSACTION, db, "select ?", age, age, write);
    }

    private static Activity running(String query, double age, Double transactionAge, String... writes) {
        return entry(Activity.EXECUTING, POSTGRES, query, age, transactionAge, writes);
    }

    private static Activity entry(
            String state, String db, String query, double age, Double transactionAge, String... writes) {
        List<Write> written = Stream.of(writes)
                .map(text -> new Write(text.hashCode(), text, null))
                .toList();
        return new Activity(
                state,
                age,
                db,
                null,
                (long) query.hashCode(),
                query,
                "worker",
                transactionAge,
                null,
                null,
                null,
                List.of(),
                null,
                null,
                null,
                written);
    }
}
