package io.jdbcstat.it.pipeline;

import static io.jdbcstat.it.pipeline.Work.execute;
import static io.jdbcstat.it.pipeline.Work.failureOf;
import static io.jdbcstat.it.pipeline.Work.pool;
import static io.jdbcstat.it.pipeline.Work.print;
import static io.jdbcstat.it.pipeline.Work.query;
import static io.jdbcstat.it.pipeline.Work.repeat;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import io.jdbcstat.fixture.AgentBean;
import io.jdbcstat.it.harness.Entry;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Installed;
import io.jdbcstat.it.harness.Outcome;
import io.jdbcstat.testbed.Database;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.datasource.DelegatingDataSource;

class TransactionsIT {
    private static Outcome outcome;

    @BeforeAll
    static void runWorkload() {
        Database database = Installed.postgres();
        database.execute("create table item (id int unique deferrable initially deferred)");
        outcome = Fork.of(Workload.class, database.url())
                .libraries("postgresql", "HikariCP", "spring-jdbc")
                .agent()
                .run()
                .quietly();
    }

    @Test
    void commitsAndRollbacksAreCountedWithTheirStatements() {
        Entry totals = transactions("plain");

        assertThat(List.of(totals.count("commits"), totals.count("rollbacks"), totals.count("transactions")))
                .containsExactly(10L, 4L, 14L);
        assertThat(totals.count("statements")).isEqualTo(10 * 3 + 4);
        assertThat(totals.count("failures")).isZero();
        assertThat(totals.text("user")).isEqualTo(Database.USER);
        assertThat(totals.number("min_commit_time")).isPositive();
        assertThat(totals.number("min_rollback_time")).isPositive();
        assertThat(totals.number("total_transaction_time")).isBetween(10 * 20.0, outcome.printedDouble("elapsed"));
    }

    @Test
    void aBorrowThroughAWrapperCountsOnce() {
        assertThat(outcome.snapshot("plain").root().list("pools"))
                .singleElement()
                .satisfies(pool -> {
                    assertThat(List.of(pool.count("waits"), pool.count("holds")))
                            .containsOnly(10L + 4 + 5);
                    assertThat(pool.count("failures")).isZero();
                    assertThat(pool.number("total_hold_time")).isBetween(10 * 20.0, outcome.printedDouble("elapsed"));
                });
    }

    @Test
    void aRollbackToASavepointEndsNothingAndAFailedCommitIsCounted() {
        Entry totals = transactions("failed");

        assertThat(List.of(totals.count("transactions"), totals.count("commits"), totals.count("failures")))
                .containsOnly(1L);
        assertThat(totals.count("rollbacks")).isZero();
    }

    private static Entry transactions(String snapshot) {
        List<Entry> all = outcome.snapshot(snapshot).root().list("transactions");
        assertThat(all).hasSize(1);
        return all.get(0);
    }

    static final class Workload {
        public static void main(String[] arguments) throws SQLException {
            try (HikariDataSource pool = pool(arguments[0], 1)) {
                pool.getConnection().close();
                AgentBean agent = AgentBean.await();
                agent.invoke("reset");
                long start = System.nanoTime();
                ordinary(new DelegatingDataSource(pool));
                print("elapsed", (System.nanoTime() - start) / 1e6);
                agent.saveSnapshot("plain");
                agent.invoke("reset");
                try (Connection connection = pool.getConnection()) {
                    connection.setAutoCommit(false);
                    execute(connection, "insert into item values (1), (1)");
                    Savepoint savepoint = connection.setSavepoint();
                    execute(connection, "delete from item");
                    connection.rollback(savepoint);
                    failureOf(connection::commit);
                    agent.saveSnapshot("failed");
                }
            }
        }

        static void ordinary(DelegatingDataSource wrapper) throws SQLException {
            repeat(10, () -> {
                try (Connection connection = wrapper.getConnection()) {
                    connection.setAutoCommit(false);
                    execute(connection, "insert into item values (1)", "select pg_sleep(0.02)", "delete from item");
                    connection.commit();
                }
            });
            repeat(4, () -> {
                try (Connection connection = wrapper.getConnection()) {
                    connection.setAutoCommit(false);
                    execute(connection, "insert into item values (1)");
                    connection.rollback();
                }
            });
            repeat(5, () -> {
                try (Connection connection = wrapper.getConnection()) {
                    query(connection, "select 1 as auto_committed");
                }
            });
        }
    }
}
