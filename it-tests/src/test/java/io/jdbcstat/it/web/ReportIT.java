package io.jdbcstat.it.web;

import static io.jdbcstat.it.web.ReportPages.LOOP;
import static io.jdbcstat.it.web.Storefront.SHARED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Running;
import io.jdbcstat.it.server.Incident;
import io.jdbcstat.it.server.Release;
import io.jdbcstat.testbed.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;

/** Reports of real runs, in a real browser. All checks share one browser and one application. */
class ReportIT extends PageTests {
    private static final String ROWS = "#statements tbody tr";
    private static final String LINKS = ROWS + " a.statement";
    private static final String OPEN = "dialog[open]";
    private static final String HOSTILE_AS_SHOWN =
            Pod.HOSTILE.replace("\u001b", "\\u001b").replace("\u202e", "\\u202e");

    private ReportPages pages;
    private Path shop;
    private Path minutes;
    private Path callers;

    @BeforeAll
    void runTheShop() throws IOException {
        pages = new ReportPages(folder);
        shop = pages.withStacks();
        minutes = pages.withMinutes();
        callers = pages.withManyCallers();
    }

    @AfterAll
    void stop() {
        if (pages != null) {
            pages.close();
        }
    }

    @BeforeEach
    void openTheShop() {
        browser.open(shop.toUri());
    }

    @AfterEach
    void thePageLoadedNothingFromElsewhere() {
        assertThat(
                        browser.evaluate(
                                "performance.getEntriesByType('resource').every(({name}) => name.startsWith(location.origin + '/'))"))
                .isEqualTo(true);
    }

    @Test
    void theConsoleWouldShowAnError() throws IOException {
        browser.open(Files.writeString(
                        folder.resolve("broken.html"), "<!doctype html><meta charset=utf-8><script>missing()</script>")
                .toUri());

        await().until(() -> browser.takeConsole().toString().contains("missing"));
    }

    @Test
    void theAgentServesTroubleFirstAndEverySectionAfterIt() {
        browser.open(pages.served());

        assertThat(browser.text(".warning")).containsPattern("Pool clerk-pool exhausted for .* so far: 10 waiting");
        assertThat(browser.texts("section h2"))
                .containsExactly(
                        "Incidents",
                        "Findings",
                        "Endpoints",
                        "Statements",
                        "Calling code",
                        "Activity",
                        "Last timeout",
                        "Pools",
                        "Transactions",
                        "Agent");
        assertThat(browser.text("#agent")).contains("org.h2", "instrumented");
    }

    @Test
    void anEndpointShowsItsStatementsAndAnExampleRequest() {
        assertThat(cell("#endpoints", "#history", "Requests")).isEqualTo("10");
        assertThat(cell("#endpoints", "#history", "Statements each")).isEqualTo("61");

        browser.click("#endpoints a", "Storefront#history");
        assertThat(browser.text("dialog .legend"))
                .containsSubsequence("Pool wait", "Execute", "Fetch", "Commit", "The rest");
        assertThat(cell("[aria-label='Statements of the endpoint']", LOOP, "Each request"))
                .isEqualTo("60");
        assertThat(browser.text("[aria-label='Steps of the request'] tbody"))
                .containsSubsequence("from orders order by id", LOOP, "×60");

        browser.click("[aria-label='Statements of the endpoint'] a", LOOP);
        assertThat(cell("[aria-label='Endpoints of the statement']", "#history", "Calls"))
                .isEqualTo("600");
    }

    @Test
    void aWaterfallPlacesEachStepAfterItsGap() {
        browser.click("#endpoints a", "Storefront#checkout");

        String steps = "[aria-label='Steps of the request']";
        assertThat(millis(cell(steps, "update orders", "Gap"))).isGreaterThanOrEqualTo(40);
        var bars = browser.elements(steps + " .timeline .execute");
        var gap = browser.elements(steps + " .timeline .rest").get(1).getRect();
        assertThat(gap.getWidth()).isPositive();
        assertThat(bars.get(1).getRect().getX()).isCloseTo(gap.getX() + gap.getWidth(), within(2));
    }

