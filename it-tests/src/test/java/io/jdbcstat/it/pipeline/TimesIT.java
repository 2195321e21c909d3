package io.jdbcstat.it.pipeline;

import static io.jdbcstat.it.pipeline.Work.print;
import static io.jdbcstat.it.pipeline.Work.repeat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.jdbcstat.fixture.Wait;
import io.jdbcstat.fixture.stub.StubDriver;
import io.jdbcstat.it.harness.Entry;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Outcome;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The time columns, against a program that times itself. */
class TimesIT {
    private static Outcome outcome;

    @BeforeAll
    static void runWorkload() {
        outcome = Fork.of(Workload.class).agent("sample_rate=1").run().quietly();
    }

    @ParameterizedTest
    @CsvSource({"total, 0", "min, 0", "max, 0", "mean, 0", "p50, 0.02", "p95, 0.02", "p99, 0.02"})
    void executionTimeLiesBetweenTheDriversAndTheCallers(String figure, double error) {
        assertThat(outcome.snapshot().row("update timed").number(figure + "_exec_time"))
                .isBetween(
                        outcome.printedDouble("inside " + figure) * (1 - error),
                        outcome.printedDouble("outside " + figure) * (1 + error));
    }

    @Test
    void deviationIsThatOfThePopulation() {
        Entry row = outcome.snapshot().row("update twice");

        assertThat(row.number("stddev_exec_time"))
                .isCloseTo((row.number("max_exec_time") - row.number("min_exec_time")) / 2, withinPercentage(0.1));
    }

    @Test
    void fetchTimeLeavesOutTheApplicationsOwnTime() {
        Entry row = outcome.snapshot().row("from fetched");

        assertThat(row.count("rows")).isEqualTo(400);
        // An estimate from some of the rows, which a busy machine disturbs; the pauses would triple it.
        assertThat(row.number("total_fetch_time")).isBetween(400 * 0.5, 2 * outcome.printedDouble("fetching"));
        assertThat(row.number("total_exec_time")).isLessThanOrEqualTo(outcome.printedDouble("executing"));
    }

    static final class Workload {
        public static void main(String[] arguments) throws SQLException {
            Stopwatch timed = new Stopwatch("update timed set n = 1");
            Random random = new Random(1);
            repeat(1000, () -> timed.execute((long) (100_000 * Math.exp(random.nextGaussian()))));
            timed.report();

            Stopwatch twice = new Stopwatch("update twice set n = 1");
            twice.execute(1_000_000);
            twice.execute(9_000_000);

            fetchSlowly();
        }

        static void fetchSlowly() throws SQLException {
            Connection connection = new StubDriver()
                    .onExecute(sql -> 400)
                    .onFetch(row -> Wait.millis(1))
                    .connect();
            long start = System.nanoTime();
            ResultSet rows = connection.createStatement().executeQuery("select n from fetched");
            print("executing", (System.nanoTime() - start) / 1e6);
            long fetching = 0;
            boolean more;
            do {
                Wait.millis(2);
                start = System.nanoTime();
                more = rows.next();
                fetching += System.nanoTime() - start;
            } while (more);
            print("fetching", fetching / 1e6);
        }
    }
}
