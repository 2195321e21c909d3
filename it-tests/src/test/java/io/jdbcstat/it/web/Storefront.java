package io.jdbcstat.it.web;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** An application on H2 with something for every part of the report. It prints {@code ready}, and stays in trouble. */
public final class Storefront {
    static final String ENTRY_POINTS =
            "entry_points=" + Storefront.class.getName() + "#history," + Storefront.class.getName() + "#checkout";
    static final String SHARED = "select count(*) from orders where id > ?";
    static final String LONG_NAME = "order-export-worker-with-a-name-as-long-as-some-frameworks-give-1";
    static final int WAITERS = 10;
    private static final String URL = "jdbc:h2:mem:shop";

    private final HikariDataSource pool = pool("shop", "sa", 4);
    private final List<Connection> held = new ArrayList<>();

    private Storefront() {}

    public static void main(String[] arguments) throws Exception {
        Storefront shop = new Storefront();
        shop.install();
        for (int request = 0; request < 10; request++) {
            shop.history();
            shop.checkout();
        }
        shop.sendOddStatements();
        shop.timeOut();
        shop.exhaustThePool();
        System.out.println("ready");
        System.in.readAllBytes();
    }

    /** H2 calls this. */
    public static int pause(int ms) throws InterruptedException {
        Thread.sleep(ms);
        return ms;
    }

    private void install() throws SQLException {
        run("create table orders as select x id, current_date placed from system_range(1, 60)");
        run("create table items as select x id, mod(x, 60) order_id from system_range(1, 300)");
        run("create alias pause for '" + Storefront.class.getName() + ".pause'");
        run("create user clerk password '' admin");
    }

    /** 61 statements: an N+1. */
    private void history() throws SQLException {
        try (Connection connection = pool.getConnection()) {
            connection.setAutoCommit(false);
            int orders = 0;
            try (PreparedStatement all = connection.prepareStatement("select id from orders order by id");
                    ResultSet rows = all.executeQuery()) {
                while (rows.next()) {
                    orders++;
                }
            }
            listItems(connection, orders);
            connection.commit();
        }
    }

    private static void listItems(Connection connection, int orders) throws SQLException {
        try (PreparedStatement items = connection.prepareStatement("select id from items where order_id = ?")) {
            for (int order = 0; order < orders; order++) {
                items.setInt(1, order);
                items.executeQuery().close();
            }
        }
    }

    /** Two statements, with 40 ms of the application's own work between them. */
    private void checkout() throws Exception {
        try (Connection connection = pool.getConnection()) {
            send(connection, "update orders set placed = current_date where id = 1");
            pause(40);
            send(connection, "update items set order_id = 1 where id = 1");
        }
    }

    private void sendOddStatements() throws Exception {
        run("select pause(3000)");
        for (int attempt = 0; attempt < 3; attempt++) {
            try {
                run("select 1 / (id - id) from orders");
                throw new AssertionError("divided by zero");
            } catch (SQLException expected) {
                // It is there to be counted.
            }
        }
        run("select extract(year from placed), " + "id + id + id, ".repeat(400) + "id from orders where id < 0");
        run("select id as \"" + Pod.HOSTILE + "\" from orders");
        for (int text = 0; text < 30; text++) {
            run("select id as column_" + text + " from orders limit 1");
        }
        for (int call = 0; call < 30; call++) {
            run(SHARED.replace("?", "0"));
        }
        try (Connection other = DriverManager.getConnection("jdbc:h2:mem:archive", "sa", "")) {
            send(other, "create table orders (id int)");
            send(other, SHARED.replace("?", "0"));
        }
        readSlowly();
    }

    private void readSlowly() throws Exception {
        try (Connection connection = pool.getConnection();
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("select placed from orders")) {
            while (rows.next()) {
                pause(10);
            }
        }
    }

    private void timeOut() throws SQLException {
        try (HikariDataSource single = pool("single", "sa", 1)) {
            single.setConnectionTimeout(250);
            try (Connection only = single.getConnection()) {
                send(only, "select min(id) as \"" + Pod.HOSTILE + "\" from items");
                borrowInVain(single);
            }
        }
    }

    /** The clerk's two connections are held, one in a transaction and one leaked, and ten threads wait. */
    private void exhaustThePool() throws Exception {
        HikariDataSource small = pool("clerk-pool", "clerk", 2);
        small.setConnectionTimeout(3_600_000);
        Connection inTransaction = small.getConnection();
        held.add(inTransaction);
        inTransaction.setAutoCommit(false);
        Thread leaker = new Thread(() -> leak(small), LONG_NAME);
        leaker.start();
        leaker.join();
        send(inTransaction, SHARED.replace("?", "0"));
        for (int waiter = 0; waiter < WAITERS; waiter++) {
            Thread thread = new Thread(() -> borrowInVain(small), "waiter-" + waiter);
            thread.setDaemon(true);
            thread.start();
        }
        while (small.getHikariPoolMXBean().getThreadsAwaitingConnection() < WAITERS) {
            pause(10);
        }
        pause(1100);
        // The holder's state is now younger than the waiters'.
        send(inTransaction, SHARED.replace("?", "0"));
    }

    private void leak(HikariDataSource from) {
        try {
            Connection leaked = from.getConnection();
            held.add(leaked);
            send(leaked, "select max(id) from items");
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }

    private static void borrowInVain(HikariDataSource from) {
        try (Connection spare = from.getConnection()) {
            throw new AssertionError("borrowed " + spare);
        } catch (SQLException expected) {
            // It is there to be counted.
        }
    }

    private void run(String sql) throws SQLException {
        try (Connection connection = pool.getConnection()) {
            send(connection, sql);
        }
    }

    private static void send(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private static HikariDataSource pool(String name, String user, int size) {
        HikariDataSource pool = new HikariDataSource();
        pool.setPoolName(name);
        pool.setJdbcUrl(URL);
        pool.setUsername(user);
        pool.setPassword("");
        pool.setMaximumPoolSize(size);
        return pool;
    }
}