    @Test
    void aFindingHasItsEndpointItsWeightAndItsParentsText() {
        browser.click(LINKS, LOOP);

        assertThat(browser.text("dialog .finding"))
                .contains("N+1 queries", "Storefront#history", "in 10 occurrences", "Storefront.listItems")
                .contains("select id from orders order by id")
                .doesNotContainPattern("\\p{XDigit}{16}");
    }

    @Test
    void aLoopWithNoLineOfItsOwnNamesItsParents() throws IOException {
        browser.open(pages.withLazyLoads().toUri());
        browser.click(LINKS, LOOP);

        assertThat(browser.text("dialog .finding")).containsPattern("which was sent at\\s+Storefront\\.");
    }

    @Test
    void evidenceHasUnits() {
        browser.click("#activity a", SHARED);
        browser.elements("dialog .finding summary").forEach(summary -> summary.click());
        browser.settle();

        assertThat(browser.text("dialog")).containsPattern("longest gap [\\d.]+ (s|min)");
    }

    @Test
    void theTableSortsAndSearches() {
        assertThat(browser.text(ROWS)).contains("select pause(?)");

        browser.click("#statements th button", "Errors");
        assertThat(browser.text(ROWS)).contains("(id - id)");

        browser.press("/", "ORDER_ID n+1");
        assertThat(browser.texts(LINKS)).containsExactly(LOOP);

        browser.press("zzz");
        assertThat(browser.text("#statements")).contains("No statement matches");
    }

    @Test
    void theSearchFindsCodeAsItIsPrintedAndSaysWhatItCannotFind() {
        browser.open(callers.toUri());
        browser.press("/", "Items.find:7 Accounts.orderHistory:33");

        assertThat(browser.texts(LINKS)).containsExactly(LOOP);
        assertThat(browser.text("#statements .tools")).containsPattern("misses \\d+ statements? with no call site");
    }

    @Test
    void skippedFramesMoveTheCallSite() {
        browser.open(pages.skipping("com.shop.Items,com.shop.Lines").toUri());

        assertThat(cell("#statements", LOOP, "Statement"))
                .contains("Accounts.orderHistory:33")
                .doesNotContain("Items.find");
    }

    @Test
    void aWideSelectKeepsItsTableAndTheDetailBreaksItIntoLines() {
        browser.press("/", "extract id <");
        assertThat(browser.texts(LINKS)).singleElement().asString().endsWith(" from orders where id < ?");

        browser.press(Keys.ENTER, Keys.ENTER);
        assertThat(browser.elements("dialog pre > div")).hasSizeGreaterThan(10);
        assertThat(browser.evaluate("document.querySelector('dialog pre').textContent"))
                .asString()
                .contains("extract(year from placed)", "from orders", "where id < ?");
    }

    @Test
    void rowsOfOneTextKeepTheirDatabaseAndUserInTheTableTheDetailAndTheLink() {
        browser.press("/", "count(*)");
        assertThat(browser.texts(ROWS + " .tags"))
                .hasSize(3)
                .anyMatch(tags -> tags.contains("h2:mem:shop user clerk"))
                .anyMatch(tags -> tags.contains("h2:mem:shop user sa"))
                .anyMatch(tags -> tags.contains("h2:mem:archive"));

        browser.click("#activity a", SHARED);
        assertThat(fact("Calls")).isEqualTo("2");
        browser.open(browser.address());
        assertThat(fact("Calls")).isEqualTo("2");
        assertThat(browser.text("dialog .tags")).contains("user clerk", "2 other rows");
    }

    @Test
    void aBareIdOpensItsRowAndAnUnknownOneSaysSo() {
        browser.click(LINKS, LOOP);
        browser.open(browser.address().replaceFirst("\\?.*", ""));
        assertThat(fact("Calls")).isEqualTo("600");

        browser.open(shop.toUri() + "#00000000deadbeef");
        assertThat(browser.text(OPEN)).contains("no statement 00000000deadbeef");
    }

