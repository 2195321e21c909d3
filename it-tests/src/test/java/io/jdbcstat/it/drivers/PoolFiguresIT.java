package io.jdbcstat.it.drivers;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.fixture.AgentBean;
import io.jdbcstat.fixture.Wait;
import io.jdbcstat.it.drivers.Pools.Limits;
import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Entry;
import io.jdbcstat.it.harness.Outcome;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each pool's borrows, hold times, timeout and holders, and its validation query. */
class PoolFiguresIT {
    private static final int TIMEOUT_MILLIS = 1000;
    private static final int BORROWS = 20;
    private static final int HOLD_MILLIS = 5;

    /** In the validation query, so that the sequence counts its executions. */
    private static final String CHECK = "next value for checks";

    private static final String HOLDERS_QUERY = "select count(*) from item";

    @Test
    void exhaustedPoolShowsItsHolders() {
        everyPoolShowsItsFigures(Product.H2, Route.HIKARI, "HikariPool-1");
    }

    @Tag("wide")
    @ParameterizedTest
    @CsvSource({
        "H2, HIKARI_OVER_DRIVERS_DATA_SOURCE, HikariPool-1",
        "H2, HIKARI_OVER_WRAPPER, HikariPool-1",
        "H2, ALL_LAYERS, HikariPool-1",
        "H2, TOMCAT, org.apache.tomcat.jdbc.pool.DataSource-1",
        "DERBY, TOMCAT_OVER_DRIVERS_DATA_SOURCE, org.apache.tomcat.jdbc.pool.DataSource-1",
        "H2, DBCP2, BasicDataSource-1",
        "H2, C3P0, ComboPooledDataSource-1",
        "H2, AGROAL, io.agroal.pool.DataSource-1",
        "H2, DRUID, DruidDataSource-1",
        "H2, HAND_WRITTEN_POOL, SimplePool-1",
        "H2, DRIVERS_POOL, JdbcConnectionPool-1",
        "MARIADB, DRIVERS_POOL, MariaDbPoolDataSource-1"
    })
    void everyPoolShowsItsFigures(Product product, Route route, String name) {
        Outcome outcome = run(product, route);
        Dump dump = outcome.snapshot("returned");

        Entry pool = onlyPool(outcome);
        assertThat(pool.text("name")).isEqualTo(name);
        assertThat(pool.count("holds")).isEqualTo(BORROWS + 2);
        assertThat(pool.number("total_hold_time"))
                .isBetween(0.9 * (BORROWS * HOLD_MILLIS + 2 * TIMEOUT_MILLIS), outcome.printedDouble("held"));
        assertThat(pool.list("borrow_sites"))
                .isNotEmpty()
                .allMatch(site -> site.text("frame").contains(".drivers."));

        Entry timeout = dump.root().object("last_borrow_timeout");
        assertThat(timeout.text("pool")).isEqualTo(name);
        assertThat(inPool(timeout.list("activity")))
                .extracting(entry -> entry.text("thread") + ": " + entry.text("state"))
                .containsExactlyInAnyOrder(
                        "holder-1: idle in transaction",
                        "holder-2: idle in transaction",
                        "main: waiting for connection");
        assertThat(inPool(outcome.snapshot("exhausted").activity())).hasSize(2).allSatisfy(holder -> {
            assertThat(holder.query()).isEqualTo(HOLDERS_QUERY);
            assertThat(holder.number("held_for")).isGreaterThan(0.9 * TIMEOUT_MILLIS);
        });
        // A driver's own pool takes a connection back in its close method, and validates without SQL.
        boolean driversOwn = route == Route.DRIVERS_POOL;
        assertThat(dump.activity()).hasSize(driversOwn ? 0 : 2).allMatch(idle -> idle.isNull("pool"));

        long validations = outcome.printedLong("validations");
        assertThat(validations).isGreaterThanOrEqualTo(driversOwn ? 0 : BORROWS);
        assertThat(dump.rows(CHECK).stream().mapToLong(Entry::calls).sum()).isEqualTo(validations);
    }

    @Tag("wide")
    @Test
    void poolWhoseReturnsCannotBeSeenShowsWaitsAndNoHolders() {
        Outcome outcome = run(Product.H2, Route.OPAQUE_POOL);

        assertThat(onlyPool(outcome).count("holds")).isZero();
        assertThat(outcome.snapshot("returned").activity()).hasSize(2).allMatch(idle -> idle.isNull("pool"));
    }

