package io.jdbcstat.load;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** One statement of a script on one connection, sent in the given mode. */
final class Command {
    private final Connection connection;
    private final Statement plain;
    private final Mode mode;
    private final String sql;
    private final String[] betweenValues;
    private final boolean query;
    private @Nullable PreparedStatement kept;

    Command(Connection connection, Statement plain, Mode mode, String sql) {
        this.connection = connection;
        this.plain = plain;
        this.mode = mode;
        this.sql = sql;
        this.betweenValues = sql.split("\\?", -1);
        this.query = sql.startsWith("SELECT");
    }

    /** Each statement of the scripts finds or changes exactly one row; anything else is a broken benchmark. */
    void run(int... values) throws SQLException {
        int rows = switch (mode) {
            case SIMPLE -> runPlain(values);
            case EXTENDED -> runOnce(values);
            case PREPARED -> runKept(values);
        };
        if (rows != 1) {
            throw new SQLException(rows + " rows from " + sql);
        }
    }

    private int runPlain(int[] values) throws SQLException {
        StringBuilder text = new StringBuilder(sql.length() + 32).append(betweenValues[0]);
        for (int i = 0; i < values.length; i++) {
            text.append(values[i]).append(betweenValues[i + 1]);
        }
        return query ? read(plain.executeQuery(text.toString())) : plain.executeUpdate(text.toString());
    }

    private int runOnce(int[] values) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            return bindAndRun(statement, values);
        }
    }

    private int runKept(int[] values) throws SQLException {
        if (kept == null) {
            kept = connection.prepareStatement(sql);
        }
        return bindAndRun(kept, values);
    }

    private int bindAndRun(PreparedStatement statement, int[] values) throws SQLException {
        for (int i = 0; i < values.length; i++) {
            statement.setInt(i + 1, values[i]);
        }
        return query ? read(statement.executeQuery()) : statement.executeUpdate();
    }

    private static int read(ResultSet result) throws SQLException {
        try (result) {
            int rows = 0;
            while (result.next()) {
                result.getInt(1);
                rows++;
            }
            return rows;
        }
    }
}
