package io.jdbcstat.it.pipeline;

import static io.jdbcstat.it.pipeline.Work.query;
import static io.jdbcstat.it.pipeline.Work.repeat;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.fixture.Wait;
import io.jdbcstat.fixture.stub.StubDriver;
import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Entry;
import io.jdbcstat.it.harness.Fork;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The recent minutes, beside the totals. */
class WindowsIT {
    @Test
    void theWindowsAddUpToTheTotalsAndTheTopHundredKeepHistograms() {
        Dump dump = Fork.of(ManyStatements.class).agent().run().quietly().snapshot();
        List<Entry> windows = dump.root().list("windows");

        assertThat(windows).hasSizeBetween(1, 3);
        for (Entry row : dump.rows()) {
            assertThat(windows.stream().mapToLong(window -> calls(window, row)).sum())
                    .isEqualTo(row.calls());
        }
        for (Entry window : windows) {
            List<Entry> rows = window.list("statements");
            assertThat(rows).filteredOn(row -> row.json().has("exec_histogram")).hasSize(Math.min(100, rows.size()));
        }
    }

    @Test
    @Tag("wide")
    void aNewMinuteHoldsOnlyWhatRanInIt() {
        Dump dump = Fork.of(AcrossAMinute.class).agent().run().quietly().snapshot();
        List<Entry> windows = dump.root().list("windows");
        Entry earlier = windows.get(windows.size() - 2);
        Entry running = windows.get(windows.size() - 1);

        assertThat(Instant.parse(running.text("start")))
                .isEqualTo(Instant.parse(dump.info().text("taken_at")).truncatedTo(ChronoUnit.MINUTES));
        assertThat(dump.rows())
                .map(row -> row.query() + " " + calls(earlier, row) + " " + calls(running, row))
                .containsExactlyInAnyOrder("select n from both_minutes 5 2", "select n from first_minute 3 0");
    }

    private static long calls(Entry window, Entry row) {
        return window.list("statements").stream()
                .filter(gain -> gain.text("queryid").equals(row.text("queryid")))
                .mapToLong(Entry::calls)
                .sum();
    }

    static final class ManyStatements {
        public static void main(String[] arguments) throws SQLException {
            Connection connection = new StubDriver().connect();
            for (int i = 0; i < 150; i++) {
                String sql = "select n from table_" + i;
                repeat(1 + i % 7, () -> query(connection, sql));
            }
        }
    }

    static final class AcrossAMinute {
        public static void main(String[] arguments) throws SQLException {
            Connection connection = new StubDriver().connect();
            Wait.until("the minute has time left", () -> Instant.now().getEpochSecond() % 60 < 55);
            repeat(5, () -> query(connection, "select n from both_minutes"));
            repeat(3, () -> query(connection, "select n from first_minute"));
            Wait.millis(61_000 - System.currentTimeMillis() % 60_000);
            repeat(2, () -> query(connection, "select n from both_minutes"));
        }
    }
}
