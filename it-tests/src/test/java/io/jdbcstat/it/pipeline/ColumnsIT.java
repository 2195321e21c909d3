package io.jdbcstat.it.pipeline;

import static io.jdbcstat.it.pipeline.Work.failureOf;
import static io.jdbcstat.it.pipeline.Work.pool;
import static io.jdbcstat.it.pipeline.Work.prepared;
import static io.jdbcstat.it.pipeline.Work.print;
import static io.jdbcstat.it.pipeline.Work.query;
import static io.jdbcstat.it.pipeline.Work.read;
import static io.jdbcstat.it.pipeline.Work.repeat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.zaxxer.hikari.HikariDataSource;
import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Entry;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Installed;
import io.jdbcstat.it.harness.Outcome;
import io.jdbcstat.testbed.Database;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** The counting columns of {@code statements}, on PostgreSQL behind a pool. */
@ParameterizedClass(name = "sample_rate={0}")
@ValueSource(strings = {"1", "auto"})
class ColumnsIT {
    private static final String LITERAL = "a-customers-secret";

    private static Database database;
    private static Instant started;
    private static Outcome outcome;
    private static Dump dump;

    private final String rate;

    ColumnsIT(String rate) {
        this.rate = rate;
    }

    @BeforeParameterizedClassInvocation
    static void runWorkload(String rate) {
        database = Installed.postgres();
        database.execute(
                "create table item (id int primary key, name text)",
                "create table ticket (id serial primary key, n int)",
                "insert into item select i, 'name' from generate_series(1, 100) i",
                "create function twice(n int) returns int language sql as 'select 2 * n'");
        started = Instant.now();
        outcome = Fork.of(Workload.class, database.url())
                .libraries("postgresql", "HikariCP")
                .agent("sample_rate=" + rate, "label=v1.2", "slow_ms=0")
                .run()
                .quietly();
        dump = outcome.snapshot();
    }

    @Test
    void plainAndPreparedFormsShareARow() {
        Entry row = dump.row("select name from item");

        assertCallsAndRows(row, 3, 1 + 3 + 2);
        assertThat(row.text("queryid")).matches("[0-9a-f]{16}");
        assertThat(row.text("db")).contains("postgresql", Database.HOST + ":" + database.port(), database.name());
        assertThat(row.text("user")).isEqualTo(Database.USER);
        assertThat(row.is("toplevel")).isTrue();
        assertThat(row.is("exact")).isTrue();
        assertThat(List.of(row.count("errors"), row.count("batch_entries"), row.count("plans")))
                .containsOnly(0L);
    }

    @Test
    void rowsAreThoseThatTheApplicationRead() {
        assertCallsAndRows(dump.row("as partly"), 1, 4);
        assertCallsAndRows(dump.row("as never_closed"), 1, 100);
        assertCallsAndRows(dump.row("as reexecuted"), 2, 2 + 100);
    }

    @Test
    void aFailureWhileFetchingKeepsItsRowsAndIsAnError() {
        Entry row = dump.row("as midway");

        assertCallsAndRows(row, 1, outcome.printedLong("rows before the failure"));
        assertThat(row.object("errors_by_sqlstate").count("22012")).isOne();
        assertThat(row.count("errors")).isOne();
    }

    @Test
    void updateCountsAreThoseThatTheApplicationReceived() {
        assertCallsAndRows(dump.row("update item set name = lower"), 2, 10 + 20);
        assertCallsAndRows(dump.row("update item set name = upper"), 1, 0);
        assertCallsAndRows(dump.row("update item set name = initcap"), 1, 5);
    }

    @Test
    void generatedKeysAreNotRows() {
        assertCallsAndRows(dump.row("insert into ticket default"), 1, 1);
    }

    @Test
    void eachOfSeveralResultsAddsItsRows() {
        assertCallsAndRows(dump.row("as first_result"), 1, 2 + 3 + 4);
    }

    @Test
    void aCallableStatementIsARow() {
        assertThat(outcome.printedLong("twice")).isEqualTo(42);
        assertThat(dump.row("twice").calls()).isOne();
    }

    @Test
    void aPreparedBatchIsOneCallAndAnEmptyOneIsNone() {
        Entry row = dump.row("insert into ticket (n)");

        assertCallsAndRows(row, 2, 3 + 2);
        assertThat(row.count("batch_entries")).isEqualTo(3 + 2);
    }

    @Test
    void aPlainBatchIsOneCallForEachText() {
        Entry inserts = dump.row("insert into ticket (id, n)");
        Entry deletes = dump.row("delete from ticket");

        assertCallsAndRows(inserts, 1, 3);
        assertCallsAndRows(deletes, 1, 2);
        assertThat(inserts.count("batch_entries")).isEqualTo(3);
        assertThat(deletes.count("batch_entries")).isOne();
        assertThat(inserts.number("total_exec_time"))
                .isCloseTo(3 * deletes.number("total_exec_time"), withinPercentage(1));
        assertThat(dump.rows("cleared")).isEmpty();
    }

    @Test
    void aFailedBatchIsOneErrorOnItsFirstText() {
        assertThat(dump.row("update ticket").count("errors")).isOne();
        assertThat(dump.row("insert into item (id)").count("errors")).isZero();
        assertCallsAndRows(dump.row("insert into item (id)"), 1, 0);
    }

    @Test
    void errorsAreCallsAndAreSplitBySqlstate() {
        Entry row = dump.row("insert into item values");

        assertCallsAndRows(row, 4, 1);
        assertThat(row.count("errors")).isEqualTo(3);
        assertThat(row.object("errors_by_sqlstate")).hasToString("{\"23502\":1,\"23505\":2}");
    }

