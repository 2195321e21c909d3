package io.jdbcstat.it.pipeline;

import static io.jdbcstat.it.pipeline.Work.lasting;
import static io.jdbcstat.it.pipeline.Work.prepared;
import static io.jdbcstat.it.pipeline.Work.printNextLine;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.jdbcstat.fixture.stub.StubDriver;
import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Entry;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Outcome;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class CallSitesIT {
    private static Outcome outcome;

    @BeforeAll
    static void runWorkload() {
        outcome = Fork.of(Workload.class)
                .agent("skip_frames=" + Work.class.getName())
                .run()
                .quietly();
    }

    @Test
    void callersShareAStatementInProportion() {
        Entry row = outcome.snapshot().row("from shared");
        List<Entry> sites = row.list("call_sites");

        assertThat(sites).hasSize(2);
        assertThat(sites.get(0).text("frame")).startsWith(Workload.class.getName() + ".often(CallSitesIT.java:");
        assertThat(sites.get(1).text("frame")).startsWith(Workload.class.getName() + ".seldom(CallSitesIT.java:");
        // From a few dozen stack walks.
        assertThat(sites.get(0).number("calls") / row.calls()).isBetween(0.5, 0.97);
        assertThat(sites.stream().mapToDouble(site -> site.number("calls")).sum())
                .isCloseTo(row.number("calls"), withinPercentage(1));
        assertThat(sites.stream()
                        .mapToDouble(site -> site.number("total_exec_time"))
                        .sum())
                .isCloseTo(row.number("total_exec_time"), withinPercentage(1));
    }

    @Test
    void aStatementRunOnceAmongMillionsGetsItsLineAndItsStack() {
        Dump dump = outcome.snapshot();
        Entry site = dump.row("from rare").list("call_sites").get(0);
        List<String> frames = dump.root().texts("frames");

        assertThat(site.text("frame")).endsWith(outcome.printed("rare"));
        assertThat(site.calls()).isOne();
        assertThat(site.list("stacks").get(0).list("frames"))
                .map(number -> frames.get(number.json().asInt()).replaceAll(".*\\.(\\w+)\\(.*", "$1"))
                .containsExactly("once", "main");
    }

    static final class Workload {
        public static void main(String[] arguments) throws SQLException {
            Connection connection = new StubDriver().connect();
            Random random = new Random(1);
            for (BooleanSupplier running = lasting(1500); running.getAsBoolean(); ) {
                if (random.nextInt(4) == 0) {
                    seldom(connection);
                } else {
                    often(connection);
                }
            }
            once(connection);
        }

        static void often(Connection connection) throws SQLException {
            prepared(connection, "select n from shared");
        }

        static void seldom(Connection connection) throws SQLException {
            prepared(connection, "select n from shared");
        }

        static void once(Connection connection) throws SQLException {
            printNextLine("rare");
            prepared(connection, "select n from rare");
        }
    }
}
