package io.jdbcstat.it.drivers;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.fixture.Wait;
import io.jdbcstat.it.drivers.Ledger.Counts;
import io.jdbcstat.it.harness.Entry;
import io.jdbcstat.it.harness.Outcome;
import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.postgresql.PGConnection;

/** Rows, errors and time reach the statement that they belong to. */
class ResultsIT {
    @Tag("wide")
    @Test
    void wrongTimeIsNotChargedForAFetchOverASlowNetwork() {
        Outcome outcome = Audit.watched(Product.PGJDBC.scenario(App.class, "slowFetch"));

        Entry row = outcome.snapshot().row("generate_series");
        double insideNext = outcome.printedDouble("inside next");
        assertThat(row.count("rows")).isEqualTo(10_000);
        assertThat(insideNext).isGreaterThan(2000);
        // The program's own pauses would add at least 2,000 ms.
        assertThat(row.number("total_fetch_time")).isBetween(Math.max(1900, 0.7 * insideNext), insideNext + 500);
    }

    @Test
    void failedAbandonedAndMultipleResultsAreCountedAndIdentityIsKept() {
        Outcome outcome = Audit.exact(() -> Product.PGJDBC.scenario(App.class, "cursors"));

        Entry failed = outcome.snapshot().row("/");
        assertThat(failed.count("rows")).isEqualTo(4990);
        assertThat(failed.object("errors_by_sqlstate").count("22012")).isOne();
        assertThat(outcome.printed("identity")).isEqualTo("true true true");
    }

    @Tag("wide")
    @ParameterizedTest
    @EnumSource(names = {"PGJDBC", "PGJDBC_REWRITING", "MYSQL_CACHING", "MARIADB", "H2", "SQLITE", "HSQLDB", "DERBY"})
    void batchStateOfALargeBatch(Product product) {
        Audit.exact(() -> product.scenario(App.class, "largeBatch"));
    }

    @Test
    void noLostAssociationAcrossThreadsAndCollections() {
        Outcome outcome =
                Audit.exact(() -> Product.H2.scenario(App.class, "handedOver").libraries("byte-buddy"));

        assertThat(outcome.snapshot().row("system_range").calls()).isEqualTo(1000);
    }

    @Test
    void scrollingCountsOnlyTheFirstPassOfNext() {
        Audit.exact(() -> Product.H2.scenario(App.class, "scrolling"));
    }

    @Tag("wide")
    @Test
    void identityKeysThatHibernateReadsAreNoRows() {
        Outcome outcome = Audit.unharmed(
                () -> Product.PGJDBC.scenario(HibernateInsert.class, "run").libraries("hibernate-core"));

        Entry insert = outcome.snapshot().row("insert into note");
        assertThat(outcome.printed("last id")).isEqualTo("5");
        assertThat(insert.calls()).isEqualTo(5);
        assertThat(insert.count("rows")).isEqualTo(5);
    }

    static final class App {
        private static final String SERIES = "select i from generate_series(1, 10000) i";

        static void slowFetch(String url, Ledger ledger) throws Exception {
            int port = URI.create(url.substring("jdbc:".length())).getPort();
            Statement statement = inSteps(url.replace(":" + port, ":" + Relay.start(port, 2)));
            ResultSet rows = statement.executeQuery(SERIES);
            long insideNext = 0;
            for (int row = 0; row <= 10_000; row++) {
                long start = System.nanoTime();
                rows.next();
                insideNext += System.nanoTime() - start;
                if (row % 10 == 5) {
                    Wait.millis(2);
                }
            }
            System.out.println("inside next=" + insideNext / 1e6);
        }

        static void cursors(String url, Ledger ledger) throws Exception {
            Statement statement = inSteps(url);
            Connection connection = statement.getConnection();
            String failing = "select 1 / (5000 - i) from generate_series(1, 10000) i";
            ledger.query(failing, () -> statement.executeQuery(failing));
            ledger.rollback(connection);
            ledger.execute(
                    connection,
                    "create table t as select 1 as v union select 2",
                    "select v from t; update t set v = 3; select v from t");

            ResultSet neverClosed = statement.executeQuery(SERIES);
            for (int row = 0; row < 25; row++) {
                neverClosed.next();
            }
            ledger.add(SERIES, new Counts(1, 25, 0, 0));
            System.out.println("identity=" + (((PGConnection) connection).getBackendPID() > 0) + " "
                    + (neverClosed.getStatement() == statement) + " "
                    + (connection.unwrap(PGConnection.class) == connection));
        }

        static void largeBatch(String url, Ledger ledger) throws Exception {
            Connection connection = DriverManager.getConnection(url);
            ledger.execute(connection, "create table t (v int)");
            String sql = "insert into t values (?)";
            PreparedStatement insert = connection.prepareStatement(sql);
            for (int i = 0; i < 5; i++) {
                insert.setInt(1, i);
                insert.addBatch();
            }
            ledger.batch(sql, 5, insert::executeLargeBatch);
            ledger.update(sql, insert::executeLargeUpdate);
        }

        /** Half of the executions go through a wrapper that no connection made. */
        static void handedOver(String url, Ledger ledger) throws Exception {
            String sql = "select x from system_range(1, 1)";
            PreparedStatement prepared = DriverManager.getConnection(url).prepareStatement(sql);
            PreparedStatement[] statements = {prepared, HandWritten.wrap(prepared)};
            ExecutorService[] threads = {Executors.newSingleThreadExecutor(), Executors.newSingleThreadExecutor()};
            for (int i = 0; i < 1000; i++) {
                PreparedStatement statement = statements[i / 2 % 2];
                threads[i % 2]
                        .submit(() -> {
                            ledger.query(sql, statement::executeQuery);
                            return null;
                        })
                        .get();
                if (i % 200 == 100) {
                    System.gc();
                }
            }
        }

        static void scrolling(String url, Ledger ledger) throws Exception {
            String sql = "select x from system_range(1, 10)";
            ResultSet rows = DriverManager.getConnection(url)
                    .createStatement(ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_READ_ONLY)
                    .executeQuery(sql);
            System.out.println(rows.last() + " " + rows.previous() + " " + rows.absolute(3));
            for (int pass = 0; pass < 2; pass++) {
                rows.beforeFirst();
                while (rows.next()) {
                    System.out.println(rows.getInt(1));
                }
            }
            ledger.add(sql, new Counts(1, 10, 0, 0));
        }

        private static Statement inSteps(String url) throws Exception {
            Connection connection = DriverManager.getConnection(url);
            connection.setAutoCommit(false);
            Statement statement = connection.createStatement();
            statement.setFetchSize(10);
            return statement;
        }
    }
}
