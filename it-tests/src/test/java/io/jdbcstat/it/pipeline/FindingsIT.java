package io.jdbcstat.it.pipeline;

import static io.jdbcstat.it.pipeline.Work.pool;
import static io.jdbcstat.it.pipeline.Work.prepared;
import static io.jdbcstat.it.pipeline.Work.print;
import static io.jdbcstat.it.pipeline.Work.printNextLine;
import static io.jdbcstat.it.pipeline.Work.query;
import static io.jdbcstat.it.pipeline.Work.read;
import static io.jdbcstat.it.pipeline.Work.repeat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.zaxxer.hikari.HikariDataSource;
import io.jdbcstat.fixture.AgentBean;
import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Entry;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Installed;
import io.jdbcstat.it.harness.Outcome;
import io.jdbcstat.testbed.Database;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each kind of finding, on PostgreSQL behind HikariCP; and none where the code is good. */
class FindingsIT {
    private static Outcome outcome;

    @BeforeAll
    static void runGoodAndBadCode() {
        Database database = Installed.postgres();
        database.execute(
                "create table item as select id, 0 as n from generate_series(1, 1000) id",
                "create table event (n int)");
        outcome = Fork.of(Application.class, database.url())
                .libraries("postgresql", "HikariCP")
                .agent()
                .run()
                .quietly();
    }

    @Test
    void wellWrittenCodeGivesNone() {
        assertThat(outcome.snapshot("good").totalCalls()).isGreaterThan(500);
        assertThat(outcome.snapshot("good").findings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "n_plus_one, as in_transaction",
        "n_plus_one, as in_borrow",
        "unbatched_writes, insert into event",
        "literals_not_binds, as pasted",
        "idle_in_transaction, update item",
        "small_fetch_size, as trickled"
    })
    void aFaultIsFoundWithItsLineEvidenceAndCure(String kind, String statement) {
        Dump dump = outcome.snapshot();

        assertThat(dump.findings(kind))
                .filteredOn(finding ->
                        finding.text("queryid").equals(dump.row(statement).text("queryid")))
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.text("call_site")).endsWith(outcome.printed(statement));
                    assertThat(finding.text("message")).isNotBlank();
                    assertThat(finding.text("cure")).isNotBlank();
                    assertThat(finding.object("evidence").json()).isNotEmpty();
                });
    }

    @Test
    void nothingElseIsFound() {
        assertThat(outcome.snapshot().findings()).hasSize(6);
    }

    @Test
    void theGapIsChargedToTheStatementBeforeItAndToItsLine() {
        Entry before = outcome.snapshot().row("update item");

        assertThat(before.number("idle_in_transaction_time")).isBetween(1100.0, outcome.printedDouble("gap") + 100);
        assertThat(before.list("call_sites").get(0).number("idle_in_transaction_time"))
                .isCloseTo(before.number("idle_in_transaction_time"), withinPercentage(5));
        assertThat(outcome.snapshot().row("as after_gap").number("idle_in_transaction_time"))
                .isLessThan(1000);
    }

    static final class Application {
        interface Unit {
            void run(Connection connection) throws SQLException;
        }

        public static void main(String[] arguments) throws SQLException {
            try (HikariDataSource pool = pool(arguments[0], 2)) {
                wellWritten(pool);
                AgentBean.await().saveSnapshot("good");
                AgentBean.await().invoke("reset");
                transaction(pool, connection -> nPlusOne(connection, "as in_transaction"));
                borrow(pool, connection -> nPlusOne(connection, "as in_borrow"));
                transaction(pool, Application::unbatchedWrites);
                for (int id = 0; id < 100; id++) {
                    String sql = "select n as pasted from item where id = " + id;
                    borrow(pool, connection -> pasted(connection, sql));
                }
                transaction(pool, Application::idleInTransaction);
                transaction(pool, Application::smallFetchSize);
            }
        }

        static void wellWritten(HikariDataSource pool) throws SQLException {
            String hot = "select n from item where id = ?";
            repeat(100, () -> transaction(pool, connection -> prepared(connection, hot, 1)));
            repeat(100, () -> borrow(pool, connection -> prepared(connection, hot, 1)));
            repeat(100, () -> borrow(pool, connection -> query(connection, "select count(*) from item where n = 0")));
            // One long borrow, but each write is a transaction of its own.
            transaction(
                    pool,
                    connection -> repeat(100, () -> {
                        prepared(connection, hot, 1);
                        prepared(connection, "insert into event values (?)", 1);
                        connection.commit();
                    }));
            transaction(pool, connection -> {
                PreparedStatement batch = connection.prepareStatement("update item set n = 0 where id = 1");
                repeat(25, () -> {
                    repeat(20, batch::addBatch);
                    batch.executeBatch();
                });
                Statement stream = connection.createStatement();
                stream.setFetchSize(500);
                read(stream.executeQuery("select id from item"));
            });
        }

        static void nPlusOne(Connection connection, String alias) throws SQLException {
            int parents = query(connection, "select id from item limit 30");
            PreparedStatement child = connection.prepareStatement("select n " + alias + " from item where id = ?");
            for (int id = 1; id <= parents; id++) {
                child.setInt(1, id);
                printNextLine(alias);
                read(child.executeQuery());
            }
        }

        static void unbatchedWrites(Connection connection) throws SQLException {
            PreparedStatement insert = connection.prepareStatement("insert into event values (?)");
            for (int n = 0; n < 50; n++) {
                insert.setInt(1, n);
                printNextLine("insert into event");
                insert.executeUpdate();
            }
        }

        static void pasted(Connection connection, String sql) throws SQLException {
            printNextLine("as pasted");
            read(connection.createStatement().executeQuery(sql));
        }

        static void idleInTransaction(Connection connection) throws SQLException {
            long start = System.nanoTime();
            connection.createStatement().executeUpdate("update item set n = 1 where id = 1");
            try {
                printNextLine("update item");
                Thread.sleep(1200);
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
            query(connection, "select 1 as after_gap");
            print("gap", (System.nanoTime() - start) / 1e6);
        }

        static void smallFetchSize(Connection connection) throws SQLException {
            Statement statement = connection.createStatement();
            statement.setFetchSize(5);
            printNextLine("as trickled");
            read(statement.executeQuery("select id as trickled from item"));
        }

        static void transaction(HikariDataSource pool, Unit unit) throws SQLException {
            borrow(pool, connection -> {
                connection.setAutoCommit(false);
                unit.run(connection);
                connection.commit();
            });
        }

        static void borrow(HikariDataSource pool, Unit unit) throws SQLException {
            try (Connection connection = pool.getConnection()) {
                unit.run(connection);
            }
        }
    }
}
