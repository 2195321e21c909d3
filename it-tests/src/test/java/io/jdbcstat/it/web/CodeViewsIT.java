package io.jdbcstat.it.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.jdbcstat.it.harness.Fork;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

/** The flame graph, the waterfall and the short names, in reports of a {@link Depot}. */
class CodeViewsIT extends PageTests {
    private static final String BOXES = ".flame button";
    private static final String STEPS = "[aria-label='Steps of the request'] tbody tr";

    private ObjectNode snapshot;
    private Path depot;
    private Path crowded;

    @BeforeAll
    void runTheDepot() throws IOException {
        Path file = folder.resolve("run.json");
        Fork.of(Depot.class)
                .libraries("h2")
                .agentExactly("sample_rate=1,dump_on_exit=" + file + "," + Depot.ENTRY_POINTS)
                .run()
                .quietly();
        snapshot = (ObjectNode) new ObjectMapper().readTree(file.toFile());
        depot = report("depot", snapshot);
        crowded = report("crowded", withManyEndpoints());
    }

    @Test
    void theTopRowIsTheEndpointsAndAMethodIsOneBoxWithItsLinesInItsDetail() {
        browser.open(depot.toUri());
        double all = 0;
        for (JsonNode endpoint : snapshot.get("endpoints")) {
            all += databaseTime(endpoint);
        }
        List<WebElement> boxes = browser.elements(BOXES);
        WebElement fourLines = box("Depot#serveFourLines");

        assertThat(fourLines.getRect().getY()).isEqualTo(boxes.get(1).getRect().getY());
        assertThat((double) fourLines.getRect().getWidth()
                        / boxes.get(0).getRect().getWidth())
                .isCloseTo(databaseTime(endpoint(snapshot, "serveFourLines")) / all, within(0.01));
        assertThat(browser.texts(BOXES)).containsOnlyOnce("Depot.serveFourLines");

        browser.click(BOXES, "Depot.serveFourLines");
        assertThat(browser.texts("[aria-label='Lines of the method'] tbody tr"))
                .hasSize(4)
                .allMatch(line -> line.matches("Depot.java:\\d+ ≈.*"));

        browser.press(Keys.ARROW_DOWN, Keys.ARROW_DOWN, Keys.ENTER);
        assertThat(browser.text("dialog pre")).contains("pause");
    }

    @Test
    void whatTheReaderHasOpenedOutlastsARedrawing() {
        browser.open(depot.toUri());
        browser.click(BOXES, "Depot.serveFourLines");
        browser.click("#endpoints a", "serveWideSelects");
        browser.click(STEPS + " button", "shorter steps");
        WebElement drawnBefore = browser.elements(BOXES).get(0);

        browser.evaluate("location.hash += '&last=1'");
        browser.settle();

        assertThat(browser.elements(BOXES)).doesNotContain(drawnBefore);
        assertThat(browser.elements("[aria-label='Lines of the method'] tbody tr"))
                .hasSize(4);
        assertThat(browser.elements(STEPS)).hasSizeGreaterThan(Depot.WIDE_SELECTS);
    }

    @Test
    void everyOneOfManyEndpointsCanBeReachedAndEscapeLeadsBack() {
        browser.open(crowded.toUri());
        assertThat(browser.elements(BOXES)).allMatch(box -> box.getRect().getWidth() >= 23);

        browser.click(BOXES + ":last-child", " smaller");
        browser.click("[aria-label='Smaller boxes'] td button", "Job#run");
        assertThat(browser.focused()).contains("Job#run");

        browser.press(Keys.ESCAPE);
        browser.elements("[aria-label='Smaller boxes'] td button").get(0).sendKeys(Keys.ESCAPE);
        assertThat(browser.focused()).isEqualTo("All database time");
    }

    @Test
    void aStartUpThatOutweighsTheRequestsIsOneStepBack() throws IOException {
        ObjectNode edited = snapshot.deepCopy();
        endpoint(edited, "<none>").put("total_wait_time", 1e7);
        browser.open(report("young", edited).toUri());
        assertThat(browser.texts(BOXES).get(1)).startsWith("In requests. The other");
        assertThat(browser.texts(BOXES).get(2)).contains("Depot#serve");

        browser.click(BOXES, "All database time");
        assertThat(browser.texts(BOXES).get(1)).contains("<none>");
    }

    @Test
    void twoClassesOfOneNameKeepThePackagesThatDiffer() {
        browser.open(crowded.toUri());

        assertThat(browser.texts("#endpoints a.endpoint"))
                .doesNotHaveDuplicates()
                .anyMatch(name -> name.matches("team\\d+\\.Job#run"));
    }

    @Test
    void onAPhoneEveryLabelHasRoomForAWord() throws IOException {
        browser.openAtWidth(depot, 390);
        browser.click(BOXES, "All database time");

        assertThat(browser.elements(BOXES + ":not(.smaller)"))
                .hasSizeGreaterThan(3)
                .allMatch(box -> box.getRect().getWidth() >= 59);
    }

    @Test
    void aNarrowStatementShowsItsTable() throws IOException {
        browser.open(report("narrow", withEqualParts()).toUri());

        assertThat(browser.texts(BOXES + ".statement")).hasSize(5).allMatch(label -> label.contains("parcels"));
    }

