package io.jdbcstat.it.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.zaxxer.hikari.HikariDataSource;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;

/** An application with a pool of five, which gets into the trouble that each line of its input names. */
public final class Warehouse {
    public static final String SETTINGS = "entry_points=" + Warehouse.class.getName() + "#on*";

    private final HikariDataSource pool = new HikariDataSource();
    private final Semaphore carrierAnswers = new Semaphore(0);
    private final SynchronousQueue<String> begun = new SynchronousQueue<>();
    private final List<Connection> leaked = new ArrayList<>();

    private interface Request {
        void run() throws Exception;
    }

    public static void main(String[] arguments) throws Exception {
        Warehouse warehouse = new Warehouse();
        warehouse.pool.setJdbcUrl(arguments[0]);
        warehouse.pool.setPoolName("stock");
        warehouse.pool.setMaximumPoolSize(5);
        warehouse.pool.setConnectionTimeout(Long.parseLong(arguments[1]));
        warehouse.onLookUp();
        while (warehouse.pool.getHikariPoolMXBean().getIdleConnections() < warehouse.pool.getMaximumPoolSize()) {
            Thread.sleep(10);
        }
        System.out.println("ready");
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            warehouse.obey(line);
            System.out.println("did " + line);
        }
    }

    private void obey(String command) throws Exception {
        switch (command) {
            case "audit" -> startAndAwait(this::onAudit);
            case "ship" -> startAndAwait(this::onShip);
            case "reserve" -> start(this::onReserve);
            case "answer" -> carrierAnswers.release(2);
            case "leak" -> onLeak();
            case "time out" -> timeOut();
            default -> throw new IllegalArgumentException(command);
        }
    }

    /** Older than the holder, and innocent. */
    void onAudit() throws Exception {
        try (Connection connection = pool.getConnection();
                Statement sql = connection.createStatement()) {
            connection.setAutoCommit(false);
            sql.execute("select count(*) from stock");
            sql.execute("insert into notes values ('counted')");
            callCarrier();
        }
    }

    void onShip() throws Exception {
        try (Connection connection = pool.getConnection();
                Statement sql = connection.createStatement()) {
            connection.setAutoCommit(false);
            sql.execute("insert into notes values ('s3cret')");
            takeFromShelf(sql);
            sql.execute("select count(*) from notes");
            callCarrier();
            connection.commit();
        }
    }

    private static void takeFromShelf(Statement sql) throws SQLException {
        sql.execute("update stock set units = units - 1 where id = 1");
    }

    private void callCarrier() throws InterruptedException {
        begun.put("");
        carrierAnswers.acquire();
    }

    void onReserve() throws SQLException {
        try (Connection connection = pool.getConnection();
                Statement sql = connection.createStatement()) {
            sql.execute("update stock set reserved = reserved + 1 where id = 1");
        }
    }

    void onLookUp() throws SQLException {
        for (int i = 0; i < 200; i++) {
            try (Connection connection = pool.getConnection();
                    Statement sql = connection.createStatement()) {
                sql.execute("select units from stock");
            }
        }
    }

    void onLeak() throws SQLException {
        Connection connection = pool.getConnection();
        leaked.add(connection);
        connection.createStatement().execute("select id from stock");
    }

    private void timeOut() {

        try {
            onLookUp();
        } catch (SQLException expected) {
            System.out.println("timed out");
        }
    }

    private void startAndAwait(Request request) throws InterruptedException {
        start(request);
        begun.take();
    }

    private static void start(Request request) {
        Thread thread = new Thread(() -> {
            try {
                request.run();
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        });
        thread.setDaemon(true);
        thread.start();
    }
}
