package io.jdbcstat.it.pipeline;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.BooleanSupplier;

/** What the forked programs of this package have in common. */
final class Work {
    interface Task {
        void run(int thread) throws Exception;
    }

    interface Call {
        void run() throws SQLException;
    }

    private Work() {}

    static HikariDataSource pool(String url, int size) {
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(url);
        pool.setMaximumPoolSize(size);
        return pool;
    }

    static void execute(Connection connection, String... texts) throws SQLException {
        for (String sql : texts) {
            try (Statement statement = connection.createStatement()) {
                statement.execute(sql);
            }
        }
    }

    /** Runs a plain query and reads all its rows. */
    static int query(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            return read(statement.executeQuery(sql));
        }
    }

    /** Prepares, binds, executes once and closes; returns the rows read or changed. */
    static int prepared(Connection connection, String sql, Object... values) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < values.length; i++) {
                statement.setObject(i + 1, values[i]);
            }
            return statement.execute() ? read(statement.getResultSet()) : statement.getUpdateCount();
        }
    }

    static int read(ResultSet results) throws SQLException {
        try (results) {
            int rows = 0;
            while (results.next()) {
                rows++;
            }
            return rows;
        }
    }

    static void repeat(int times, Call call) throws SQLException {
        for (int i = 0; i < times; i++) {
            call.run();
        }
    }

    static SQLException failureOf(Call call) {
        try {
            call.run();
        } catch (SQLException expected) {
            return expected;
        }
        throw new AssertionError("the call did not fail");
    }

    static void inThreads(int count, Task task) throws InterruptedException, ExecutionException {
        List<Future<?>> threads = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            int thread = i;
            threads.add(start("worker-" + i, unused -> task.run(thread)));
        }
        for (Future<?> thread : threads) {
            thread.get();
        }
    }

    static Future<?> start(String threadName, Task task) {
        FutureTask<?> future = new FutureTask<>(() -> {
            task.run(0);
            return null;
        });
        Thread thread = new Thread(future, threadName);
        // So that a failure in main ends the JVM.
        thread.setDaemon(true);
        thread.start();
        return future;
    }

    /** True until that much time has passed. */
    static BooleanSupplier lasting(long millis) {
        long end = System.nanoTime() + millis * 1_000_000;
        return () -> System.nanoTime() - end < 0;
    }

    /** Burns CPU, and returns the nanoseconds that it really took. */
    static long spin(long nanos) {
        long start = System.nanoTime();
        long elapsed;
        do {
            elapsed = System.nanoTime() - start;
        } while (elapsed < nanos);
        return elapsed;
    }

    static void print(String name, Object value) {
        System.out.println(name + "=" + value);
    }

    /** Prints how a stack trace would end for the caller's next line. */
    static void printNextLine(String name) {
        StackTraceElement caller = new Throwable().getStackTrace()[1];
        print(name, "(" + caller.getFileName() + ":" + (caller.getLineNumber() + 1) + ")");
    }
}
