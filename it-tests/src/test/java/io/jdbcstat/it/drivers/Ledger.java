package io.jdbcstat.it.drivers;

import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A forked program's own account of what it executed. All that it receives from the driver goes to standard output, and
 * so do its counts at the end, for {@link Audit} to compare.
 */
final class Ledger implements AutoCloseable {
    static final String ENTRY = "ledger\t";

    interface Step {
        void run() throws Exception;
    }

    record Counts(long calls, long rows, long errors, long batchEntries) {
        Counts plus(Counts other) {
            return new Counts(
                    calls + other.calls, rows + other.rows, errors + other.errors, batchEntries + other.batchEntries);
        }
    }

    private final Map<String, Counts> bySql = new TreeMap<>();
    private long commits;
    private long rollbacks;
    private long checksum;

    void query(String sql, Callable<ResultSet> execution) throws Exception {
        call(sql, () -> read(sql, execution.call()));
    }

    void update(String sql, Callable<Number> execution) throws Exception {
        call(sql, () -> received(sql, execution.call().longValue()));
    }

    /** Runs {@code execute}, and asks for all its results. */
    void execute(String sql, Statement statement, Callable<Boolean> execution) throws Exception {
        call(sql, () -> {
            for (boolean hasRows = execution.call(); ; hasRows = statement.getMoreResults()) {
                if (hasRows) {
                    read(sql, statement.getResultSet());
                } else if (!received(sql, statement.getUpdateCount())) {
                    return;
                }
            }
        });
    }

    /** Runs each text on a plain statement. */
    void execute(Connection connection, String... texts) throws Exception {
        try (Statement statement = connection.createStatement()) {
            for (String sql : texts) {
                execute(sql, statement, () -> statement.execute(sql));
            }
        }
    }

    /** A batch with entries of one text. */
    void batch(String sql, int entries, Callable<Object> execution) throws Exception {
        call(sql, () -> {
            try {
                countsOf(execution.call()).forEach(count -> received(sql, count));
            } catch (BatchUpdateException partial) {
                countsOf(partial.getUpdateCounts()).forEach(count -> received(sql, count));
                throw partial;
            } finally {
                add(sql, new Counts(0, 0, 0, entries));
            }
        });
    }

    /** One execution; it failed if the step throws an {@code SQLException}. */
    void call(String sql, Step execution) throws Exception {
        try {
            execution.run();
            add(sql, new Counts(1, 0, 0, 0));
        } catch (SQLException failure) {
            add(sql, new Counts(1, 0, 1, 0));
            System.out.println("failed=" + describe(failure));
        }
    }

    void commit(Connection connection) throws SQLException {
        connection.commit();
        commits++;
    }

    void rollback(Connection connection) throws SQLException {
        connection.rollback();
        rollbacks++;
    }

    synchronized void add(String sql, Counts counts) {
        bySql.merge(sql, counts, Counts::plus);
    }

    /** Prints the result of something that not every driver supports, or the refusal. */
    static void attempt(String name, Callable<Object> action) {
        try {
            System.out.println(name + "=" + action.call());
        } catch (Exception | AbstractMethodError refusal) {
            System.out.println(name + "=" + describe(refusal));
        }
    }

    static LongStream countsOf(Object array) {
        return array instanceof int[] small ? IntStream.of(small).asLongStream() : Arrays.stream((long[]) array);
    }

    @Override
    public synchronized void close() {
        System.out.println("checksum=" + checksum + "\ncommits=" + commits + "\nrollbacks=" + rollbacks);
        bySql.forEach((sql, counts) -> System.out.printf(
                "%s%d\t%d\t%d\t%d\t%s%n", ENTRY, counts.calls, counts.rows, counts.errors, counts.batchEntries, sql));
    }

    private void read(String sql, ResultSet results) throws SQLException {
        try (results) {
            while (results.next()) {
                add(sql, new Counts(0, 1, 0, 0));
                note(results.getInt(1));
            }
        }
    }

    private boolean received(String sql, long updateCount) {
        note(updateCount);
        add(sql, new Counts(0, Math.max(0, updateCount), 0, 0));
        return updateCount != -1;
    }

    private synchronized void note(long value) {
        checksum = 31 * checksum + value;
    }

    /** Numbers in messages are ids of sessions and objects, which differ from run to run. */
    private static String describe(Throwable failure) {
        String state = failure instanceof SQLException sql ? sql.getSQLState() + " " + sql.getErrorCode() : "";
        return state + " " + failure.toString().replaceAll("\\w*\\d[\\w-]*", "N") + " at " + failure.getStackTrace()[0];
    }
}
