package io.jdbcstat.it.entry;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.it.entry.Program.Start;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Jdk;
import io.jdbcstat.it.harness.Running;
import io.jdbcstat.testbed.Ports;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Spring Boot with asynchronous handlers, GraphQL, Data REST, Batch, Cloud Stream and Quartz. */
@Tag("wide")
class CinemaIT {
    private static final String STARTER = "org.springframework.boot:spring-boot-starter-%s:3.5.16";
    private static final int ROUNDS = 5;

    @ParameterizedTest(name = "virtual threads: {0}, {1}")
    @CsvSource({"false,THEN_ATTACH", "true,WITH_AGENT"})
    void eachHandlerHasItsOwnNameAndAllItsSql(boolean virtual, Start start) throws Exception {
        int port = Ports.free();
        Fork fork = new Program(
                        STARTER.formatted("data-rest"),
                        STARTER.formatted("data-jpa"),
                        STARTER.formatted("graphql"),
                        STARTER.formatted("quartz"),
                        STARTER.formatted("batch"),
                        "org.springframework.cloud:spring-cloud-stream-test-binder:4.3.0")
                .fork(List.of("cinema.Cinema"), port, virtual)
                .on(virtual ? Jdk.atLeast(21) : Jdk.current());
        try (Running running = start.of(fork)) {
            Fork.cli("reset", running.pid()).run().successfully();
            for (int round = 0; round < ROUNDS; round++) {
                visit(new Http(port));
            }
            Endpoints traffic = Endpoints.of(running);
            assertThat(traffic.lines())
                    .containsExactlyInAnyOrder(
                            "http GET /callable x5 {callable=5}",
                            "http GET /future x5 {async=5}",
                            "http GET /stream x5 {stream=5}",
                            "http GET /find params [name] x5 {by_name=5}",
                            "http GET /find params [city] x5 {by_city=5}",
                            "http GET /alone x5 {alone=5}",
                            "http GET /admin/alone x5 {alone=5}",
                            "http GET /halls x5 {other=5}",
                            "http GET /seats/{id} x5 {other=5}",
                            "http GET /seats/search/findByIdIsNull x5 {other=5}",
                            "http GET /seats/search/{search} x5 {}",
                            "http GET /{repository} x5 {}",
                            "graphql query Query.films x5 {director=60, films=5}",
                            "graphql query Query.version x10 {version=10}",
                            "graphql mutation Mutation.book x5 {book=5}",
                            "http POST /graphql x5 {}");
            assertThat(traffic.shareOutside()).isLessThan(0.05);
            assertThat(traffic.named("query Query.films").count("max_statements"))
                    .isEqualTo(13);
            assertThat(traffic.dump().findings("n_plus_one"))
                    .map(finding -> finding.text("endpoint"))
                    .containsExactly("query Query.films");

            assertThat(new Endpoints(running.finish().successfully().snapshot()).lines())
                    .map(line -> line.replaceFirst("other=\\d+, step", "step"))
                    .contains(
                            "message onOrder x1 {order=1}",
                            "task cinema.Cinema$Chores#tidy x1 {tidy=1}",
                            "job cinema.Cinema$Chores#purge x1 {purge=1}",
                            "job cinema.Cinema$Chores#remind x1 {remind=1}",
                            "job nightly#load x1 {step=1}");
        }
    }

    private static void visit(Http http) throws Exception {
        for (String path : List.of(
                "/callable",
                "/future",
                "/stream",
                "/find?name=secret",
                "/find?city=secret",
                "/alone",
                "/admin/alone",
                "/halls",
                "/seats/search/findByIdIsNull")) {
            http.send(200, "GET " + path);
        }
        for (String path : List.of("/seats/1", "/seats/search/secret", "/secret")) {
            http.send(404, "GET " + path);
        }
        for (String query : List.of(
                "query secret { secret: films { director } }",
                "{ version }",
                "{ ...secret } fragment secret on Query { version }",
                "mutation { book }",
                "{ secret }")) {
            http.send(200, "POST /graphql", "{\"query\":\"" + query + "\"}", "Content-Type", "application/json");
        }
    }
}
