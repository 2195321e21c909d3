package io.jdbcstat.it.entry;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.it.entry.Program.Start;
import io.jdbcstat.it.harness.Jdk;
import io.jdbcstat.it.harness.Running;
import io.jdbcstat.testbed.Ports;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ServletsIT {
    private static final String TOMCAT = "org.apache.tomcat.embed:tomcat-embed-core:";
    private static final List<String> BY_MAPPING = List.of(
            "http GET /orders/* x4 {filter=4, orders=3}",
            "http OTHER /orders/* x2 {filter=2, orders=2}",
            "http GET /forward x1 {orders=1}",
            "http GET /later x2 {before=2, orders=2, started=1}",
            "http GET /broken x1 {broken=1, sorry=1}",
            "http GET /* x20 {sorry=20}");

    @ParameterizedTest
    @EnumSource
    void requestsAreNamedByMappingAndKeepTheirLaterDispatches(Start start) throws Exception {
        assertThat(visit(new Program(TOMCAT + "11.0.29"), "OnTomcat", start))
                .containsExactlyInAnyOrderElementsOf(BY_MAPPING);
    }

    @Test
    void aPathUnderTheWildcardOfJspsIsNoName() throws Exception {
        int port = Ports.free();
        Program tomcat = new Program(TOMCAT + "11.0.29");
        try (Running running = Start.WITH_AGENT.of(tomcat.fork(List.of("OnTomcat", "Pages"), port))) {
            new Http(port).send(200, "GET /views/secret");
            new Http(port).send(200, "GET /views/ann/secret.jsp");
            assertThat(new Endpoints(running.finish().successfully().snapshot()).lines())
                    .containsExactly("http GET *.jsp x2 {orders=2}");
        }
    }

    @Tag("wide")
    @Test
    void javaxIsAlike() throws Exception {
        assertThat(visit(new Program(TOMCAT + "9.0.111").onJavax(), "OnTomcat", Start.WITH_AGENT))
                .containsExactlyInAnyOrderElementsOf(BY_MAPPING);
    }

    @Tag("wide")
    @ParameterizedTest
    @CsvSource({"8,WITH_AGENT", "8,THEN_ATTACH", "11,WITH_AGENT", "11,THEN_ATTACH"})
    void javaxOnOldJavaIsAlike(int java, Start start) throws Exception {
        assertThat(visit(new Program(TOMCAT + "9.0.111").onJavax().on(Jdk.fromTools(java)), "OnTomcat", start))
                .containsExactlyInAnyOrderElementsOf(BY_MAPPING);
    }

    @Tag("wide")
    @Test
    void beforeServlet4TheNameIsTheServletsClass() throws Exception {
        Program jetty = new Program("org.eclipse.jetty:jetty-servlet:9.4.58.v20250814").onJavax();
        assertThat(visit(jetty, "OnJetty", Start.WITH_AGENT))
                .containsExactlyInAnyOrder(
                        "http GET Pages$Orders x3 {filter=3, orders=3}",
                        "http GET /* x1 {filter=1}",
                        "http OTHER Pages$Orders x2 {filter=2, orders=2}",
                        "http GET Pages$Forward x1 {orders=1}",
                        "http GET Pages$Later x2 {before=2, orders=2, started=1}",
                        "http GET Pages$Broken x1 {broken=1, sorry=1}",
                        "http GET Pages$Missing x20 {sorry=20}");
    }

    private static List<String> visit(Program program, String server, Start start) throws Exception {
        int port = Ports.free();
        try (Running running = start.of(program.fork(List.of(server, "Pages"), port))) {
            Http http = new Http(port);
            for (int i = 0; i < 3; i++) {
                http.send(200, "GET /orders/secret" + i + "?secret=" + i);
            }
            http.send(401, "GET /orders/secret?deny=secret");
            http.send(200, "secret /orders/1");
            http.send(200, "PURGE /orders/1");
            http.send(200, "GET /forward");
            http.send(200, "GET /later");
            http.send(200, "GET /later?at_once=yes");
            http.send(500, "GET /broken");
            for (int i = 0; i < 20; i++) {
                http.send(404, "GET /secret" + i + ".php");
            }
            Endpoints endpoints = new Endpoints(running.finish().successfully().snapshot());
            assertThat(endpoints.outside()).isEqualTo(Map.of("elsewhere", 1L));
            return endpoints.lines();
        }
    }
}