    @Test
    void backLeavesTheDetailAndNotThePage() {
        browser.click(LINKS, LOOP);
        browser.press("j", "j");
        browser.back();
        browser.settle();

        assertThat(browser.elements(OPEN)).isEmpty();
        assertThat(browser.address()).isEqualTo(shop.toUri().toString());
    }

    @Test
    void closingADetailLeavesNoStepForBack() {
        for (int round = 0; round < 2; round++) {
            browser.click(LINKS, LOOP);
            browser.click("dialog a", "Storefront#history");
            browser.click("dialog button", "Close");
            await().pollInSameThread().until(() -> !browser.address().contains("name="));
        }
        browser.back();

        assertThat(browser.address()).isEqualTo("about:blank");
    }

    @Test
    void aPeriodThatIsChosenInADetailOutlastsIt() {
        browser.open(minutes.toUri());
        browser.click(LINKS, LOOP);
        browser.click("dialog option", "Last 5 minutes");
        browser.press(Keys.ESCAPE);

        await().pollInSameThread().until(() -> browser.address().endsWith(".html#?last=5"));
        assertThat(cell("#statements", LOOP, "Calls")).startsWith("≈1,500");
    }

    @Test
    void aDoubleClickOpensADetailAndLeavesItOpen() {
        WebElement link = browser.elements("#endpoints a").get(0);
        browser.driver.executeScript("arguments[0].scrollIntoView({block: 'center'})", link);
        new Actions(browser.driver)
                .moveToElement(link)
                .click()
                .pause(120)
                .click()
                .perform();
        browser.settle();

        assertThat(browser.text(OPEN)).contains(link.getText());
    }

    @Test
    void nextAndPreviousFollowTheTableFromARowThatIsNotDrawn() {
        browser.click("#statements button.more", "Show more");
        List<String> links = browser.elements(LINKS).stream()
                .map(link -> link.getDomProperty("href"))
                .toList();
        browser.open(links.get(27));

        browser.click("dialog button", "Next");
        assertThat(browser.address()).isEqualTo(links.get(28));
        browser.press("k", "k");
        assertThat(browser.address()).isEqualTo(links.get(26));
    }

    @Test
    void aSampledRowMarksEveryFigureThatRestsOnItsSamples() {
        browser.open(minutes.toUri());

        assertThat(List.of("Share", "Total", "Calls", "Mean", "p99", "Max"))
                .allSatisfy(title ->
                        assertThat(cell("#statements", LOOP, title)).as(title).startsWith("≈"));
        assertThat(cell("#statements", "pause", "Share")).startsWith("≈");
        assertThat(cell("#statements", "pause", "Mean")).doesNotContain("≈");
    }

    @Test
    void aHotRowMarksItsPercentilesAndNotItsSums() throws IOException {
        browser.open(pages.withHotLoop().toUri());

        assertThat(List.of("Share", "Total", "Calls", "Mean", "p99", "Max"))
                .filteredOn(title -> cell("#statements", LOOP, title).startsWith("≈"))
                .containsExactly("p99", "Max");
    }

    @Test
    void underAPeriodWhatIsOfTheWholeRunIsWholeAndSaysSo() {
        browser.open(minutes.toUri() + "#?from=2026-03-02T10:01Z&to=2026-03-02T10:03Z");
        assertThat(browser.texts("#findings > .findings .weight"))
                .isNotEmpty()
                .allMatch(weight -> weight.endsWith("in the whole run"));

        browser.click(LINKS, "pause");
        assertThat(browser.text(OPEN)).containsSubsequence("What follows is of the whole run", "Slowest executions");
    }

    @Test
    void anIdleFindingSaysThatItsTimeIsNoDatabaseTime() {
        browser.click("#activity a", SHARED);

        assertThat(browser.text("dialog")).containsPattern("≈[\\d.]+ (s|min) idle in ");
    }

