package io.jdbcstat.show.text;

import static io.jdbcstat.stats.SampleSnapshots.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.common.text.PlainText;
import io.jdbcstat.stats.DriverStatus;
import io.jdbcstat.stats.Finding;
import io.jdbcstat.stats.Info;
import io.jdbcstat.stats.SampleSnapshots;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.analysis.FindingOrder;
import io.jdbcstat.stats.analysis.Period;
import io.jdbcstat.stats.format.Written;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextDumpTest {
    private static String render(Snapshot snapshot) {
        return Written.by(out -> TextDump.write(snapshot, out));
    }

    @Test
    void whatEndedBeforeTheFirstRequestComesLastAndSaysSo() {
        Snapshot shop = SampleSnapshots.shop();
        Finding migration = outsideRequests(shop, SampleSnapshots.START.minusSeconds(1));
        Finding worker = outsideRequests(shop, SampleSnapshots.NOW);
        Snapshot started =
                shop.withFindings(List.of(migration, worker, shop.findings().get(0)));

        assertThat(FindingOrder.ranked(started))
                .containsExactly(worker, shop.findings().get(0), migration);
        assertThat(render(started)).containsOnlyOnce("idle_in_transaction before the first request: 3 times");
        assertThat(FindingOrder.ranked(started.withEndpoints(List.of()))).isEqualTo(started.findings());
    }

    @Test
    void shopReadsAsInTheFile() throws IOException {
        assertThat(render(SampleSnapshots.shop()))
                .isEqualToNormalizingNewlines(
                        Files.readString(Path.of("src/test/resources/io/jdbcstat/show/text/shop.txt")));
    }

    @Test
    void nestedTimeIsNotAddedToTheWhole() {
        String text = render(SampleSnapshots.of(
                row("call f()").calls(10, 4).build(),
                row("select ?")
                        .key(new StatementKey(5, "h2:mem:a", null, false))
                        .calls(10, 1)
                        .build()));
        assertThat(text).containsPattern("100.0% .* shop +call f").containsPattern("25.0% .* h2:mem:a .*nested");
    }

    @ParameterizedTest
    @CsvSource({
        "0, top, true, sample_rate is 0",
        "auto, none, true, track is none",
        "auto, top, , has not loaded a JDBC driver",
        "auto, top, false, was skipped",
        "1, top, true, none has ended",
        "0.01, top, true, sample_rate skipped them all"
    })
    void emptyTableExplainsItself(String rate, String track, Boolean instrumented, String reason) {
        List<DriverStatus> drivers =
                instrumented == null ? List.of() : List.of(new DriverStatus("org.h2", instrumented, 3, "because"));
        Info info = new Info(Instant.EPOCH, 0, "h", 1, null, "1", 1, rate, track, Instant.EPOCH, 0, 0, 0, 0, drivers);
        assertThat(render(SampleSnapshots.of(info))).contains(reason).doesNotContain("dropped");
    }

    @Test
    void hostileTextStaysText() {
        assertThat(render(SampleSnapshots.hostile()).split("\n"))
                .allMatch(line -> line.equals(PlainText.line(line)))
                .noneMatch(line -> line.startsWith("\\u001b"))
                .anyMatch(line -> line.contains("\\r\\n\\u001b[2J"));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 10, 40, 80, 120})
    void tablesFitTheirWidth(int width) {
        for (Snapshot snapshot : List.of(SampleSnapshots.shop(), SampleSnapshots.hostile())) {
            Workload workload = Workload.of(Period.whole(snapshot));
            assertThat(StatementTable.totals(workload, Selection.ALL, workload.rows(), width))
                    .hasSize(2 * snapshot.statements().size() + 1)
                    .allMatch(line -> PlainText.width(line) <= width);
            assertThat(EndpointTable.totals(
                            workload, EndpointSort.TOTAL, workload.period().endpoints(), width))
                    .hasSize(snapshot.endpoints().size() + 1)
                    .allMatch(line -> PlainText.width(line) <= width);
        }
    }

    private static Finding outsideRequests(Snapshot shop, Instant lastSeen) {
        StatementKey key = shop.statements().get(0).key();
        return new Finding(
                "idle_in_transaction", key, "q", null, "m", "c", null, Map.of(), null, 3, 90_000, lastSeen, List.of());
    }

    @ParameterizedTest
    @CsvSource({"0, 0", "0.00042, 0.42us", "0.25, 250us", "12.345, 12.3ms", "1500, 1.5s", "600000, 10min", "9e6, 2.5h"})
    void durationTakesTheUnitThatSuitsIt(double millis, String text) {
        assertThat(Units.duration(millis)).isEqualTo(text);
    }
}
