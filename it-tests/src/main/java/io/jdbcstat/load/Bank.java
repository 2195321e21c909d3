package io.jdbcstat.load;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;

/** The tables of pgbench, in SQL that PostgreSQL and H2 both accept. */
public final class Bank {
    /** More than pgbench has for so few accounts, so that writers do not just queue for one row. */
    static final int BRANCHES = 100;

    static final int TELLERS = 10 * BRANCHES;

    private Bank() {}

    public static void create(Connection connection, int accounts) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("create table pgbench_branches (bid int primary key, bbalance bigint)");
            statement.execute("create table pgbench_tellers (tid int primary key, tbalance bigint)");
            statement.execute("create table pgbench_accounts (aid int primary key, abalance int, filler char(84))");
            statement.execute("create table pgbench_history (tid int, bid int, aid int, delta int, mtime timestamp)");
        }
        fill(connection, "insert into pgbench_branches values (?, 0)", BRANCHES);
        fill(connection, "insert into pgbench_tellers values (?, 0)", TELLERS);
        fill(connection, "insert into pgbench_accounts values (?, 0, '')", accounts);
    }

    private static void fill(Connection connection, String insert, int rows) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(insert)) {
            for (int id = 1; id <= rows; id++) {
                statement.setInt(1, id);
                statement.addBatch();
            }
            statement.executeBatch();
        }
    }
}
