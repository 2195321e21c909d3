package io.jdbcstat.it.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.jdbcstat.it.harness.Fork;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** Reports of real runs, in a real browser. */
class ReportIT {
    private static final String ROWS = "#statements tbody tr";
    private static final String HOSTILE_AS_SHOWN =
            Pod.HOSTILE.replace("\u001b", "\\u001b").replace("\u202e", "\\u202e");

    @TempDir
    static Path folder;

    private static Browser browser;
    private static RunningPod shop;
    private static Path snapshot;

    @BeforeAll
    static void runTheShop() throws IOException {
        browser = new Browser(folder);
        shop = new RunningPod("sample_rate=1,slow_ms=200");
        for (String command : new String[] {"faults", "pause 20 1000", "exhaust", "rate 0.25", "hot 4000"}) {
            shop.obey(command);
        }
        snapshot = Files.writeString(folder.resolve("shop.json"), shop.get("/snapshot.json"));
    }

    @AfterAll
    static void stop() {
        if (browser != null) {
            browser.close();
        }
        if (shop != null) {
            shop.close();
        }
    }

    @BeforeEach
    void openTheShop() {
        browser.open("http://" + shop.address() + "/");
    }

    @AfterEach
    void thePageRanCleanly(TestInfo test) throws IOException {
        browser.screenshot(test.getTestMethod().orElseThrow().getName());
        browser.assertConsoleIsEmpty();
        assertThat(browser.evaluate("performance.getEntriesByType('resource').length"))
                .isEqualTo(0L);
    }

    @Test
    void findingsComeFirstAndEverySectionFollows() {
        assertThat(browser.texts("section h2"))
                .containsExactly(
                        "Findings",
                        "Statements",
                        "Calling code",
                        "Activity",
                        "Last timeout",
                        "Pools",
                        "Transactions",
                        "Agent");
        assertThat(browser.text("#findings")).contains("N+1 queries", "from items where order_id = ?", "Pod.query");
        assertThat(browser.text("#timeout")).contains("idle in transaction", "for update", "Pod.exhaust");
        assertThat(browser.text("#agent")).contains("org.h2", "instrumented");

        browser.click("#findings a", "");
        await().atMost(Duration.ofMinutes(1)).until(() -> browser.text("dialog").contains("from orders where id > ?"));
    }

    @Test
    void theTableSortsAndSearches() {
        assertThat(browser.text(ROWS)).contains("select pause(?)");

        browser.click("#statements th button", "Errors");
        assertThat(browser.text(ROWS)).contains("(id - id)").endsWith("3");

        browser.press("/", "ORDER_ID n+1");
        assertThat(browser.texts(ROWS + " td:nth-child(4)")).containsExactly("600");

        browser.press("zzz");
        assertThat(browser.text("#statements")).contains("No statement matches");
    }

    @Test
    void onlyTheSampledRowHasAnInterval() {
        assertThat(browser.texts(ROWS))
                .filteredOn(row -> row.contains("±"))
                .singleElement()
                .asString()
                .contains("count(*)")
                .containsPattern("≈[34],\\d{3}\\s+±\\d{3}");
    }

    @Test
    void theKeyboardReachesTheDetailAndComesBack() {
        String second = browser.texts(ROWS + " .statement").get(1);
        browser.press("/", Keys.ARROW_DOWN, Keys.ENTER);
        assertThat(browser.text("dialog"))
                .contains("select pause(?)", "Recent minutes", "Wait profile", "Pod.query", "Slowest executions")
                .containsPattern("p99 \\d(\\.\\d+)? s");
        String address = browser.evaluate("location.href").toString();

        browser.press("j");
        assertThat(browser.text("dialog pre")).isEqualTo(second);

        browser.press(Keys.ESCAPE);
        assertThat(browser.elements("dialog[open]")).isEmpty();
        assertThat(browser.focused()).isEqualTo("select pause(?)");

        browser.open(address);
        assertThat(browser.text("dialog pre")).isEqualTo("select pause(?)");
    }