    @Test
    void theKeyboardReachesTheDetailAndComesBackToItsRow() {
        String second = browser.texts(LINKS).get(1);
        browser.press("/", Keys.ARROW_DOWN, Keys.ENTER);
        assertThat(browser.text(OPEN)).contains("select pause(?)", "Storefront.", "Slowest executions");

        browser.press("j");
        browser.press(Keys.ESCAPE);
        assertThat(browser.elements(OPEN)).isEmpty();
        assertThat(browser.focused()).isEqualTo(second);
    }

    @Test
    void nextKeepsTheFocus() {
        browser.click(LINKS, "select pause(?)");
        browser.click("dialog button", "Next");
        browser.press(Keys.ENTER);
        assertThat(browser.focused()).isEqualTo("Next");

        browser.press(Keys.ESCAPE);
        assertThat(browser.focused()).isEqualTo(browser.texts(LINKS).get(2));
    }

    @Test
    void jGoesOnPastTheRowsThatWereDrawn() {
        assertThat(browser.elements(ROWS)).hasSize(25);
        browser.press("j".repeat(27));

        assertThat(browser.driver.switchTo().activeElement())
                .isEqualTo(browser.elements(LINKS).get(26));
    }

    @Test
    void selectingTextLeavesTheDetailOpen() {
        browser.click(LINKS, LOOP);
        browser.dragToTheEdge("dialog pre code");

        assertThat(browser.elements(OPEN)).hasSize(1);
    }

    @Test
    void theDetailNamesErrors() {
        browser.press("/", "22012", Keys.ENTER, Keys.ENTER);

        assertThat(browser.text("dialog [aria-label=Errors] tbody")).isEqualTo("22012 data 3 100%");
    }

    @Test
    void fetchHasOneFigureAndTheReadersOwnTimeHasAnotherName() {
        browser.press("/", "readSlowly", Keys.ENTER, Keys.ENTER);

        assertThat(millis(fact("Fetch"))).isLessThan(300);
        assertThat(browser.text("dialog .legend"))
                .containsPattern("The application, between rows ≈([5-9]\\d|100)%")
                .doesNotContain("Fetching", " ms");
    }

    @Test
    void aShortRunDrawsNoMinutes() {
        browser.open(callers.toUri());
        browser.click(LINKS, LOOP);

        assertThat(browser.elements("figure.minutes")).isEmpty();
    }

    @Test
    void anIncidentNamesWhoWaitedAndWhoHeld() {
        assertThat(browser.text("#incidents article"))
                .containsSubsequence(
                        "Pool clerk-pool exhausted",
                        "so far",
                        "10 waiting for pool",
                        "Storefront.borrowInVain",
                        "1 idle in transaction",
                        "Storefront.exhaustThePool")
                .contains("1 held but idle", "Storefront.leak");
        assertThat(browser.text(".tiles")).contains("Failed borrows");
        assertThat(browser.clipped("#incidents")).isEmpty();
    }

    @Test
    void activityPutsThoseWhoWaitFirstAndGroupsThem() {
        List<String> rows = browser.texts("#activity tbody tr");

        assertThat(rows.get(1)).startsWith("idle in transaction").contains(SHARED, "Storefront.exhaustThePool");
        assertThat(rows.get(2)).startsWith("held but idle").contains(Storefront.LONG_NAME, "Storefront.leak");
        assertThat(rows.get(0)).startsWith("waiting for pool").contains("10 threads here");
        assertThat(cell("[aria-label=Pools]", "clerk-pool", "Borrowed")).isEqualTo("2");
        assertThat(browser.clipped("#activity")).isEmpty();

        browser.click("#activity summary", "10 threads here");
        assertThat(browser.text("#activity details[open]"))
                .contains("waiter-9", "Storefront.borrowInVain")
                .containsPattern("\\d+ frames of .*com.zaxxer")
                .doesNotContain("HikariPool");
    }

