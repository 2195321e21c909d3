package io.jdbcstat.it.entry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Installed;
import io.jdbcstat.it.harness.Running;
import io.jdbcstat.testbed.Database;
import io.jdbcstat.testbed.MavenArtifacts;
import io.jdbcstat.testbed.Ports;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Zipkin runs on Armeria, and sends all its SQL from an executor. An upload's comes after the answer. */
@Tag("wide")
class ZipkinIT {
    private static final int UPLOADS = 30;
    private static final String SPAN = """
            [{"traceId":"%1$016x","id":"%1$016x","name":"get","timestamp":%2$d,"duration":5,
              "localEndpoint":{"serviceName":"shop"},"tags":{"step":"one"}}]""";

    @Test
    void endpointsCountWhatTheTrafficImplies() throws Exception {
        Database database = Installed.mariadb();
        createTables(database);
        int port = Ports.free();
        Fork zipkin = Fork.java(
                        "-jar",
                        MavenArtifacts.jar("io.zipkin:zipkin-server:3.5.1:exec"),
                        "--armeria.ports[0].ip=" + Database.HOST,
                        "--armeria.ports[0].port=" + port,
                        "--armeria.ports[0].protocols[0]=http")
                .env("STORAGE_TYPE", "mysql")
                .env("MYSQL_JDBC_URL", database.bareUrl())
                .env("MYSQL_USER", Database.USER)
                .env("MYSQL_PASS", Database.PASSWORD)
                .flags("-XX:TieredStopAtLevel=1")
                .agent();
        try (Running running = zipkin.start()) {
            Http http = new Http(port);
            await().atMost(Duration.ofMinutes(3))
                    .ignoreExceptions()
                    .until(() -> !http.send(200, "GET /info").isEmpty());
            // The first upload also asks which columns there are.
            upload(http, UPLOADS + 1);
            awaitTraces(http, UPLOADS + 1, UPLOADS + 1);
            http.send(200, "GET /api/v2/services");
            Fork.cli("reset", running.pid()).run().successfully();

            for (int trace = 1; trace <= UPLOADS; trace++) {
                upload(http, trace);
            }
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> Endpoints.of(running).calls("POST /api/v2/spans", "insert") == 2 * UPLOADS);
            awaitTraces(http, 1, UPLOADS);
            http.send(200, "GET /api/v2/services");

            Endpoints endpoints = Endpoints.of(running);
            assertThat(endpoints.all())
                    .map(e -> tuple(e.text("name"), (int) e.count("requests"), (int) e.count("statements")))
                    .containsExactlyInAnyOrder(
                            tuple("POST /api/v2/spans", UPLOADS, 2 * UPLOADS),
                            tuple("GET /api/v2/trace/:traceId", UPLOADS, 2 * UPLOADS),
                            tuple("GET /api/v2/services", 1, 1));
            assertThat(endpoints.shareOutside()).isLessThan(0.05);
        }
    }

    private static void upload(Http http, int trace) throws IOException, InterruptedException {
        String body = SPAN.formatted(trace, System.currentTimeMillis() * 1000);
        http.send(202, "POST /api/v2/spans", body, "Content-Type", "application/json");
    }

    private static void awaitTraces(Http http, int first, int last) {
        for (int trace = first; trace <= last; trace++) {
            String line = "GET /api/v2/trace/%016x".formatted(trace);
            await().pollDelay(Duration.ZERO)
                    .atMost(Duration.ofMinutes(1))
                    .untilAsserted(() -> assertThat(http.send(200, line)).contains("step"));
        }
    }

    private static void createTables(Database database) throws IOException {
        Path storage = MavenArtifacts.jar("io.zipkin.zipkin2:zipkin-storage-mysql-v1:3.5.1");
        try (ZipFile jar = new ZipFile(storage.toFile())) {
            String script =
                    new String(jar.getInputStream(jar.getEntry("mysql.sql")).readAllBytes(), StandardCharsets.UTF_8);
            database.execute(script.strip().split(";\\s*\n"));
        }
    }
}
