package io.jdbcstat.cli.server.postgres;

import static io.jdbcstat.stats.SampleSnapshots.DB;
import static io.jdbcstat.stats.SampleSnapshots.NOW;
import static io.jdbcstat.stats.SampleSnapshots.START;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.jdbcstat.cli.server.Counter;
import io.jdbcstat.cli.server.ServerComparison;
import io.jdbcstat.cli.server.ServerStatements;
import io.jdbcstat.cli.server.ServerStats;
import io.jdbcstat.cli.server.StatementTotals;
import io.jdbcstat.cli.server.StatementTotals.EntryId;
import io.jdbcstat.stats.SampleSnapshots;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.analysis.Period;
import io.jdbcstat.stats.analysis.PeriodRow;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ServerStatementsTest {
    private static final String SQL = "select a from t where b in ($1)";
    private static final StatementStats ROW = row("select a from t where b in (...)", "app");

    /** An entry of pg_stat_statements, whose calls take 1 ms each. */
    private record Entry(String user, String sql, double calls) {}

    @Test
    void entriesThatWeFoldAddUpForOurRoleAlone() {
        ServerComparison comparison = join(
                        START,
                        new Entry("app", SQL, 100),
                        new Entry("app", "SELECT a FROM t WHERE b IN ($1 /*, ... */)", 300),
                        new Entry("batch", SQL, 5000))
                .compare(ROW);

        assertThat(comparison.server().calls()).isEqualTo(400);
        assertThat(comparison.callShare()).isEqualTo(0.25);
        assertThat(comparison.gap()).isCloseTo(2, within(1e-9));
    }

    @Test
    void aCallThatStillRunsIsNoPartOfTheGap() {
        StatementStats hung = SampleSnapshots.row(ROW.query())
                .key(ROW.key())
                .calls(100, 3)
                .unfinished(60_000)
                .build();
        PeriodRow row = Period.whole(SampleSnapshots.of(hung)).rows().get(0);

        assertThat(join(START, new Entry("app", SQL, 100)).compare(row).gap()).isCloseTo(2, within(1e-9));
    }

    @Test
    void aRoleThatTheServerHasNeverSeenGetsAllRoles() {
        assertThat(join(START, new Entry("pooled", SQL, 7))
                        .compare(ROW)
                        .server()
                        .calls())
                .isEqualTo(7);
    }

    @Test
    void afterSetRoleTheEntriesOfThatRoleAreOurs() {
        ServerComparison comparison = join(
                        START,
                        new Entry("app", "set role owner", 1),
                        new Entry("owner", SQL, 7),
                        new Entry("batch", SQL, 50))
                .compare(ROW);

        assertThat(comparison.server().calls()).isEqualTo(7);
        assertThat(comparison.role()).isEqualTo("owner");
    }

    @Test
    void anIntervalHoldsWhatEachEntryGained() {
        String two = "select a from t where b in ($1, $2)";
        String three = "select a from t where b in ($1, $2, $3)";
        ServerStatements earlier = join(START, new Entry("app", SQL, 100), new Entry("app", two, 50));
        // The second was evicted and came back, and the third is new.
        ServerStatements later =
                join(START, new Entry("app", SQL, 110), new Entry("app", two, 3), new Entry("app", three, 1));

        assertThat(later.since(earlier).compare(ROW).server().calls()).isEqualTo(14);
        assertThat(later.since(earlier).coverage()).contains("over the same");
        assertThat(later.coverage()).contains("another period");
    }

    @Test
    void afterAResetAllIsNewEvenIfItIsMore() {
        ServerStatements afterReset = join(NOW, new Entry("app", SQL, 120));

        assertThat(afterReset
                        .since(join(START, new Entry("app", SQL, 100)))
                        .compare(ROW)
                        .server()
                        .calls())
                .isEqualTo(120);
    }

    @Test
    void aReturningThatTheApplicationWroteKeepsItsOwnEntry() {
        StatementStats plain = row("delete from t", "app");
        StatementStats returning = row("delete from t returning a", "app");
        ServerStatements joined = join(
                List.of(plain, returning),
                START,
                new Entry("app", "delete from t\nRETURNING a", 1),
                new Entry("app", "delete from t\nRETURNING *", 2));

        assertThat(joined.compare(returning).server().calls()).isEqualTo(1);
        assertThat(joined.compare(plain).server().calls()).isEqualTo(2);
    }

    private static StatementStats row(String query, String user) {
        return SampleSnapshots.row(query)
                .key(new StatementKey(query.hashCode(), DB, user, true))
                .calls(100, 3)
                .build();
    }

    private static ServerStatements join(Instant resetAt, Entry... entries) {
        return join(List.of(ROW), resetAt, entries);
    }

    private static ServerStatements join(List<StatementStats> rows, Instant resetAt, Entry... entries) {
        Map<EntryId, ServerStats> stats = new HashMap<>();
        Map<String, List<String>> keys = new HashMap<>();
        for (Entry entry : entries) {
            String id = entry.sql;
            double[] counters = new double[Counter.values().length];
            Arrays.fill(counters, entry.calls);
            stats.put(new EntryId(entry.user, id), new ServerStats(counters));
            keys.put(id, new MatchKeys().ofServers(entry.sql));
        }
        EntryMatcher matcher = new EntryMatcher(stats.keySet(), keys, Map.of("app", Set.of("owner")));
        return new ServerStatements(new StatementTotals(
                StatementTotals.Kind.PG_STAT_STATEMENTS, stats, matcher.match(rows), resetAt, NOW, List.of()));
    }
}
