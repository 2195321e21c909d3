package io.jdbcstat.show.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Histogram;
import io.jdbcstat.stats.RequestExample;
import io.jdbcstat.stats.RequestStep;
import io.jdbcstat.stats.SampleSnapshots;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.format.JsonOutput;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What the page holds. {@code ReportIT} looks at it in a browser. */
class HtmlReportTest {
    @Test
    void theLongRequestsOfAThousandEndpointsAddLittleToThePage() throws IOException {
        Snapshot snapshot = SampleSnapshots.large(200);
        List<RequestStep> steps = snapshot.statements().stream()
                .map(row -> new RequestStep(row.key(), 1, 1, 1, 1, 1, 2.0, 0.0))
                .toList();
        List<EndpointStats> endpoints = IntStream.range(0, 1000)
                .mapToObj(i -> SampleSnapshots.endpoint("GET /" + i, "http", 1)
                        .withDetails(List.of(), List.of(new RequestExample(SampleSnapshots.NOW, 80, 200, steps, 0))))
                .toList();
        StringWriter out = new StringWriter();

        try (JsonOutput json = new JsonOutput(out, false)) {
            json.object(snapshot.withEndpoints(endpoints), all -> Waterfalls.write(all, json));
        }

        assertThat(out.toString()).contains("GET /").hasSizeLessThan(1_000_000);
    }

    @Test
    void usersTextAddsNoMarkup() throws IOException {
        String hostile = page(SampleSnapshots.hostile());
        String empty = page(SampleSnapshots.of());

        assertThat(json(hostile, "snapshot") + json(hostile, "view")).doesNotContain("<");
        assertThat(withoutJson(hostile)).isEqualTo(withoutJson(empty));
    }

    @Test
    void theEmbeddedSnapshotReadsBack() throws IOException {
        Snapshot snapshot = SampleSnapshots.hostile();

        assertThat(SampleSnapshots.fromJson(json(page(snapshot), "snapshot"))).isEqualTo(snapshot);
    }

    @Test
    void namesNothingOnTheNetwork() throws IOException {
        assertThat(page(SampleSnapshots.of()))
                .contains("default-src 'none'")
                .doesNotContain("http:", "https:", "unsafe-", " src=", "@import", "url(");
    }

    @Test
    void thePagesBinsAreTheHistogramsToAFifthOfAPercent() throws IOException {
        String page = page(SampleSnapshots.of());
        double first = Double.parseDouble(between(page, "\"first_bin_ms\":", ",")) * 1e6;
        double ratio = Double.parseDouble(between(page, "\"bin_ratio\":", ","));

        for (int index = 0; index < 1100; index++) {
            assertThat(first * Math.pow(ratio, index)).isCloseTo(Histogram.MAPPING.value(index), withinPercentage(0.2));
        }
    }

    /** The listener writes a large page twice, the first time for its length. */
    @Test
    void oneSnapshotAlwaysGivesTheSamePage() throws IOException {
        assertThat(page(SampleSnapshots.shop())).isEqualTo(page(SampleSnapshots.shop()));
    }

    @Test
    void selectsThatDifferOnlyInTheirColumnsAreToldApart() throws IOException {
        String columns = "u.first_name, u.last_name, ".repeat(20);
        Snapshot snapshot = SampleSnapshots.of(
                SampleSnapshots.row("select " + columns + "u.email, " + columns + "u.id from users u where u.id = ?")
                        .build(),
                SampleSnapshots.row("select " + columns + "u.phone, " + columns + "u.id from users u where u.id = ?")
                        .build());

        assertThat(Pattern.compile("\"short\":\"(.*?)\"")
                        .matcher(json(page(snapshot), "view"))
                        .results()
                        .map(match -> match.group(1)))
                .satisfiesExactlyInAnyOrder(
                        form -> assertThat(form).contains("email", "from users"),
                        form -> assertThat(form).contains("phone", "from users"));
    }

    private static String page(Snapshot snapshot) throws IOException {
        StringWriter out = new StringWriter();
        HtmlReport.write(snapshot, out);
        return out.toString();
    }

    private static String withoutJson(String page) {
        return page.replace(json(page, "snapshot"), "").replace(json(page, "view"), "");
    }

    private static String json(String page, String id) {
        return between(page.substring(page.indexOf("id=\"" + id + "\"")), ">", "</script>");
    }

    private static String between(String text, String before, String after) {
        int start = text.indexOf(before) + before.length();
        return text.substring(start, text.indexOf(after, start));
    }
}
