package io.jdbcstat.it.server;

import static org.awaitility.Awaitility.await;

import io.jdbcstat.it.cli.Cli;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Installed;
import io.jdbcstat.testbed.Database;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.stream.Stream;

/** The two PostgreSQL servers, each with a shop and a role that has only pg_monitor and rights on its tables. */
public enum Release {
    DEBIAN,
    NEWEST;

    public static final String MONITOR = "monitor";

    /** Every row, the sequence and the list of tables. */
    private static final String CONTENTS = """
            select md5(concat((select string_agg(o::text, '' order by id) from orders o),
              (select string_agg(c::text, '' order by id) from customers c), (select count(*) from events),
              (select last_value || '/' || is_called from orders_id_seq),
              (select string_agg(tablename, '' order by tablename) from pg_tables)))""";

    /** An empty database with pg_stat_statements. */
    public Database newDatabase() {
        Database database = this == DEBIAN ? Installed.postgres() : Installed.newestPostgres();
        createRole(database, MONITOR);
        database.execute("create extension pg_stat_statements", "grant pg_monitor to " + MONITOR);
        return database;
    }

    /** Only Debian has that extension. */
    Database newDatabaseWithHypoPg() throws SQLException {
        Database database = newDatabase();
        Installed.require(
                "hypopg",
                askAt(database.url(), "select count(*) from pg_available_extensions where name = 'hypopg'")
                        .equals("1"));
        database.execute("create extension hypopg");
        return database;
    }

    public Database newShop() {
        Database database = newDatabase();
        database.execute(
                "create table customers (id int primary key, name varchar(40), born date, tags jsonb)",
                "create table orders (id serial primary key, customer int, total numeric(10, 2), placed timestamp)",
                "create table events (id int, day date) partition by range (day)",
                "create table events_2030 partition of events for values from ('2030-01-01') to ('2031-01-01')",
                "insert into customers select n, 'c' || n, '1990-01-01', '{}' from generate_series(1, 50) n",
                "insert into orders (customer, total, placed) select n % 50, n, now() from generate_series(1, 20000) n",
                "create function wipe() returns int language sql as 'delete from orders returning 1'",
                "analyze customers, orders",
                "grant select, insert, update, delete on customers, orders, events to " + MONITOR);
        return database;
    }

    static void createRole(Database database, String name) {
        database.execute("do $$ begin create role " + name + " login password '" + Database.PASSWORD
                + "'; exception when duplicate_object then null; end $$");
    }

    public static String monitorUrl(Database database) {
        return database.bareUrl() + "?user=" + MONITOR;
    }

    /** The command, with {@code --server} as the monitoring role. */
    public static Fork cli(Database server, Object... arguments) {
        return Cli.CURRENT
                .fork(Stream.concat(Stream.of(arguments), Stream.of("--server", monitorUrl(server)))
                        .toArray())
                .env("PGPASSWORD", Database.PASSWORD);
    }

    public static String contents(Database shop) throws SQLException {
        return askAt(shop.url(), CONTENTS);
    }

    /** Until so many connections to that database wait for a lock. */
    public static void awaitBlocked(Database database, int connections) {
        String count = "select count(*) from pg_stat_activity where wait_event_type = 'Lock'"
                + " and datname = current_database()";
        await().atMost(Duration.ofMinutes(2))
                .until(() -> askAt(database.url(), count).equals(Integer.toString(connections)));
    }

    static String askAt(String url, String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(sql)) {
            row.next();
            return row.getString(1);
        }
    }
}
