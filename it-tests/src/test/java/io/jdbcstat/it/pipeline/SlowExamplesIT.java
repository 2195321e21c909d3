package io.jdbcstat.it.pipeline;

import static io.jdbcstat.it.pipeline.Work.failureOf;
import static io.jdbcstat.it.pipeline.Work.query;
import static io.jdbcstat.it.pipeline.Work.start;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.fixture.Wait;
import io.jdbcstat.fixture.stub.StubDriver;
import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Entry;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class SlowExamplesIT {
    private static final String LITERAL = "a-customers-secret";
    private static final int SLOW_MS = 60;

    private static Outcome outcome;

    @BeforeAll
    static void runWorkload() {
        outcome = Fork.of(Workload.class)
                .agent("slow_ms=" + SLOW_MS, "slow_log=slow.jsonl")
                .run()
                .quietly();
    }

    @Test
    void theSlowestFewAreKeptWithThreadAndStack() {
        Entry row = outcome.snapshot().row("from slow");
        List<Entry> examples = row.list("slow_examples");

        assertThat(examples).hasSizeBetween(2, 7);
        assertThat(examples)
                .map(example -> example.number("exec_time"))
                .isSortedAccordingTo(Comparator.reverseOrder())
                .allMatch(time -> time >= SLOW_MS)
                .startsWith(row.number("max_exec_time"));
        assertThat(examples.get(0).text("thread")).isEqualTo("reporter");
        assertThat(examples.get(0).texts("stack")).anyMatch(frame -> frame.contains("Workload.report("));
        assertThat(Instant.parse(examples.get(0).text("at"))).isBefore(Instant.now());
    }

    @Test
    void aFailedOneNamesItsSqlstate() {
        assertThat(outcome.snapshot().row("from cancelled").list("slow_examples"))
                .map(example -> example.text("sqlstate"))
                .containsExactly("57014");
    }

    @Test
    void theLogHasEverySlowExecutionAndNoLiteral() throws IOException {
        List<String> lines = Files.readAllLines(outcome.directory().resolve("slow.jsonl"));

        assertThat(lines)
                .map(line -> Dump.parse(line).root())
                .allMatch(line -> line.number("exec_time") >= SLOW_MS)
                .filteredOn(line -> line.query().contains("from slow"))
                .hasSize(8);
        assertThat(lines + outcome.snapshot().toString()).doesNotContain(LITERAL);
    }

    static final class Workload {
        public static void main(String[] arguments) throws Exception {
            start("reporter", unused -> report()).get();
            Connection cancelling = new StubDriver()
                    .onExecute(sql -> {
                        Wait.millis(SLOW_MS + 20);
                        throw new SQLException("cancelled: " + sql, "57014");
                    })
                    .connect();
            failureOf(() -> query(cancelling, "select '" + LITERAL + "' from cancelled"));
        }

        static void report() throws SQLException {
            for (int extra : new int[] {20, 25, 90, 30, 20, 45, 20, 35}) {
                Connection connection = new StubDriver()
                        .onExecute(sql -> {
                            Wait.millis(SLOW_MS + extra);
                            return 1;
                        })
                        .connect();
                query(connection, "select n from slow where name = '" + LITERAL + "'");
            }
        }
    }
}
