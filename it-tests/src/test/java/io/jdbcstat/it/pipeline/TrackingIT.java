package io.jdbcstat.it.pipeline;

import static io.jdbcstat.it.pipeline.Work.execute;
import static io.jdbcstat.it.pipeline.Work.prepared;
import static io.jdbcstat.it.pipeline.Work.query;
import static io.jdbcstat.it.pipeline.Work.repeat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.jdbcstat.fixture.AgentBean;
import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Entry;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Outcome;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The settings that choose what is recorded, and the resets. */
class TrackingIT {
    private static final String OUTER = "select lookup";
    private static final String NESTED = "as nested";

    private static Outcome changed;

    @BeforeAll
    static void changeEachSettingInTurn() {
        changed = Fork.of(Changes.class).libraries("h2").agent().run().quietly();
    }

    @Test
    void byDefaultNestedStatementsAndPlansAreLeftOut() {
        Dump dump = changed.snapshot("defaults");

        assertThat(dump.row(OUTER).calls()).isEqualTo(3);
        assertThat(dump.row(OUTER).count("plans")).isZero();
        assertThat(dump.row("truncate").calls()).isOne();
        assertThat(dump.rows(NESTED)).isEmpty();
    }

    @Test
    void trackAllAddsNestedStatements() {
        Dump dump = changed.snapshot("all");

        assertThat(dump.row(OUTER).is("toplevel")).isTrue();
        assertThat(dump.row(NESTED).is("toplevel")).isFalse();
        assertThat(List.of(dump.row(OUTER).calls(), dump.row(NESTED).calls())).containsOnly(3L);
        assertThat(dump.row(NESTED).number("total_exec_time"))
                .isLessThan(dump.row(OUTER).number("total_exec_time"));
    }

    @Test
    void trackNoneRecordsNothing() {
        assertThat(changed.snapshot("none").rows()).isEmpty();
    }

    @Test
    void withoutUtilityOnlyQueriesAndWritesRemain() {
        assertThat(changed.snapshot("no-utility").queries()).hasSize(2).noneMatch(query -> query.contains("truncate"));
    }

    @Test
    void planningTimesEachPrepare() {
        Entry row = changed.snapshot("planning").row(OUTER);

        assertThat(row.count("plans")).isEqualTo(3);
        assertThat(row.number("min_plan_time")).isPositive();
        assertThat(row.number("mean_plan_time"))
                .isBetween(row.number("min_plan_time"), row.number("max_plan_time"))
                .isCloseTo(row.number("total_plan_time") / 3, withinPercentage(0.1));
    }

    @Test
    void nestedStatementsAndPreparesShareTheDrawOfTheirExecution() {
        Dump dump = changed.snapshot("sampled");
        Entry outer = dump.row(OUTER);

        assertThat(outer.count("samples")).isBetween(1000L, 3000L);
        assertThat(dump.row(NESTED).count("samples")).isEqualTo(outer.count("samples"));
        assertThat(outer.count("plans")).isEqualTo(outer.calls());
    }

    @Test
    void resetStatementRemovesOnlyItsRow() {
        Dump dump = changed.snapshot("one-reset");

        assertThat(dump.rows(OUTER)).isEmpty();
        assertThat(dump.row("insert").calls()).isOne();
    }

    @Test
    void resetMinMaxKeepsTheTotals() {
        Entry before = changed.snapshot("one-reset").row("insert");
        Entry cleared = changed.snapshot("minmax-reset").row("insert");
        Entry after = changed.snapshot().row("insert");

        assertThat(List.of(cleared.number("min_exec_time"), cleared.number("max_exec_time")))
                .containsOnly(0.0);
        assertThat(cleared.number("total_exec_time")).isEqualTo(before.number("total_exec_time"));
        assertThat(cleared.text("stats_since")).isEqualTo(before.text("stats_since"));
        assertThat(Instant.parse(cleared.text("minmax_stats_since")))
                .isAfter(Instant.parse(before.text("minmax_stats_since")));
        assertThat(after.calls()).isEqualTo(2);
        assertThat(after.number("min_exec_time")).isPositive().isEqualTo(after.number("max_exec_time"));
        assertThat(changed.snapshot().row(OUTER).calls()).isOne();
    }

    @Test
    void theSameSettingsHoldFromTheStartAndIgnoreDropsItsMatches() {
        Dump dump = Fork.of(Once.class)
                .libraries("h2")
                .agent("track=all", "track_utility=off", "track_planning=on", "ignore=^insert into")
                .run()
                .quietly()
                .snapshot();

        assertThat(dump.rows()).hasSize(2);
        assertThat(dump.row(OUTER).count("plans")).isEqualTo(3);
        assertThat(dump.row(NESTED).calls()).isEqualTo(3);
    }

    /** Public, as H2 requires of a function. */
    public static final class Once {
        public static void main(String[] arguments) throws SQLException {
            try (Connection connection = open()) {
                workload(connection, 3);
            }
        }

        public static int lookup(Connection connection, int id) throws SQLException {
            return query(connection, "select id as nested from item where id = " + id);
        }

        static Connection open() throws SQLException {
            Connection connection = DriverManager.getConnection("jdbc:h2:mem:");
            execute(connection, "create table item (id int)");
            execute(connection, "create alias lookup for '" + Once.class.getName() + ".lookup'");
            return connection;
        }

        static void workload(Connection connection, int lookups) throws SQLException {
            execute(connection, "truncate table item", "insert into item values (1)");
            repeat(lookups, () -> prepared(connection, "select lookup(?)", 1));
        }
    }

    static final class Changes {
        public static void main(String[] arguments) throws SQLException {
            try (Connection connection = Once.open()) {
                AgentBean agent = AgentBean.await();
                phase(connection, "defaults", 3);
                agent.set("Track", "all");
                phase(connection, "all", 3);
                agent.set("Track", "none");
                phase(connection, "none", 3);
                agent.set("Track", "top");
                agent.set("TrackUtility", false);
                phase(connection, "no-utility", 3);
                agent.set("Track", "all");
                agent.set("TrackPlanning", true);
                agent.set("SampleRate", "0.5");
                phase(connection, "sampled", 4000);
                agent.set("SampleRate", "1");
                phase(connection, "planning", 3);

                agent.invoke(
                        "resetStatement",
                        agent.row("select lookup").orElseThrow().get("queryid"));
                agent.saveSnapshot("one-reset");
                agent.invoke("resetMinMax");
                agent.saveSnapshot("minmax-reset");
                Once.workload(connection, 1);
            }
        }

        static void phase(Connection connection, String name, int lookups) throws SQLException {
            AgentBean agent = AgentBean.await();
            agent.invoke("reset");
            Once.workload(connection, lookups);
            agent.saveSnapshot(name);
        }
    }
}
