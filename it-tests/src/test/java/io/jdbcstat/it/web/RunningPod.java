package io.jdbcstat.it.web;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Outcome;
import io.jdbcstat.it.harness.Running;
import io.jdbcstat.testbed.Ports;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;

/** A {@link Pod} under the agent, with the listener on a free port. */
final class RunningPod implements AutoCloseable {
    private final int port = Ports.free();
    private final Running jvm;
    private long executions;

    RunningPod(String settings) {
        jvm = Fork.of(Pod.class)
                .libraries("h2", "HikariCP", "slf4j-nop")
                .agentExactly("http=" + port + "," + settings)
                .start();
    }

    /** Waits until the command is done, and returns its result. */
    String obey(String command) {
        jvm.send(command);
        String[] answer = jvm.awaitLine("done ").split(" ", 2);
        executions = Long.parseLong(answer[0]);
        return answer[1];
    }

    /** By the application's own count. */
    long executions() {
        return executions;
    }

    String address() {
        return "127.0.0.1:" + port;
    }

    String get(String path) {
        return fetch("http://" + address() + path);
    }

    /** The value of a metric without labels. */
    double metric(String name) {
        var lines = get("/metrics")
                .lines()
                .filter(line -> line.startsWith(name + " "))
                .toList();
        assertThat(lines).as(name).hasSize(1);
        return Double.parseDouble(lines.get(0).substring(name.length()));
    }

    static String fetch(String url) {
        try (var in = URI.create(url).toURL().openStream()) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Outcome finish() {
        return jvm.finish().quietly();
    }

    @Override
    public void close() {
        jvm.close();
    }
}
