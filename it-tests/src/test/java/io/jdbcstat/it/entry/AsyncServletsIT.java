package io.jdbcstat.it.entry;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.it.entry.Program.Start;
import io.jdbcstat.it.harness.Entry;
import io.jdbcstat.it.harness.Running;
import io.jdbcstat.testbed.Ports;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** An asynchronous request is one request, which lasts until it is complete. */
class AsyncServletsIT {
    @Test
    void onTomcat() throws Exception {
        endsInEveryWay(new Program("org.apache.tomcat.embed:tomcat-embed-core:11.0.29"), "OnTomcat", "GET /slow");
    }

    @Tag("wide")
    @Test
    void onJetty() throws Exception {
        endsInEveryWay(
                new Program("org.eclipse.jetty:jetty-servlet:9.4.58.v20250814").onJavax(), "OnJetty", "GET Pages$Slow");
    }

    private static void endsInEveryWay(Program program, String server, String name) throws Exception {
        int port = Ports.free();
        try (Running running = Start.WITH_AGENT.of(program.fork(List.of(server, "Pages"), port))) {
            Http http = new Http(port);
            http.send(500, "GET /slow?then=time_out");
            http.send(200, "GET /slow?then=complete");
            http.send(200, "GET /slow?then=dispatch_twice");
            http.send(200, "GET /slow?then=dispatch");

            Endpoints endpoints = new Endpoints(running.finish().successfully().snapshot());
            assertThat(endpoints.lines()).containsExactly("http " + name + " x4 {slow=7, sorry=1}");
            Entry slow = endpoints.named(name);
            assertThat(slow.count("max_statements")).isEqualTo(3);
            // A container measures its time-out on a coarser clock.
            assertThat(slow.number("min_request_time")).isGreaterThan(250);
            assertThat(slow.number("max_request_time")).isGreaterThan(600);
        }
    }
}
