package io.jdbcstat.it.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.jdbcstat.it.cli.Cli;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Jdk;
import io.jdbcstat.it.harness.OnEachJdk;
import io.jdbcstat.it.harness.Outcome;
import io.jdbcstat.it.harness.Running;
import io.jdbcstat.testbed.Ports;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The listener as a guest in an application's JVM. */
class ListenerIT {
    @TempDir
    Path folder;

    /** Waits for its input to end, and tells whether the system properties changed meanwhile. */
    static final class Waiting {
        public static void main(String[] arguments) throws IOException {
            TimeZone.getDefault(); // Sets user.timezone, as any first use of a date does.
            Object before = System.getProperties().clone();
            System.out.println("ready");
            System.in.readAllBytes();
            System.out.println("unchanged=" + before.equals(System.getProperties()));
        }
    }

    @Test
    void theCommandLineSendsThePasswordAndNothingShowsIt() {
        String variable = "JDBCSTAT_HTTP_PASSWORD";
        String address = "localhost:" + Ports.free();
        try (Running jvm = Fork.of(Waiting.class)
                .agentExactly("dump_on_exit=stderr,http=" + address)
                .env(variable, "hunter2\n")
                .start()) {
            jvm.awaitLine("ready");
            String source = "http://" + address;
            await().atMost(Duration.ofMinutes(1))
                    .until(
                            () -> Cli.CURRENT.error("dump", source),
                            line -> line.contains("401 Unauthorized; set " + variable));

            assertThat(Cli.errorOf(Cli.CURRENT
                            .fork("dump", source)
                            .env(variable, "other")
                            .run()))
                    .contains("is not the agent's password");
            assertThat(Cli.CURRENT.error("dump", "http://ann:hunter2@" + address))
                    .contains(variable)
                    .doesNotContain("hunter2");
            assertThat(Cli.CURRENT
                            .fork("dump", source, "--format", "json")
                            .env(variable, "hunter2")
                            .run()
                            .quietly()
                            .stdout())
                    .contains("\"info\"")
                    .doesNotContain("hunter2");
            assertThat(jvm.finish().successfully().stderr()).doesNotContain("hunter2");
        }
    }

    @OnEachJdk
    void servesWithoutTouchingTheJvmAndLetsItExitPastAStuckClient(Jdk jdk) throws IOException {
        int port = Ports.free();
        Path classes = folder.resolve("classes.log");
        try (Running jvm = Fork.of(Waiting.class)
                .on(jdk)
                .flags("-Xlog:class+load:file=" + classes)
                .agentExactly("http=" + port)
                .start()) {
            jvm.awaitLine("ready");
            try (Socket stuck = await().atMost(Duration.ofMinutes(1))
                    .ignoreException(ConnectException.class)
                    .until(() -> new Socket(InetAddress.getLoopbackAddress(), port), Socket::isConnected)) {
                assertThat(Files.readString(classes)).doesNotContain("io.prometheus", "jackson", "HtmlReport");
                stuck.getOutputStream().write('G');
                String base = "http://localhost:" + port;
                assertThat(RunningPod.fetch(base + "/")).startsWith("<!doctype html>");
                assertThat(RunningPod.fetch(base + "/metrics")).contains("jdbcstat_calls_total 0");
                assertThat(RunningPod.fetch(base + "/snapshot.json")).startsWith("{\"format\":1");

                assertThat(jvm.finish().quietly().printed("unchanged")).isEqualTo("true");
            }
        }
        assertThat(Files.readString(classes))
                .contains("io.prometheus")
                .doesNotContain("java.util.logging.LogManager ", "sun.net.httpserver");
    }

    @Test
    void aTakenPortCostsOneLine() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Outcome outcome = Fork.of(Pod.class)
                    .libraries("h2", "HikariCP", "slf4j-nop")
                    .agent("http=" + taken.getLocalPort())
                    .run()
                    .successfully();

            assertThat(outcome.stderr().lines())
                    .singleElement()
                    .asString()
                    .startsWith("[jdbcstat] http=")
                    .contains(taken.getLocalPort() + " is off");
            assertThat(outcome.snapshot().row("create table orders").calls()).isOne();
        }
    }

    @Test
    void restoredStatisticsAreInTheTableButNotInTheCounters() throws IOException {
        String save = "save=" + folder.resolve("saved.json");
        try (RunningPod first = new RunningPod(save)) {
            first.obey("hot 500");
            first.finish();
        }
        try (RunningPod second = new RunningPod(save)) {
            second.obey("hot 20");
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> new ObjectMapper()
                            .readTree(second.get("/snapshot.json"))
                            .findValuesAsText("samples")
                            .contains("520"));

            assertThat(second.metric("jdbcstat_calls_total")).isEqualTo((double) second.executions());
        }
    }
}