    @Test
    void theTrendShowsAWorkersStatementGettingSlower() {
        browser.open(minutes.toUri());
        browser.click("#statements th button", "Trend");

        assertThat(browser.text(LINKS)).isEqualTo(LOOP);
        assertThat(cell("#statements", LOOP, "Trend")).isEqualTo("≈×10");
        assertThat(cell("#statements", "pause", "Trend")).isEqualTo("×1");
    }

    @Test
    void onePeriodHoldsInTheTablesTheDetailAndTheLink() {
        browser.open(minutes.toUri());
        browser.click("#statements th button", "Calls");
        browser.press("/", "select");
        browser.click(".top option", "Last 5 minutes");

        assertThat(browser.texts(LINKS)).containsExactly(LOOP, "select pause(?)");
        assertThat(browser.text(".tiles")).contains("Requests 12", "Calls ≈1,506");
        assertThat(cell("#endpoints", "#history", "Statements each")).isEqualTo("125");
        List<String> titles = List.of("Calls", "Mean", "p99", "Max", "Fetch", "Errors");
        List<String> inTable =
                titles.stream().map(title -> cell("#statements", LOOP, title)).toList();
        assertThat(inTable).startsWith("≈1,500 ±228", "≈3.6 ms");
        assertThat(millis(inTable.get(2))).isLessThanOrEqualTo(millis(inTable.get(3)));

        browser.click(LINKS, LOOP);
        browser.open(browser.address());
        assertThat(titles.stream().map(this::fact)).containsExactlyElementsOf(inTable);
        assertThat(browser.text(OPEN)).contains("Mean latency peak ≈9 ms", "What follows is of the whole run");

        browser.click("dialog option", "Whole run");
        assertThat(fact("Calls")).startsWith("≈50,000 ±");
    }

    @Test
    void aPercentileOfSomeMinutesStaysUnderTheLongestExecution() {
        browser.open(minutes.toUri());
        String longest = cell("#statements", "pause", "Max");
        browser.click(".top option", "Last 5 minutes");

        assertThat(millis(cell("#statements", "pause", "p99"))).isLessThanOrEqualTo(millis(longest));
    }

    @Test
    void everyFigureIsWholeOnAPhone() throws IOException {
        for (Path page : List.of(shop, minutes)) {
            browser.openAtWidth(page, 390);
            assertThat(browser.evaluate("innerWidth")).isEqualTo(390L);
            assertThat(browser.clipped("body")).isEmpty();

            browser.click("#endpoints a", "#history");
            assertThat(browser.clipped(OPEN)).isEmpty();
            browser.click("dialog a", LOOP);
            assertThat(browser.clipped(OPEN)).isEmpty();
        }
    }

    @Test
    void theMenuAndTheTablesFitAWindowOfMiddleWidth() throws IOException {
        for (int pixels : List.of(905, 1000, 1205)) {
            for (Path page : List.of(shop, minutes)) {
                browser.openAtWidth(page, pixels);
                assertThat(browser.clipped("body")).as("at %d px", pixels).isEmpty();
            }
        }
    }

    @Test
    void usersTextStaysText() {
        assertThat(browser.text("#timeout")).contains("</script><img");
        browser.press("/", "onerror", Keys.ENTER, Keys.ENTER);

        assertThat(browser.text("dialog pre")).contains(HOSTILE_AS_SHOWN);
        assertThat(browser.elements("img")).isEmpty();
    }

    @Test
    void theThemeSwitches() {
        String background = "getComputedStyle(document.body).backgroundColor";
        Object first = browser.evaluate(background);
        browser.press("t");

        assertThat(browser.evaluate(background)).isNotEqualTo(first);
    }

