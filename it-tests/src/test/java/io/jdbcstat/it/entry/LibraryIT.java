package io.jdbcstat.it.entry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import io.jdbcstat.it.entry.Program.Start;
import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Entry;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Installed;
import io.jdbcstat.it.harness.Running;
import io.jdbcstat.testbed.Database;
import io.jdbcstat.testbed.Ports;
import io.jdbcstat.testbed.SpringBootJar;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The Spring Boot application of {@code src/spring-boot}, on PostgreSQL, with HTTP traffic. */
class LibraryIT {
    private static final int ROUNDS = 20;
    private static final int AUTHORS = 25;
    private static final String LOANS = "GET /members/{member}/loans";
    private static final String JOB = "library.Reminders#send";

    @Test
    void endpointsCountWhatTheTrafficImpliesAndFindingsNameTheFaults() throws Exception {
        Database database = Installed.postgres();
        Dump dump = visit(database, Start.WITH_AGENT);

        Endpoints endpoints = assertTraffic(dump);
        // The job goes on while the JVM shuts down, so the last runs may end after the snapshot, or never commit.
        long runs = endpoints.named(JOB).count("requests");
        assertThat(runs).isPositive().isCloseTo(committedRuns(database), within(3L));
        assertThat(endpoints.calls(JOB, "update loan")).isBetween((runs - 1) * AUTHORS, runs * AUTHORS);
        assertThat(endpoints.calls("<none>", "insert into book")).isEqualTo(3 * AUTHORS);
        assertThat(dump.findings())
                .filteredOn(finding -> finding.text("kind").matches("n_plus_one|unbatched_writes"))
                .filteredOn(finding -> !finding.isNull("endpoint"))
                .map(finding -> finding.text("kind") + " " + finding.text("endpoint"))
                .containsExactlyInAnyOrder("n_plus_one GET /authors", "n_plus_one " + LOANS, "unbatched_writes " + JOB);
    }

    @Tag("wide")
    @Test
    void theSameAfterAnAttach() throws Exception {
        assertThat(assertTraffic(visit(Installed.postgres(), Start.THEN_ATTACH))
                        .named(JOB)
                        .count("max_statements"))
                .isEqualTo(1 + AUTHORS);
    }

    private static Endpoints assertTraffic(Dump dump) {
        Endpoints endpoints = new Endpoints(dump);
        assertThat(endpoints.all())
                .allMatch(endpoint -> endpoint.is("exact"))
                .filteredOn(endpoint -> endpoint.text("kind").equals("http"))
                .map(e -> tuple(e.text("name"), (int) e.count("requests"), (int) e.count("statements")))
                .containsExactlyInAnyOrder(
                        tuple("GET /authors", ROUNDS, ROUNDS * (1 + AUTHORS)),
                        tuple("GET /authors/{id}", ROUNDS, ROUNDS),
                        tuple("GET /books", ROUNDS, ROUNDS),
                        tuple("GET /books/{id}", 2 * ROUNDS, 2 * ROUNDS),
                        tuple(LOANS, ROUNDS, ROUNDS * (1 + AUTHORS)),
                        // The ids come from a block of the sequence that the start took.
                        tuple("POST /members/{member}/loans", ROUNDS, 2 * ROUNDS),
                        // It counts on another thread.
                        tuple("GET /loans/count", ROUNDS, ROUNDS),
                        tuple("GET /*", ROUNDS, 0));
        Entry authors = endpoints.named("GET /authors");
        assertThat(authors.count("max_statements")).isEqualTo(1 + AUTHORS);
        assertThat(authors.number("total_request_time")).isGreaterThan(authors.number("total_exec_time"));
        return endpoints;
    }

    private static Dump visit(Database database, Start start) throws Exception {
        int port = Ports.free();
        Fork library = Fork.java(
                        "-jar",
                        SpringBootJar.build(),
                        "--spring.profiles.active=open",
                        "--spring.datasource.url=" + database.url(),
                        "--server.port=" + port,
                        "--library.reminders=* * * * * *")
                .flags("-XX:TieredStopAtLevel=1");
        try (Running running = start.of(library)) {
            long before = committedRuns(database);
            Http http = new Http(port);
            for (int round = 0; round < ROUNDS; round++) {
                browse(http, round);
            }
            await().atMost(Duration.ofMinutes(1)).until(() -> committedRuns(database) >= before + 2);
            return running.terminate().snapshot();
        }
    }

    private static void browse(Http http, int round) throws IOException, InterruptedException {
        http.send(200, "GET /authors");
        http.send(200, "GET /authors/" + (1 + round));
        http.send(200, "GET /books?secret=" + round);
        http.send(200, "GET /books/" + (1 + round));
        http.send(404, "GET /books/" + (1000 + round));
        http.send(200, "GET /members/ada/loans");
        http.send(200, "POST /members/secret" + round + "/loans?title=essays+" + round);
        http.send(200, "GET /loans/count");
        http.send(404, "GET /secret" + round + ".php");
    }

    private static long committedRuns(Database database) throws SQLException {
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement();
                ResultSet most = statement.executeQuery("select max(reminders) from loan")) {
            most.next();
            return most.getLong(1);
        }
    }
}