    @Test
    void aLongListOfColumnsIsCutInTheTableOnly() {
        browser.click(ROWS + " button", "… from items where id < ?");

        assertThat(browser.text("dialog pre")).hasSizeGreaterThan(400).doesNotContain("…");
    }

    @Test
    void theDetailNamesErrors() {
        browser.click(ROWS + " button", "(id - id)");

        assertThat(browser.text("dialog [aria-label=Errors] tbody")).isEqualTo("22012 data 3 100%");
    }

    @Test
    void theFlameGraphZoomsAndLeadsToTheStatement() {
        int boxes = browser.elements(".flame button").size();
        browser.click(".flame button", "Pod.query");
        assertThat(browser.elements(".flame button")).hasSizeLessThan(boxes);

        browser.press(Keys.ARROW_DOWN, Keys.ENTER);
        assertThat(browser.text("dialog pre")).isEqualTo("select pause(?)");

        browser.press(Keys.ESCAPE, Keys.ESCAPE);
        assertThat(browser.elements(".flame button")).hasSize(boxes);
    }

    @Test
    void usersTextStaysText() {
        assertThat(browser.text("#timeout")).contains("</script><img");
        browser.click(ROWS + " button", "onerror");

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
    void theSavedSnapshotMergesAndItsSourcesShow() throws IOException {
        browser.click("header button", "Save JSON");
        Path saved = folder.resolve("jdbcstat.json");
        await().atMost(Duration.ofMinutes(1)).until(() -> Files.exists(saved));
        ObjectNode other = (ObjectNode) new ObjectMapper().readTree(snapshot.toFile());
        other.withObject("/info").put("host", "odd-pod");
        Path merged = folder.resolve("merged.json");
        Fork.cli("merge", saved, write("other.json", other), "-o", merged).run().successfully();

        openReportOf(merged);
        assertThat(browser.texts("#sources tbody tr")).hasSize(2).anyMatch(row -> row.contains("odd-pod"));
        browser.press("/", "order_id n+1");
        assertThat(browser.texts(ROWS + " td:nth-child(4)")).containsExactly("1,200");
    }

    /** Minutes cannot be waited for, so they are written into a real snapshot. */
    @Test
    void recentMinutesShowWhatChanged() throws IOException {
        ObjectNode edited = (ObjectNode) new ObjectMapper().readTree(snapshot.toFile());
        ArrayNode windows = edited.putArray("windows");
        for (int minute = 0; minute < 15; minute++) {
            ArrayNode rows = windows.addObject()
                    .put("start", Instant.EPOCH.plusSeconds(60L * minute).toString())
                    .put("observed_ms", 60_000)
                    .putArray("statements");
            for (JsonNode row : edited.get("statements")) {
                boolean regressed = minute >= 10 && row.get("query").asText().contains("order_id = ?");
                rows.add(((ObjectNode) row)
                        .deepCopy()
                        .retain("queryid", "db", "user", "toplevel")
                        .put("calls", 10)
                        .put("samples", 10)
                        .put("errors", 0)
                        .put("rows", 0)
                        .put("total_exec_time", regressed ? 900 : 10)
                        .put("total_fetch_time", 0));
            }
        }
        openReportOf(write("minutes.json", edited));

        browser.click("#statements th button", "Trend");
        assertThat(browser.text(ROWS)).contains("order_id = ?");
        browser.click(".choice button", "Since 00:09");
        assertThat(browser.text(ROWS)).containsSubsequence("order_id = ?", "4.51 s", "60", "75.2 ms");
        browser.click(ROWS + " button", "order_id = ?");
        assertThat(browser.text("dialog")).containsPattern("Mean latency\\s+peak 90 ms");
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

    private static Path write(String name, JsonNode json) throws IOException {
        return Files.writeString(folder.resolve(name), json.toString());
    }

    private static void openReportOf(Path source) {
        Path report = folder.resolve(source.getFileName() + ".html");
        Fork.cli("report", source, "-o", report).run().quietly();
        browser.open(report.toUri());
    }
}