    @Test
    void theSavedSnapshotMergesAndEveryFigureIsTheFleets() throws IOException {
        browser.click("header button", "Save JSON");
        Path saved = folder.resolve("jdbcstat.json");
        await().atMost(Duration.ofMinutes(1))
                .until(() -> Files.exists(saved) && Files.readString(saved).endsWith("\n"));
        browser.open(pages.merged(saved).toUri());

        long calls = 2 * pages.calls() + 5400;
        assertThat(browser.text(".overview"))
                .startsWith("v1, v2: 2 JVMs 100 s until")
                .contains(String.format(Locale.ROOT, "Calls ≈%,d ≈%.1f a second", calls, calls / 100.0)
                        .replace(".0 a", " a"));
        assertThat(cell("#sources", "v1", "Calls")).isEqualTo(String.valueOf(pages.calls()));
        assertThat(cell("#sources", "odd-pod", "Calls")).startsWith("≈");
        assertThat(cell("#sources", "odd-pod", "Share")).isEqualTo("≈100%");
        assertThat(browser.text("#timeout header")).contains("odd-pod");

        browser.click(LINKS, LOOP);
        assertThat(cell("[aria-label='By JVM']", "odd-pod", "Calls")).isEqualTo("≈6,000");
        assertThat(cell("[aria-label='By JVM']", "v1", "Calls")).isEqualTo("600");
    }

    @Test
    @Tag("wide")
    void theServerAddsWhoBlocksItsFiguresAndPlans() {
        Database database = Release.DEBIAN.newShop();
        Path report = folder.resolve("server.html");
        try (Running incident = Fork.of(Incident.class, database.url())
                .libraries("postgresql", "HikariCP", "slf4j-nop")
                .agent()
                .start()) {
            incident.awaitLine("stuck");
            await().atMost(Duration.ofMinutes(2)).pollInSameThread().untilAsserted(() -> {
                Release.cli(database, "report", incident.pid(), "-o", report)
                        .run()
                        .quietly();
                browser.open(report.toUri());
                assertThat(browser.text(".overview")).contains("3 connections blocked by a lock");
            });
        }
        assertThat(browser.text("#activity")).contains("Ours: thread holder", "waits for Lock", "blocks others as pid");
        assertThat(millis(cell("#statements", "id < ?", "Server")))
                .isPositive()
                .isLessThan(millis(cell("#statements", "id < ?", "Mean")));

        browser.click(LINKS, "id < ?");
        assertThat(browser.text(OPEN))
                .contains("Server's calls 1", "pg_stat_statements since", "Update on customers", "generic plan");
    }

    @Test
    void fiveThousandRowsAreSearchedThoughFewAreDrawn() {
        Path report = folder.resolve("large.html");
        try (RunningPod pod = new RunningPod("max=6000,dump_on_exit=" + report)) {
            pod.obey("texts 4997");
            pod.finish();
        }
        browser.open(report.toUri());
        assertThat(browser.text("#statements footer")).startsWith("25 of 5,000 shown");

        browser.click("#statements button.more", "Show more");
        assertThat(browser.elements(ROWS)).hasSize(225);
        browser.press("/", "column_4996");
        assertThat(browser.texts(ROWS)).singleElement().asString().contains("column_4996");
    }

    @Test
    void anEmptyTableExplainsItself() {
        try (RunningPod pod = new RunningPod("sample_rate=0")) {
            pod.obey("hot 1");
            browser.open("http://" + pod.address() + "/");
        }
        assertThat(browser.text("#statements")).contains("No statement was recorded", "sample_rate is 0");
    }

    private String cell(String scope, String rowText, String title) {
        return browser.cell(scope, rowText, title);
    }

    /** One of the figures at the top of the detail. */
    private String fact(String title) {
        return browser.texts("dialog .detail > .facts > div").stream()
                .filter(fact -> fact.startsWith(title + " "))
                .findFirst()
                .orElseThrow()
                .substring(title.length() + 1);
    }

    private static double millis(String shown) {
        String[] words = shown.replace("≈", "").split(" ", -1);
        return words.length == 1
                ? Double.parseDouble(words[0])
                : Double.parseDouble(words[0])
                        * Map.of("µs", 0.001, "ms", 1.0, "s", 1000.0).get(words[1]);
    }
}