    @Test
    void noLiteralOrPasswordLeaves() {
        assertThat(dump.toString()).doesNotContain(LITERAL, Database.PASSWORD);
    }

    @Test
    void infoDescribesTheRun() {
        Entry info = dump.info();
        Entry row = dump.row("select name from item");

        assertThat(List.of(
                        started,
                        Instant.parse(info.text("stats_reset")),
                        Instant.parse(row.text("stats_since")),
                        Instant.parse(row.text("last_seen")),
                        Instant.parse(info.text("taken_at"))))
                .isSorted();
        assertThat(info.count("observed_ms")).isPositive();
        assertThat(info.count("pid")).isEqualTo(outcome.printedLong("pid"));
        assertThat(info.text("host")).isNotBlank();
        assertThat(info.text("label")).isEqualTo("v1.2");
        assertThat(info.text("sample_rate")).isEqualTo(rate);
        assertThat(info.text("agent_version")).matches("\\d+\\.\\d+\\.\\d+.*");
        assertThat(info.count("memory_bytes")).isPositive();
        assertThat(List.of(info.count("dealloc"), info.count("dropped"), info.count("agent_errors")))
                .containsOnly(0L);
        assertThat(info.list("drivers"))
                .anyMatch(driver -> driver.text("name").startsWith("org.postgresql") && driver.is("instrumented"));
    }

    private static void assertCallsAndRows(Entry row, long calls, long rows) {
        assertThat(List.of(row.calls(), row.count("rows")))
                .as("calls and rows of %s", row.query())
                .containsExactly(calls, rows);
    }

    static final class Workload {
        public static void main(String[] arguments) throws SQLException {
            print("pid", ProcessHandle.current().pid());
            try (HikariDataSource pool = pool(arguments[0], 1);
                    Connection connection = pool.getConnection();
                    Statement plain = connection.createStatement()) {
                queries(connection);
                updates(connection, plain);
                batches(connection, plain);
                failures(connection, plain);
            }
        }

        static void queries(Connection connection) throws SQLException {
            query(connection, "select name from item where id in (1) and name <> '" + LITERAL + "'");
            query(connection, "SELECT name\n FROM item WHERE id IN (1, 2, 3) AND name <> '' -- " + LITERAL);
            prepared(connection, "select name from item where id in (?, ?) and name <> ?", 1, 2, LITERAL);
            try (Statement statement = connection.createStatement()) {
                repeat(4, statement.executeQuery("select id as partly from item")::next);
            }
            try (PreparedStatement statement = connection.prepareStatement("select id as reexecuted from item")) {
                repeat(2, statement.executeQuery()::next);
                read(statement.executeQuery());
            }
            // On the driver's own connection, or the pool would close it.
            Statement abandoned = connection.unwrap(Connection.class).createStatement();
            repeat(101, abandoned.executeQuery("select id as never_closed from item")::next);
            try (CallableStatement call = connection.prepareCall("{? = call twice(?)}")) {
                call.registerOutParameter(1, Types.INTEGER);
                call.setInt(2, 21);
                call.execute();
                print("twice", call.getInt(1));
            }
        }

        static void updates(Connection connection, Statement plain) throws SQLException {
            plain.executeUpdate("update item set name = lower(name) where id <= 10");
            plain.executeLargeUpdate("update item set name = lower(name) where id <= 20");
            plain.execute("update item set name = upper(name)");
            prepared(connection, "update item set name = initcap(name) where id <= ?", 5);
            plain.executeUpdate("insert into ticket default values", Statement.RETURN_GENERATED_KEYS);
            read(plain.getGeneratedKeys());

            plain.execute("select id as first_result from item limit 2; update item set id = id where id <= 3;"
                    + " select id from item limit 4");
            read(plain.getResultSet());
            plain.getMoreResults();
            // Asking twice does not change twice as many rows.
            repeat(2, plain::getUpdateCount);
            plain.getMoreResults();
            read(plain.getResultSet());
        }

        static void batches(Connection connection, Statement plain) throws SQLException {
            try (PreparedStatement insert = connection.prepareStatement("insert into ticket (n) values (1)")) {
                insert.executeBatch();
                repeat(3, insert::addBatch);
                insert.executeBatch();
                repeat(9, insert::addBatch);
                insert.clearBatch();
                repeat(2, insert::addBatch);
                insert.executeLargeBatch();
            }
            plain.addBatch("delete from cleared");
            plain.clearBatch();
            plain.addBatch("insert into ticket (id, n) values (101, 7)");
            plain.addBatch("insert into ticket (id, n) values (102, 7)");
            plain.addBatch("delete from ticket where n = 7");
            plain.addBatch("insert into ticket (id, n) values (103, 8)");
            plain.executeBatch();
        }

        static void failures(Connection connection, Statement plain) throws SQLException {
            plain.addBatch("update ticket set n = 0");
            plain.addBatch("insert into item (id) values (1)");
            failureOf(plain::executeBatch);

            String insert = "insert into item values (?, ?)";
            prepared(connection, insert, 1000, LITERAL);
            repeat(2, () -> failureOf(() -> prepared(connection, insert, 1000, LITERAL)));
            failureOf(() -> prepared(connection, insert, null, LITERAL));

            connection.setAutoCommit(false);
            plain.setFetchSize(10);
            ResultSet rows = plain.executeQuery("select 1 / (35 - i) as midway from generate_series(1, 50) i");
            int[] read = {0};
            failureOf(() -> {
                while (rows.next()) {
                    read[0]++;
                }
            });
            print("rows before the failure", read[0]);
        }
    }
}
