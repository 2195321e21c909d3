package io.jdbcstat.it.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.jdbcstat.it.harness.Installed;
import io.jdbcstat.testbed.Ports;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** A real Prometheus on a loopback port, scraping the given addresses every second. */
final class Prometheus implements AutoCloseable {
    private final String address = "127.0.0.1:" + Ports.free();
    private final int targets;
    private final Process process;

    Prometheus(Path folder, List<String> addresses) throws IOException {
        targets = addresses.size();
        Path config =
                Files.writeString(folder.resolve("prometheus.yml"), """
                global: {scrape_interval: 1s}
                scrape_configs:
                  - job_name: shop
                    static_configs: [{targets: ["%s"]}]
                """.formatted(String.join("\", \"", addresses)));
        process = new ProcessBuilder(
                        Installed.program("prometheus").toString(),
                        "--config.file=" + config,
                        "--storage.tsdb.path=" + folder.resolve("data"),
                        "--web.listen-address=" + address)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("prometheus.log").toFile())
                .start();
    }

    /** Waits until it holds a scrape of every target that began after this call. */
    void awaitScrapes() {
        String fresh = "count(timestamp(jdbcstat_calls_total) > " + (System.currentTimeMillis() + 1) + " / 1000)";
        await().atMost(Duration.ofMinutes(2))
                .ignoreException(UncheckedIOException.class)
                .until(() -> query(fresh).size() == 1 && value(fresh) == targets);
    }

    JsonNode query(String promql) throws IOException {
        String url = "http://" + address + "/api/v1/query?query=" + URLEncoder.encode(promql, UTF_8);
        return new ObjectMapper().readTree(RunningPod.fetch(url)).at("/data/result");
    }

    double value(String promql) throws IOException {
        JsonNode result = query(promql);
        assertThat(result).as(promql).hasSize(1);
        return Double.parseDouble(result.at("/0/value/1").asText());
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
