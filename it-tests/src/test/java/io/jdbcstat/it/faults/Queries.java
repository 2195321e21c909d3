package io.jdbcstat.it.faults;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** What the fixtures here run on the stub driver, which gives each query one row. */
final class Queries {
    private Queries() {}

    static void plain(Connection connection, String sql, long times) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (long i = 0; i < times; i++) {
                read(statement.executeQuery(sql));
            }
        }
    }

    static void prepared(Connection connection, String sql, long times) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (long i = 0; i < times; i++) {
                read(statement.executeQuery());
            }
        }
    }

    private static void read(ResultSet rows) throws SQLException {
        try (rows) {
            if (!rows.next() || rows.getInt(1) != 1 || rows.next()) {
                throw new AssertionError("not the row that the driver gave");
            }
        }
    }

    /** Runs the task on this many new threads, and throws what any of them threw. */
    static void inParallel(int threads, Callable<?> task) throws InterruptedException, ExecutionException {
        List<FutureTask<?>> tasks = new ArrayList<>();
        for (int i = 0; i < threads; i++) {
            tasks.add(inBackground(task));
        }
        for (FutureTask<?> each : tasks) {
            each.get();
        }
    }

    static FutureTask<?> inBackground(Callable<?> task) {
        FutureTask<?> future = new FutureTask<>(task);
        Thread thread = new Thread(future);
        thread.setDaemon(true);
        thread.start();
        return future;
    }
}
