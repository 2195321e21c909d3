package io.jdbcstat.cli;

import static io.jdbcstat.history.SampleHistory.at;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.history.SampleHistory;
import io.jdbcstat.stats.Info;
import io.jdbcstat.stats.SampleSnapshots;
import io.jdbcstat.stats.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PeriodsTest {
    @TempDir
    static Path folder;

    static Commands commands;

    @BeforeAll
    static void live() throws IOException {
        commands = new Commands(folder);
        Path history = Files.createDirectory(folder.resolve("history"));
        SampleHistory first = new SampleHistory("web-1", at(0, 1, 0), 3, history).liveUntil(at(0, 3, 0));
        first.live(90_000);
        first.liveUntil(at(0, 3, 30));
        new SampleHistory("web-2", at(0, 3, 40), 3, history).liveUntil(at(0, 5, 0));
    }

    @ParameterizedTest
    @CsvSource({
        "03:00, 2026-03-02T03:00:00Z",
        "3:00, 2026-03-02T03:00:00Z",
        "23:15:30, 2026-03-01T23:15:30Z",
        "03:00+02:00, 2026-03-02T01:00:00Z",
        "'2026-03-01 03:00', 2026-03-01T03:00:00Z",
        "' 2026-03-01t03:00:00.5z ', 2026-03-01T03:00:00.500Z",
        "2026-03-01T03:00:00-0500, 2026-03-01T08:00:00Z",
        "'2026-03-01 03:00 UTC', 2026-03-01T03:00:00Z",
        "2026-03-01, 2026-03-01T00:00:00Z",
        "6h, 2026-03-02T03:00:00Z",
        "'1.5 D ago', 2026-02-28T21:00:00Z",
        "now, 2026-03-02T09:00:00Z"
    })
    void timesAreReadAsPeopleTypeThem(String typed, Instant meant) {
        assertThat(TimeArgument.parse(typed).at(at(0, 9, 0))).isEqualTo(meant);
    }

    @Test
    void anEndThatIsStillToComeIsTodays() {
        assertThat(TimeArgument.parse("09:30").after(at(0, 8, 30), at(0, 9, 0))).isEqualTo(at(0, 9, 30));
        assertThat(TimeArgument.parse("03:00").after(at(0, 4, 0), at(0, 9, 0))).isEqualTo(at(0, 3, 0));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "dump @history --from 25:00 | '25:00' is no time such as 03:00",
                "dump @history --from 2026-02-30 | is no time such as",
                "dump @history --from 300 | is no time such as",
                "dump @history --from 9999-01-01 | has not come yet",
                "dump @history --from 1h --to 2h | which is not before --to",
                "dump @history --last 1h --from 2h | give --last, or else --from and --to",
                "dump @ | a folder with no history and no snapshots",
                "diff @history --from 2026-03-02T01:00Z --to 2026-03-02T02:00Z | holds no minute before those",
                "diff @history @history --fail-on finding | history keeps no findings",
                "diff @history @history --against 1d | --against needs a period"
            })
    void aBadPeriodGetsItsCause(String command, String cause) {
        Commands.Result result = commands.run(command);

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains(cause);
    }

    @Test
    void aPeriodNamesWhatFilledIt() {
        String period = " @history --from 2026-03-02T02:58Z --to 2026-03-02T03:03Z";

        assertThat(commands.ok("dump" + period))
                .startsWith("jdbcstat")
                .contains("5min from 2026-03-02T02:58:00Z")
                .containsPattern("99.7% +90s? ?.*table_0.*\\R.*Orders.java:0")
                .contains("History keeps no findings");
        assertThat(commands.ok("dump" + period + " --format json"))
                .contains(
                        "\"period\":{\"start\":\"2026-03-02T02:58:00Z\",\"observed_ms\":300000,\"missing_ms\":0,\"warnings\":[]}")
                .contains("\"calls\":50,", "\"total_exec_time\":90050,");
        assertThat(commands.ok("endpoints" + period + " --endpoint orders")).contains("table_0", "03:00:00Z");
        assertThat(commands.ok("top" + period + " -n 1")).contains("table_0");
        commands.ok("report" + period + " -o @night.html");
        assertThat(folder.resolve("night.html")).content().contains("table_0");
    }

    @Test
    void aPeriodThatIsNotAllKeptSaysSoFirst() {
        String period = " @history --from 2026-03-02T03:00Z --to 2026-03-02T04:00Z";
        String warning =
                "Not all kept: 10min of the 60min asked for is missing, from 2026-03-02T03:30:00Z to 03:40:00Z.";

        assertThat(commands.ok("dump" + period)).startsWith(warning).contains("2 JVMs", "03:40:00Z 7@web-2 started");
        assertThat(commands.ok("dump" + period + " --detail")).startsWith(warning);
        assertThat(commands.ok("endpoints" + period)).startsWith(warning);
        assertThat(commands.ok("diff" + period)).startsWith("After: " + warning);
        assertThat(commands.ok("dump" + period + " --format json")).contains("\"missing_ms\":600000", warning);
        assertThat(commands.run("dump" + period + " --format csv").err()).contains(warning);
        assertThat(commands.run("top" + period + " -n 1").err()).contains(warning);
        assertThat(commands.ok("dump @history --last 5m"))
                .startsWith("Nothing is kept from ")
                .hasLineCount(1);
    }

    @Test
    void aSnapshotFileSaysThatItHasOnlyItsLastMinutes() throws IOException {
        commands.write("shop", SampleSnapshots.shop());

        assertThat(commands.ok("dump @shop.json --last 6h"))
                .startsWith("Not all kept: 5.75h of the 6h asked for is missing")
                .contains("n_plus_one");
        commands.write("calm", SampleSnapshots.shop().withFindings(List.of()));
        assertThat(commands.run("diff @calm.json @shop.json --last 6h --fail-on finding")
                        .status())
                .isEqualTo(1);
        assertThat(commands.ok("dump @shop.json --from 2026-03-02T10:02Z --to 2026-03-02T10:05Z --format json"))
                .contains("\"observed_ms\":180000,\"missing_ms\":0", "\"calls\":9600,");
    }

    @Test
    void diffComparesAPeriodWithTheOneBeforeItOrWithAnother() {
        String stall = "diff @history --from 2026-03-02T03:00Z --to 2026-03-02T03:10Z --format json";

        assertThat(commands.ok(stall)).contains("\"start\":\"2026-03-02T02:50:00Z\",\"observed_ms\":600000");
        assertThat(commands.ok(stall + " --against 2026-03-02T04:00Z"))
                .contains("\"start\":\"2026-03-02T04:00:00Z\",\"observed_ms\":600000");
        assertThat(commands.run(stall + " --fail-on total=50%").status()).isEqualTo(1);
    }

    @Test
    void mergedHistoryStillSaysWhatItLacks() {
        commands.ok("merge @history -o @fleet.json");

        assertThat(commands.ok("dump @fleet.json"))
                .startsWith("Not all kept: 10min")
                .contains("History keeps no findings");
    }

    @Test
    void aFolderAndASnapshotOfOneOfItsJvmsAreNotAddedUp() throws IOException {

        commands.write(
                "reset",
                SampleSnapshots.of(new Info(
                        at(0, 4, 30),
                        600_000,
                        "web-2",
                        7,
                        null,
                        "test",
                        1,
                        "auto",
                        "top",
                        at(0, 4, 20),
                        0,
                        0,
                        0,
                        0,
                        List.of())));

        assertThat(commands.run("merge @history @reset.json -o @both.json").err())
                .contains("would count twice");
        assertThat(commands.run("top @history @reset.json -n 1").err()).contains("would count twice");
    }

    @Test
    void aSnapshotDirCountsEachMinuteAndEachRunOnce() throws IOException {
        Path snapshots = Files.createDirectory(folder.resolve("snapshots"));
        Snapshot shop = SampleSnapshots.shop();
        Files.writeString(
                snapshots.resolve("jdbcstat-20260302T101000.000Z-shop-4242.json"),
                SampleSnapshots.toJson(shop.withWindows(shop.windows().subList(0, 10))));
        Files.writeString(
                snapshots.resolve("jdbcstat-20260302T101500.000Z-shop-4242.json"),
                SampleSnapshots.toJson(shop.withWindows(shop.windows().subList(5, 15))));
        Files.writeString(snapshots.resolve("jdbcstat-20260302T101600.000Z-shop-4242.json"), "{");

        assertThat(commands.ok("dump @snapshots --from 2026-03-02T10:00Z --to 2026-03-02T10:15Z --format json"))
                .contains(
                        "\"observed_ms\":900000,\"missing_ms\":0",
                        "\"calls\":48000,",
                        "Left out: jdbcstat-20260302T101600");
        assertThat(commands.ok("dump @snapshots"))
                .startsWith("Left out: jdbcstat-20260302T101600")
                .contains(" 48000 ");
    }
}
