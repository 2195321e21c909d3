package io.jdbcstat.cli.server;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;

/** The counters of one or more entries of a server's table of statements. Times are milliseconds. */
public final class ServerStats {
    static final ServerStats ZERO = new ServerStats(new double[Counter.values().length]);

    private final double[] values;

    public ServerStats(double[] values) {
        this.values = values;
    }

    /** Each counter is a column of its own name. */
    public static ServerStats read(ResultSet row, StatementTotals.Kind kind) throws SQLException {
        double[] values = new double[Counter.values().length];
        for (Counter counter : kind.counters()) {
            values[index(counter)] = row.getDouble(counter.column());
        }
        return new ServerStats(values);
    }

    public double get(Counter counter) {
        return values[index(counter)];
    }

    /** 0 without calls. */
    public double perCall(Counter counter) {
        return calls() == 0 ? 0 : get(counter) / calls();
    }

    public double calls() {
        return get(Counter.CALLS);
    }

    public double meanExecTime() {
        return perCall(Counter.TOTAL_EXEC_TIME);
    }

    public ServerStats plus(ServerStats other) {
        return plus(other, 1);
    }

    /** An entry with fewer calls than before was evicted or reset in between, and all that it has is new. */
    ServerStats since(ServerStats earlier) {
        return calls() < earlier.calls() ? this : plus(earlier, -1);
    }

    private ServerStats plus(ServerStats other, int sign) {
        double[] sums = new double[values.length];
        Arrays.setAll(sums, i -> Math.max(0, values[i] + sign * other.values[i]));
        return new ServerStats(sums);
    }

    @SuppressWarnings("EnumOrdinal") // Never stored.
    private static int index(Counter counter) {
        return counter.ordinal();
    }
}
