package io.jdbcstat.it.apps;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.it.cli.Cli;
import io.jdbcstat.it.entry.Http;
import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Entry;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Jdk;
import io.jdbcstat.it.harness.OnEachOldJava;
import io.jdbcstat.it.harness.Outcome;
import io.jdbcstat.it.harness.Running;
import io.jdbcstat.testbed.Ports;
import io.jdbcstat.testbed.SpringBootJar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Spring Boot 2.7 with Hibernate 5 on an old Java, read by the command line on the same Java. */
class OldSpringBootIT {
    private static final String BED_BY_ID = "from bed bed0_ where";

    @TempDir
    Path folder;

    @Test
    void everyViewWorksOnJava8() throws Exception {
        serveAndRead(Jdk.fromTools(8));
    }

    @Tag("wide")
    @Test
    void everyViewWorksOnJava11() throws Exception {
        serveAndRead(Jdk.fromTools(11));
    }

    private void serveAndRead(Jdk jdk) throws IOException, InterruptedException {
        Cli cli = new Cli(jdk);
        int port = Ports.free();
        int listener = Ports.free();
        Path history = folder.resolve("history");
        Fork nursery = Fork.java("-jar", SpringBootJar.buildForJava8(), "--server.port=" + port)
                .on(jdk)
                .flags("-XX:TieredStopAtLevel=1")
                .agent("http=" + listener, "history=" + history);
        try (Running running = nursery.start()) {
            running.awaitLine("ready");
            for (int bed = 1; bed <= 3; bed++) {
                new Http(port).send(200, "GET /plants");
                assertThat(new Http(port).send(200, "GET /beds/" + bed + "/count"))
                        .isEqualTo("1");
            }

            assertThat(cli.dump(running.pid()).row(BED_BY_ID).calls()).isEqualTo(20 + 60);
            assertThat(cli.output("endpoints", "http://localhost:" + listener, "--last", "1h"))
                    .contains("GET /plants");
            assertThat(new Http(listener).send(200, "GET /metrics")).contains("endpoint_name=\"GET /plants\"");
            assertThat(new Http(listener).send(200, "GET /")).contains("<title>");

            Dump dump = running.finish().quietly().snapshot();
            assertRequests(dump);
            assertThat(dump.info().count("agent_errors")).isZero();
            assertThat(dump.findings("n_plus_one"))
                    .filteredOn(finding -> "GET /plants".equals(finding.text("endpoint")))
                    .singleElement()
                    .matches(finding -> finding.text("call_site").startsWith("nursery.PlantController.list("));
        }
        assertRequests(cli.dump(history));
        cli.output("report", history, "-o", folder.resolve("report.html"));
        assertThat(folder.resolve("report.html")).content().contains("<title>");
    }

    private static void assertRequests(Dump dump) {
        assertThat(dump.root().list("endpoints"))
                .filteredOn(endpoint -> endpoint.text("kind").equals("http"))
                .map(endpoint -> endpoint.text("name") + " x" + endpoint.count("requests") + ": "
                        + endpoint.list("by_statement").stream()
                                .mapToLong(Entry::calls)
                                .sum())
                .containsExactlyInAnyOrder("GET /plants x3: 63", "GET /beds/{id}/count x3: 3");
    }

    /** Maven runs on the current Java, and forks the old one for the tests. */
    @Tag("wide")
    @OnEachOldJava
    void theGateJudgesTestsOnAnOldJava(Jdk jdk) throws IOException {
        Path pom = SpringBootJar.buildForJava8().resolveSibling("pom.xml");
        Path baseline = folder.resolve("baseline.txt");
        Path snapshot = folder.resolve("tests.json");
        Fork.cli(
                        "run",
                        "--baseline",
                        baseline,
                        "-o",
                        snapshot,
                        "--",
                        "mvn",
                        "-B",
                        "-f",
                        pom,
                        "-Djvm=" + jdk.tool("java"),
                        "test")
                .run()
                .successfully();
        assertThat(baseline).content().contains("PlantTest#listsEachPlantsBed");

        Cli cli = new Cli(jdk);
        cli.output("check", baseline, snapshot);
        Files.writeString(baseline, Files.readString(baseline).replaceFirst("\\b20\\b", "19"));
        Outcome verdict =
                cli.fork("check", baseline, snapshot, "--format", "junit").run();

        assertThat(verdict.exitCode()).isOne();
        assertThat(verdict.stdout()).contains("<failure", "listsEachPlantsBed");
    }
}
