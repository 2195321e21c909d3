package io.jdbcstat.it.web;

import static io.jdbcstat.it.web.Yesterday.IMPORT;
import static io.jdbcstat.it.web.Yesterday.RARE;
import static io.jdbcstat.it.web.Yesterday.STOCK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.awaitility.Awaitility.await;

import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.Span;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.Totals;
import io.jdbcstat.stats.WindowRow;
import io.jdbcstat.stats.analysis.Cut;
import io.jdbcstat.stats.analysis.Gains;
import io.jdbcstat.stats.format.SnapshotJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.PointerInput;

/** The load chart of a saved report with a day of history, and the periods that are chosen on it. */
class LoadChartIT extends PageTests {
    private static final String STALL = "#?from=2026-03-02T03:00:00Z&to=2026-03-02T03:03:00Z";

    private Path day;

    @BeforeAll
    void writeTheDay() throws IOException {
        day = Yesterday.report(Yesterday.snapshot(), folder.resolve("day.html"));
    }

    @Test
    void theDayHasItsMarksAndItsGapAndTheTablesSayThatTheyAreOfTheRun() {
        browser.open(day.toUri());

        assertThat(browser.texts(".event")).containsExactly("Label shop-2.3", "Start of shop-2.4");
        assertThat(browser.elements(".plot .unwatched")).hasSize(1);
        assertThat(browser.text(".caption")).startsWith("The whole run 2026-03-02 05:10 to 09:00 UTC");
        assertThat(browser.text("#statements")).contains(STOCK).doesNotContain(IMPORT);
        assertThat(browser.elements(".overview .warning:not([hidden])")).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = {"MOUSE", "TOUCH"})
    void aDragOverTheSpikeShowsWhatFilledItAndBackUndoesThat(PointerInput.Kind pointer) {
        browser.open(day.toUri());
        browser.drag(pointer, ".plot", 17.8 / 24, 18.3 / 24);

        assertThat(browser.address()).containsPattern("from=2026-03-02T02:4\\d:00Z&to=2026-03-02T03:[12]\\d:00Z");
        assertThat(browser.text("#statements tbody tr")).contains(STOCK);
        assertThat(browser.text("#endpoints tbody tr")).contains("POST /checkout");
        assertThat(browser.cell("#endpoints", "Import#run", "Idle")).isEqualTo("≈3 min");

        browser.back();
        await().pollInSameThread().until(() -> browser.text(".caption").startsWith("The whole run"));
    }

    @Test
    void anIncidentsMarkLeadsToWhoHeldTheLockAndOtherPeriodsLackIt() throws IOException {
        Path page = Yesterday.report(
                Yesterday.snapshot().withIncidents(List.of(Yesterday.stall())), folder.resolve("incident.html"));
        browser.open(page.toUri() + "#?from=2026-03-02T06:00:00Z&to=2026-03-02T07:00:00Z");
        assertThat(browser.elements("#incidents")).isEmpty();

        browser.open(page.toUri());
        browser.elements(".lane a").get(0).click();

        await().pollInSameThread().until(() -> !browser.elements("#incidents").isEmpty());
        assertThat(browser.address()).contains("from=2026-03-02T03:00:00Z");
        assertThat(browser.text("#incidents article"))
                .containsSubsequence(
                        "Blocked",
                        "3 min",
                        "10 executing",
                        "POST /checkout",
                        STOCK,
                        "Import#run",
                        "locked",
                        IMPORT,
                        "Import.load:31");
    }

    @Test
    void theKeysBeginAtTheSpikeAndChooseItsMinutes() {
        browser.open(day.toUri());
        browser.click(".stacking button", "Endpoint");
        browser.press(Keys.TAB);
        assertThat(browser.text(".tooltip"))
                .containsPattern("2026-03-02 03:0[012] to")
                .contains("POST /checkout 30", "Import#run 1");

        browser.press(Keys.HOME);
        browser.pressWithShift(Keys.ARROW_RIGHT, Keys.ARROW_RIGHT);
        browser.press(Keys.ENTER);
        assertThat(browser.address()).endsWith("#?from=2026-03-01T09:00:00Z&to=2026-03-01T09:03:00Z");
        assertThat(browser.cell("#statements", STOCK, "Calls")).isEqualTo("3,000");

        browser.press(Keys.ESCAPE);
        assertThat(browser.text(".caption")).startsWith("The whole run");
    }