    private static Outcome run(Product product, Route route) {
        return Audit.watched(product.newDatabase().fork(App.class, route).libraries(route.libraries()));
    }

    private static Entry onlyPool(Outcome outcome) {
        List<Entry> pools = outcome.snapshot("returned").root().list("pools");
        assertThat(pools).extracting(pool -> pool.text("name")).hasSize(1);
        Entry pool = pools.get(0);
        long timeouts = outcome.printedLong("timeouts");
        assertThat(pool.count("waits")).isEqualTo(BORROWS + 2 + timeouts);
        assertThat(pool.count("timeouts")).isEqualTo(timeouts).isPositive();
        assertThat(pool.count("failures")).isEqualTo(timeouts);
        assertThat(pool.number("max_wait_time")).isGreaterThan(0.9 * TIMEOUT_MILLIS);
        return pool;
    }

    private static List<Entry> inPool(List<Entry> activity) {
        return activity.stream().filter(entry -> !entry.isNull("pool")).toList();
    }

    static final class App {
        private static Source source;
        private static int timeouts;
        private static long heldNanos;

        public static void main(String[] arguments) throws Exception {
            String url = arguments[0];
            run(url, "create sequence checks start with 1", "create table item (id int)");
            // Derby evaluates a query only when its rows are read.
            String validation = url.startsWith("jdbc:derby:") ? "insert into item values " + CHECK : "select " + CHECK;
            source = Route.valueOf(arguments[1]).open(url, new Limits(2, TIMEOUT_MILLIS, validation));
            AgentBean agent = AgentBean.await();
            // Opens both connections.
            release(hold("first"), hold("second"));
            long checksBefore = nextCheck(url);
            agent.invoke("reset");
            timeouts = 0;
            heldNanos = 0;

            for (int i = 0; i < BORROWS; i++) {
                Held held = hold("short");
                Wait.millis(HOLD_MILLIS);
                release(held);
            }
            Held[] holders = {hold("holder-1"), hold("holder-2")};
            if (tryToBorrow() != null) {
                throw new IllegalStateException("the pool is not exhausted");
            }
            agent.saveSnapshot("exhausted");
            release(holders);
            agent.saveSnapshot("returned");

            System.out.println("validations=" + (nextCheck(url) - checksBefore - 1));
            System.out.println("timeouts=" + timeouts + "\nheld=" + heldNanos / 1e6);
            System.exit(0);
        }

        record Held(Connection connection, long since) {}

        /** Borrows on a thread of this name. On a busy machine even a free connection can come too late. */
        private static Held hold(String thread) throws Exception {
            FutureTask<Held> borrow = new FutureTask<>(() -> {
                long since = System.nanoTime();
                Connection connection = tryToBorrow();
                while (connection == null && timeouts < 60) {
                    connection = tryToBorrow();
                }
                return new Held(connection, since);
            });
            new Thread(borrow, thread).start();
            return borrow.get();
        }

        /** Runs a statement too, before which a lazy proxy borrows nothing. */
        private static Connection tryToBorrow() {
            try {
                Connection connection = source.get();
                connection.setAutoCommit(false);
                try (Statement statement = connection.createStatement()) {
                    statement.executeQuery(HOLDERS_QUERY).close();
                }
                return connection;
            } catch (SQLException timeout) {
                System.out.println("refused=" + timeout);
                timeouts++;
                return null;
            }
        }

        private static void release(Held... all) throws SQLException {
            for (Held held : all) {
                held.connection().commit();
                held.connection().setAutoCommit(true);
                held.connection().close();
                heldNanos += System.nanoTime() - held.since();
            }
        }

        private static void run(String url, String... texts) throws Exception {
            try (Connection connection = DriverManager.getConnection(url)) {
                new Ledger().execute(connection, texts);
            }
        }

        private static long nextCheck(String url) throws SQLException {
            try (Connection connection = DriverManager.getConnection(url);
                    ResultSet row = connection
                            .createStatement()
                            .executeQuery((url.startsWith("jdbc:derby:") ? "values " : "select ") + CHECK)) {
                row.next();
                return row.getLong(1);
            }
        }
    }
}
