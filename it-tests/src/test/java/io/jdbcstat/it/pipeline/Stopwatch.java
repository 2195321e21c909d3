package io.jdbcstat.it.pipeline;

import static io.jdbcstat.it.pipeline.Work.print;
import static io.jdbcstat.it.pipeline.Work.spin;

import io.jdbcstat.fixture.stub.StubDriver;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/**
 * A stub statement that times itself from inside the driver and from outside the call. The agent's figures must lie
 * between the two, however loaded the machine is.
 */
final class Stopwatch {
    private static final List<String> FIGURES = List.of("total", "min", "max", "mean", "p50", "p95", "p99");

    private final LongStream.Builder inside = LongStream.builder();
    private final LongStream.Builder outside = LongStream.builder();
    private final PreparedStatement statement;
    private long wantedNanos;

    Stopwatch(String sql) throws SQLException {
        StubDriver driver = new StubDriver().onExecute(text -> {
            inside.add(spin(wantedNanos));
            return 1;
        });
        statement = driver.connect().prepareStatement(sql);
    }

    void execute(long nanos) throws SQLException {
        wantedNanos = nanos;
        long start = System.nanoTime();
        statement.executeUpdate();
        outside.add(System.nanoTime() - start);
    }

    /** Prints {@code calls}, and lines such as {@code inside p50} and {@code outside p50}, in milliseconds. */
    void report() {
        print("calls", report("inside", inside));
        report("outside", outside);
    }

    private static int report(String side, LongStream.Builder nanos) {
        double[] times = nanos.build().sorted().mapToDouble(time -> time / 1e6).toArray();
        double total = Arrays.stream(times).sum();
        double mean = total / times.length;
        double[] values = {total, times[0], at(times, 1), mean, at(times, 0.5), at(times, 0.95), at(times, 0.99)};
        for (int i = 0; i < values.length; i++) {
            print(side + " " + FIGURES.get(i), values[i]);
        }
        double squares =
                Arrays.stream(times).map(time -> (time - mean) * (time - mean)).sum();
        print(side + " stddev", Math.sqrt(squares / times.length));
        return times.length;
    }

    private static double at(double[] sorted, double share) {
        return sorted[(int) Math.ceil(share * sorted.length) - 1];
    }
}
