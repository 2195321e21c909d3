package io.jdbcstat.it.entry;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.it.entry.Program.Start;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Jdk;
import io.jdbcstat.it.harness.Running;
import io.jdbcstat.testbed.Ports;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Servers whose handlers send their SQL from other threads. Each has the same two routes. */
@Tag("wide")
class ServersIT {
    private static final String BOOKS = "http GET /books/{id} x3 {book=3}";
    private static final String ORDERS = "http POST /orders x2 {order=2}";
    private static final String UNKNOWN = "http GET /* x1 {}";

    private final int port = Ports.free();

    @Test
    void javalin7() throws Exception {
        Fork fork = new Program("io.javalin:javalin:7.3.0").fork(List.of("OnJavalin"), port);
        assertThat(visit(fork)).containsExactlyInAnyOrder(BOOKS, ORDERS, UNKNOWN);
    }

    @Test
    void javalin6() throws Exception {
        Program program = new Program("io.javalin:javalin:6.7.0")
                .edited(source -> source.replaceFirst(
                        "(?s)var routes = config.routes;(.*?)\\}\\)\\s+\\.start",
                        "config.router.mount(routes -> {$1}); }).start"));
        assertThat(visit(program.fork(List.of("OnJavalin"), port))).containsExactlyInAnyOrder(BOOKS, ORDERS, UNKNOWN);
    }

    @Test
    void armeria() throws Exception {
        Fork fork = new Program("com.linecorp.armeria:armeria:1.35.0").fork(List.of("OnArmeria"), port);
        assertThat(visit(fork)).containsExactlyInAnyOrder(BOOKS.replace("{id}", ":id"), ORDERS, UNKNOWN);
    }

    @ParameterizedTest(name = "virtual threads: {0}")
    @ValueSource(booleans = {false, true})
    void webFlux(boolean virtual) throws Exception {
        Fork fork = new Program("org.springframework.boot:spring-boot-starter-webflux:3.5.16")
                .fork(List.of("OnWebFlux"), port)
                .on(virtual ? Jdk.atLeast(21) : Jdk.current())
                .flags("-Dreactor.schedulers.defaultBoundedElasticOnVirtualThreads=" + virtual);
        assertThat(visit(fork)).containsExactlyInAnyOrder(BOOKS, ORDERS, UNKNOWN);
    }

    @Test
    void micronaut() throws Exception {
        Fork fork = new Program(
                        "io.micronaut:micronaut-http-server-netty:4.10.15",
                        "io.micronaut:micronaut-inject-java:4.10.15",
                        "io.micronaut:micronaut-jackson-databind:4.10.15")
                .withAnnotationProcessors()
                .fork(List.of("shop.OnMicronaut"), port);
        assertThat(visit(fork)).containsExactlyInAnyOrder(BOOKS, ORDERS, UNKNOWN);
    }

    @Test
    void ktorAndCoroutines() throws Exception {
        Fork fork = new Program("io.ktor:ktor-server-netty-jvm:3.6.1").forkKotlin("OnKtor", port);
        assertThat(visit(fork))
                .map(line -> line.replaceFirst("#invokeSuspend x\\d", ""))
                .containsExactlyInAnyOrder(BOOKS, ORDERS, "task OnKtor$main$1 {audit=3}");
    }

    @ParameterizedTest
    @EnumSource
    void aGrpcCallIsOneRequestWithAllItsMessages(Start start) throws Exception {
        Program program = new Program("io.grpc:grpc-netty-shaded:1.85.1", "io.grpc:grpc-stub:1.85.1");
        try (Running running = start.of(program.fork(List.of("OnGrpc")))) {
            Endpoints endpoints = new Endpoints(running.finish().successfully().snapshot());
            assertThat(endpoints.lines())
                    .containsExactlyInAnyOrder(
                            "rpc shop.Orders/List x3 {list=3, more=3}", "rpc shop.Orders/Upload x1 {part=4}");
            assertThat(endpoints.named("shop.Orders/Upload").count("max_statements"))
                    .isEqualTo(4);
        }
    }

    private List<String> visit(Fork server) throws Exception {
        try (Running running = Start.WITH_AGENT.of(server)) {
            Http http = new Http(port);
            http.send(404, "GET /secret.php");
            http.send(200, "POST /orders", "secret");
            // So long that its end comes after the handler has returned.
            http.send(200, "POST /orders", "secret".repeat(30_000));
            for (int i = 0; i < 3; i++) {
                http.send(200, "GET /books/secret" + i + "?secret=" + i);
            }
            Endpoints endpoints = new Endpoints(running.finish().successfully().snapshot());
            assertThat(endpoints.outside()).isEmpty();
            return endpoints.lines();
        }
    }
}
