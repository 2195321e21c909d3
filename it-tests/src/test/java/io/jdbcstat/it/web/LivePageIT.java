package io.jdbcstat.it.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** The page as a running agent serves it. */
class LivePageIT extends PageTests {
    private static final String HOT = "select count(*) from items";

    private RunningPod pod;

    @BeforeAll
    void runAPod() throws IOException {
        pod = new RunningPod("sample_rate=1");
        pod.obey("faults");
        pod.obey("texts 40");
        pod.obey("hot 1");
    }

    @AfterAll
    void stop() {
        pod.close();
    }

    /** A page whose agent has gone logs its failed requests. */
    @Override
    void checkConsole() throws IOException {
        browser.open("about:blank");
        assertThat(browser.takeConsole()).allMatch(line -> line.contains("net::ERR_"));
    }

    @Test
    void aRefreshKeepsTheScrollTheOrderTheSearchTheFocusAndTheDetail() {
        open(pod);
        browser.click("#findings summary", "Evidence");
        browser.click(".flame button", "<none>");
        browser.click("#statements th button", "Calls");
        browser.press("/", "select", Keys.ARROW_LEFT);
        browser.evaluate(
                "document.querySelector('#statements .more').click(), document.querySelector('#statements input').focus()");
        String place = """
                JSON.stringify([document.querySelector('.flame-detail p').textContent,
                  Math.round(document.querySelector('#statements').getBoundingClientRect().top),
                  document.querySelectorAll('#statements tr').length, document.querySelectorAll('details[open] .stack').length,
                  document.activeElement.value, document.activeElement.selectionStart])""";
        Object before = browser.evaluate(place);

        pod.obey("hot 999");
        eventually(() -> assertThat(browser.text("#statements tbody tr")).contains(HOT, "1,000"));
        assertThat(browser.evaluate(place)).isEqualTo(before).asString().endsWith(",1,\"select\",5]");

        browser.click("#statements a", HOT);
        browser.evaluate(
                "document.querySelector('.detail').style.maxHeight = '200px', document.querySelector('.detail').scrollTop = 40");
        pod.obey("hot 5");
        eventually(() -> assertThat(browser.evaluate("document.querySelector('.detail').textContent"))
                .asString()
                .contains("Calls1,005"));
        assertThat(browser.evaluate("document.querySelector('.detail').scrollTop"))
                .isEqualTo(40L);
    }

    @Test
    void aPeriodIsAskedOfTheAgentAndCanReachFurtherBackThanADay() {
        open(pod);
        browser.click(".top option", "Last 7 days");

        assertThat(browser.text(".warning")).startsWith("Not all kept");
        assertThat(browser.cell("#statements", "order_id = ?", "Calls")).isEqualTo("600");
        assertThat(requests()).anyMatch(address -> address.contains("page.jsonl?from="));

        browser.click("#findings a", "See the whole run");
        assertThat(browser.text("#findings")).contains("N+1 queries");
    }

    @Test
    void aHiddenOrPausedPageAsksForNothingAndALiveOneNotForTheDay() {
        open(pod);
        String tick = "document.dispatchEvent(new Event('visibilitychange'))";
        browser.evaluate(
                "window.asked = [], window.ask = window.fetch, window.fetch = (...all) => (asked.push(String(all[0])), ask.apply(window, all)), 0");
        browser.evaluate(
                "Object.defineProperty(document, 'hidden', {value: true, configurable: true}), asked.length = 0, "
                        + tick);
        browser.click(".live", "Live");
        browser.evaluate("delete document.hidden, " + tick);
        assertThat(browser.evaluate("asked.length")).isEqualTo(0L);

        browser.click(".live", "Paused");
        eventually(() ->
                assertThat(browser.evaluate(tick + ", asked.join()")).asString().contains("/alive"));
        assertThat(browser.evaluate("asked.join()"))
                .asString()
                .contains("page.jsonl")
                .doesNotContain("history");
    }

    @Test
    void thePageSaysWhenItsJvmHasGoneAndStillSumsAPeriod() {
        try (RunningPod leaving = new RunningPod("sample_rate=1")) {
            leaving.obey("hot 7");
            open(leaving);
        }
        eventually(() -> assertThat(browser.text(".overview")).contains("The JVM has gone"));
        assertThat(browser.text(".live")).isEqualTo("No answer");

        browser.click(".top option", "Last day");
        assertThat(browser.cell("#statements", HOT, "Calls")).isEqualTo("7");
    }

    @Test
    void aCopyOfTheServedPageIsASavedReport() throws IOException {
        browser.open(
                Files.writeString(folder.resolve("copy.html"), pod.get("/")).toUri());

        assertThat(browser.text("#statements")).contains("order_id = ?");
        assertThat(browser.text(".top")).doesNotContain("Live");
    }

    private void open(RunningPod of) {
        browser.open("http://" + of.address() + "/");
    }

    private List<String> requests() {
        return ((List<?>) browser.evaluate("performance.getEntriesByType('resource').map((entry) => entry.name)"))
                .stream().map(String::valueOf).toList();
    }

    /** The page rests for fifty times as long as an answer took. */
    private static void eventually(ThrowingRunnable check) {
        await().atMost(Duration.ofMinutes(4))
                .pollInterval(Duration.ofMillis(500))
                .pollInSameThread()
                .untilAsserted(check);
    }
}