    @Test
    void aStatementThatHangsHasItsTimeInTheChartAndTheTablesAndNoMean() {
        browser.open(day.toUri() + STALL);
        assertThat(browser.text(".load .legend")).contains("Pool wait 60 min", "Idle in transaction ≈3 min");
        assertThat(browser.text(".tiles")).contains("Execute time " + browser.text(".load .legend b"));
        assertThat(List.of("Total", "Calls", "Mean"))
                .map(title -> browser.cell("#statements", STOCK, title))
                .containsExactly("30 min", "0", "–");

        browser.click(".stacking button", "Statement");
        assertThat(browser.text(".load .legend li")).startsWith(STOCK + " ≈30 min");
        browser.click(".load .legend a", STOCK);
        assertThat(browser.text("dialog")).contains("Total 30 min");
    }

    /** The red of the pool's wait is 20 connections high, in a chart that reaches 12% above its peak. */
    @Test
    void theAreaThatIsPaintedIsTheTimeInTheTables() {
        browser.open(day.toUri() + STALL);
        Number painted = (Number) browser.driver.executeScript("""
                const canvas = document.querySelector(".areas canvas"), plot = document.querySelector(".plot");
                const red = getComputedStyle(document.querySelector(".load .legend .wait")).backgroundColor;
                const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
                let pixels = 0;
                for (let at = 0; at < data.length; at += 4) pixels += `rgb(${data[at]}, ${data[at + 1]}, ${data[at + 2]})` === red;
                return pixels / (plot.clientWidth * plot.clientHeight * devicePixelRatio ** 2)""");
        double peak = Yesterday.snapshot().windows().stream()
                .mapToDouble(minute -> minute.timeSpent() / 60_000)
                .max()
                .orElseThrow();

        assertThat(painted.doubleValue() * 43 * 1.12 * peak).isCloseTo(60, withinPercentage(5));
    }

    @Test
    void aRowThatSomeMinutesFoldAwayIsALowerBoundAndNoMeanExceedsItsMaximum() {
        browser.open(day.toUri() + "#?from=2026-03-01T12:00&to=2026-03-01T12:10");

        assertThat(List.of("Calls", "Total", "Mean", "Max"))
                .map(title -> browser.cell("#statements", RARE, title))
                .startsWith("≥50", "≥100 ms", "≈2 ms")
                .last()
                .asString()
                .matches("≈2(\\.0\\d)? ms");
        assertThat(browser.cell("#statements", STOCK, "Calls")).isEqualTo("10,000");
        assertThat(browser.cell("#statements", STOCK, "Max")).matches("≈4(\\.\\d+)? ms");
        assertThat(browser.cell("#statements", "from product", "p99")).isEqualTo("–");
        assertThat(browser.text("#endpoints thead")).contains("Mean").doesNotContain("p99");
        assertThat(browser.text(".caption")).contains("≥ marks a lower bound");
    }