    @Test
    void aLoopHasItsTrueCountAndWhatComesBeforeAndAfterItIsThere() {
        browser.open(depot.toUri());
        browser.click("#endpoints a", "serveLoop");

        assertThat(browser.texts(STEPS))
                .satisfiesExactly(
                        row -> assertThat(row).startsWith("Before the first statement"),
                        row -> assertThat(row).contains("select id from parcels", "×400"),
                        row -> assertThat(row).contains("select count(*) from parcels", "×400"),
                        row -> assertThat(row).contains("as slow"),
                        row -> assertThat(row).startsWith("After the last statement"));
        int slowStarts = browser.elements(STEPS)
                .get(3)
                .findElement(By.cssSelector(".execute"))
                .getRect()
                .getX();
        assertThat(browser.elements(STEPS + ".loop .timeline i"))
                .isNotEmpty()
                .allMatch(bar -> bar.getRect().getX() + bar.getRect().getWidth() <= slowStarts + 3);
        assertThat(browser.elements("[aria-label='Steps of the request'] th button"))
                .as("an order to carry over")
                .isEmpty();
    }

    @Test
    void theCostliestStepOfALongRequestIsInSightAndNoTwoStatementsReadAlike() {
        browser.open(depot.toUri());
        browser.click("#endpoints a", "serveWideSelects");
        assertThat(browser.elements(STEPS)).hasSizeLessThan(70);
        assertThat(browser.text("dialog .waterfall")).contains("as late");

        browser.click(STEPS + " button", "shorter steps");
        List<?> statements = (List<?>)
                browser.evaluate("[...document.querySelectorAll('.waterfall a')].map((link) => link.textContent)");
        assertThat(statements).hasSize(Depot.WIDE_SELECTS + 1).doesNotHaveDuplicates();
        assertThat(statements.subList(0, Depot.WIDE_SELECTS))
                .allMatch(text -> text.toString().contains("from parcels where id = ?"));
    }

    @Test
    void theSampledStatementsOfAnEndpointAddUpToItsCount() throws IOException {
        ObjectNode edited = snapshot.deepCopy();
        endpoint(edited, "serveLoop")
                .put("exact", false)
                .get("by_statement")
                .forEach(part -> ((ObjectNode) part)
                        .put("calls", Math.round(0.75 * part.get("calls").asDouble())));
        browser.open(report("sampled", edited).toUri());
        browser.click("#endpoints a", "serveLoop");

        assertThat(List.of("Each request", "Calls"))
                .map(title -> browser.cell("[aria-label='Statements of the endpoint']", "count(*)", title))
                .containsOnly("≈400");
    }

    @Test
    void aRequestUnderWayDoesNotPutTheMeanAboveTheMost() throws IOException {
        ObjectNode edited = snapshot.deepCopy();
        endpoint(edited, "serveFourLines").put("statements", 7);
        browser.open(report("under-way", edited).toUri());

        assertThat(browser.cell("#endpoints", "serveFourLines", "Statements each"))
                .isEqualTo("≈4");
    }

    @Test
    void aStatementWithoutARowSaysWhatItIs() {
        browser.open(crowded.toUri());
        browser.click("#endpoints a", "serveFourLines");

        assertThat(browser.text("dialog"))
                .contains("<other>", "<00000000deadbeef, whose text is no longer kept>")
                .doesNotContain("0000000000000000");
    }

    /** Five wide selects share all the time. */
    private ObjectNode withEqualParts() {
        ObjectNode edited = snapshot.deepCopy();
        ObjectNode wide = endpoint(edited, "serveWideSelects").put("total_exec_time", 500);
        List<JsonNode> parts = wide.get("by_statement").valueStream().toList();
        ArrayNode kept = wide.putArray("by_statement");
        parts.stream()
                .filter(part -> part.get("total_exec_time").asDouble() < 200)
                .limit(5)
                .forEach(part -> kept.add(((ObjectNode) part).put("total_exec_time", 100)));
        edited.putArray("endpoints").add(wide);
        return edited;
    }

    /** Sixty jobs of one class name, and an example with statements that have no row. */
    private ObjectNode withManyEndpoints() {
        ObjectNode edited = snapshot.deepCopy();
        for (int team = 0; team < 60; team++) {
            edited.withArray("endpoints")
                    .add(endpoint(edited, "serveLoop").deepCopy().put("name", "com.depot.team" + team + ".Job#run"));
        }
        ArrayNode steps = endpoint(edited, "serveFourLines").withArray("/examples/0/steps");
        ((ObjectNode) steps.get(0)).put("queryid", "0000000000000000");
        ((ObjectNode) steps.get(1)).put("queryid", "00000000deadbeef");
        return edited;
    }

    private static ObjectNode endpoint(ObjectNode snapshot, String method) {
        for (JsonNode endpoint : snapshot.get("endpoints")) {
            if (endpoint.get("name").asText().endsWith(method)) {
                return (ObjectNode) endpoint;
            }
        }
        throw new AssertionError("no endpoint " + method);
    }

    private static double databaseTime(JsonNode endpoint) {
        return List.of("wait", "exec", "fetch", "commit").stream()
                .mapToDouble(part -> endpoint.get("total_" + part + "_time").asDouble())
                .sum();
    }

    private WebElement box(String text) {
        return browser.elements(BOXES).stream()
                .filter(box -> box.getText().contains(text))
                .findFirst()
                .orElseThrow();
    }

    private Path report(String name, JsonNode json) throws IOException {
        Path page = folder.resolve(name + ".html");
        Fork.cli("report", Files.writeString(folder.resolve(name + ".json"), json.toString()), "-o", page)
                .run()
                .quietly();
        return page;
    }
}