    @Test
    void theTrendFollowsThePeriodAndTheMinutesInWhichARowRan() {
        browser.open(day.toUri() + "#?from=2026-03-02T03:03Z&to=2026-03-02T03:06Z");
        assertThat(browser.cell("#statements", STOCK, "Trend")).isEqualTo("×0.000022");

        browser.open(day.toUri() + "#?from=2026-03-02T02:57Z&to=2026-03-02T03:03Z");
        assertThat(browser.cell("#statements", STOCK, "Trend")).isEqualTo("×1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            from=2026-03-02T04:50Z&to=2026-03-02T05:20Z | Not all kept: 10 min of the 30 min asked for is missing.
            from=2026-03-02T06:02+01:00&to=2026-03-02T05:04 | Nothing is kept from 2026-03-02 05:02 to 05:04 UTC.
            last=2880 | Not all kept: 24.2 h of the 2 d asked for is missing.
            from=yesterday | The address has a period that cannot be read
            last=-5 | The address has a period that cannot be read
            """)
    void aPeriodThatIsNotAllKeptSaysSoFirst(String period, String warning) {
        browser.open(day.toUri() + "#?" + period);

        assertThat(browser.text(".warning")).startsWith(warning);
    }

    @Test
    void anIdlePeriodSaysThatNothingRan() {
        browser.open(day.toUri() + "#?from=2026-03-02T05:02Z&to=2026-03-02T05:04Z");

        assertThat(browser.text("#statements footer")).isEqualTo("No statement ran in this period.");
        assertThat(browser.text("#endpoints footer")).isEqualTo("No request ran in this period.");
    }

    @Test
    void theReportOfAPeriodSaysWhatHistoryLacks() throws IOException {
        Span night = new Span(Instant.parse("2026-03-02T02:00:00Z"), Instant.parse("2026-03-02T06:00:00Z"));
        browser.open(Yesterday.report(Cut.of(Yesterday.snapshot(), night), folder.resolve("night.html"))
                .toUri());

        assertThat(browser.text(".warning")).startsWith("Not all kept").contains("05:00");
        assertThat(browser.text("#findings")).contains("History keeps no findings");
        assertThat(browser.cell("#statements", "from product", "Max")).isEqualTo("–");
    }

    @Test
    void anHourShowsItsBusiestMinuteAndItsJvms() throws IOException {
        browser.open(Yesterday.report(Yesterday.inHours(), folder.resolve("hours.html"))
                .toUri());
        browser.click(".stacking button", "JVM");
        browser.press(Keys.TAB);

        assertThat(browser.text(".load .legend")).containsPattern("1@pod-a .* 75% 1@pod-b .* 25%");
        assertThat(browser.text(".tooltip")).contains("03:00 to 04:00").containsPattern("Busiest minute 31\\.\\d");
    }

    @Test
    void nothingIsCutAtAnyWidth() throws IOException {
        for (int pixels : List.of(390, 905, 1000, 1205)) {
            browser.openAtWidth(day, pixels);
            browser.click(".stacking button", "Statement");
            browser.press("t");
            assertThat(browser.clipped("body")).as("at %d px", pixels).isEmpty();
            browser.screenshot("chartAt" + pixels);
        }
    }

    @Test
    void aPackedReportGivesItsWholeSnapshotBack() throws IOException {
        browser.open(day.toUri() + STALL);
        browser.click("header button", "Save JSON");

        assertThat(day).content().contains("application/gzip");
        assertThat(downloaded("jdbcstat.json")).isEqualTo(SnapshotJson.read(folder.resolve("day.html.json")));
    }

    @Test
    @Tag("wide")
    void aFullTableWithADayOfHistoryIsUnderTenMegabytesAndKeepsEveryRow() throws IOException {
        Path report = Yesterday.report(Yesterday.crowded(), folder.resolve("crowded.html"));
        browser.open(report.toUri());
        browser.press("/", "table_4999");

        assertThat(Files.size(report)).isLessThan(10_000_000);
        assertThat(browser.text(".warning")).contains("abridged", "Only the 100 costliest");
        assertThat(browser.elements("#statements tbody tr")).hasSize(1);
        assertThat(browser.text("#endpoints footer")).contains("of 999 shown");
    }

    @Test
    @Tag("wide")
    void textsThatHardlyPackAreFoldedAndTheSnapshotSaysThatItIsAbridged() throws IOException {
        Snapshot shop = Yesterday.snapshot();
        List<StatementStats> rows = new ArrayList<>(shop.statements());
        Random random = new Random(1);
        byte[] noise = new byte[1500];
        while (rows.size() < 5000) {
            random.nextBytes(noise);
            String query = "select c" + HexFormat.of().formatHex(noise) + " from t";
            rows.add(Gains.statement(
                    new WindowRow(Yesterday.key(query), Totals.NONE, null), query, true, Map.of(), Yesterday.DAY));
        }
        Path report = Yesterday.report(shop.withStatements(rows), folder.resolve("large.html"));
        browser.open(report.toUri() + STALL);

        assertThat(Files.size(report)).isLessThan(10_000_000);
        assertThat(browser.text(".warning"))
                .contains("abridged", "Of 5,000 statements, the 1,000 costliest are listed");
        assertThat(browser.cell("#statements", STOCK, "Total")).isEqualTo("30 min");
        browser.click("header button", "Save abridged JSON");
        assertThat(downloaded("jdbcstat-abridged.json").statements()).hasSizeBetween(1000, 1001);
    }

    private Snapshot downloaded(String name) throws IOException {
        Path saved = folder.resolve(name);
        await().atMost(Duration.ofMinutes(1))
                .until(() -> Files.exists(saved) && Files.readString(saved).endsWith("\n"));
        return SnapshotJson.read(saved);
    }
}
