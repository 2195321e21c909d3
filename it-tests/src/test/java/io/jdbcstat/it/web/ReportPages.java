package io.jdbcstat.it.web;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Running;
import io.jdbcstat.testbed.Ports;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** Reports of a running {@link Storefront}, and of its snapshot with what a test cannot wait for written into it. */
final class ReportPages implements AutoCloseable {
    static final String LOOP = "select id from items where order_id = ?";
    private static final Instant START = Instant.parse("2026-03-02T10:00:00Z");
    private static final int MINUTES = 15;

    private final Path folder;
    private final String address = "http://127.0.0.1:" + Ports.free() + "/";
    private final Running shop;
    private final ObjectNode snapshot;

    ReportPages(Path folder) throws IOException {
        this.folder = folder;
        shop = Fork.of(Storefront.class)
                .libraries("h2", "HikariCP", "slf4j-nop")
                .agentExactly("http=" + URI.create(address).getPort() + ",sample_rate=1,slow_ms=200,"
                        + Storefront.ENTRY_POINTS)
                .timeout(Duration.ofMinutes(30))
                .start();
        shop.awaitLine("ready");
        snapshot = (ObjectNode) new ObjectMapper().readTree(RunningPod.fetch(address + "snapshot.json"));
    }

    /** Where the agent serves the page. */
    String served() {
        return address;
    }

    Path withStacks() {
        return report("stacks", shop.pid(), "--stacks");
    }

    /**
     * Fifteen minutes. The loop is a worker's, sampled 1 in 10: it takes 900 ms of each minute, with 1,000 calls at
     * first and 100 from the tenth minute on. The pause keeps its pace, and only these two run.
     */
    Path withMinutes() throws IOException {
        ObjectNode edited = snapshot.deepCopy();
        edited.withObject("/info")
                .put("stats_reset", START.minusSeconds(3600).toString())
                .put("taken_at", START.plusSeconds(60L * MINUTES - 1).toString())
                .put("observed_ms", 4_500_000);
        ObjectNode loop = row(edited, LOOP)
                .put("exact", false)
                .put("calls", 50_000)
                .put("calls_variance", 450_000)
                .put("total_exec_time", 60_000)
                .put("mean_exec_time", 1.2);
        ArrayNode windows = edited.putArray("windows");
        for (int minute = 0; minute < MINUTES; minute++) {
            ObjectNode window = windows.addObject()
                    .put("start", START.plusSeconds(60L * minute).toString())
                    .put("observed_ms", 60_000);
            int calls = minute < 10 ? 1000 : 100;
            window.putArray("statements")
                    .add(gain(loop, calls, calls / 10, 900))
                    .add(gain(row(edited, "select pause(?)"), 1, 1, 3000));
            window.putArray("endpoints")
                    .addObject()
                    .put("name", Storefront.class.getName() + "#history")
                    .put("requests", 2)
                    .put("statements", calls)
                    .put("total_request_time", 1000)
                    .put("total_exec_time", 900);
        }
        return report("minutes", write("minutes", edited));
    }

    /** No finding has a line of the application's. */
    Path withLazyLoads() throws IOException {
        ObjectNode edited = snapshot.deepCopy();
        edited.get("findings").forEach(finding -> ((ObjectNode) finding).putNull("call_site"));
        return report("lazy", write("lazy", edited));
    }

    /** The loop is so hot that only one call in ten is in its histogram, though all are in its sums. */
    Path withHotLoop() throws IOException {
        ObjectNode edited = snapshot.deepCopy();
        row(edited, LOOP).put("samples", 60);
        return report("hot", write("hot", edited));
    }

    /** The loop runs under eight frames of Netty, and 300 lines of one handler send it, each too rarely to be drawn. */
    Path withManyCallers() throws IOException {
        ObjectNode edited = snapshot.deepCopy();
        // However slow the machine, this run is within one minute.
        edited.putArray("windows").add(snapshot.get("windows").get(0));
        ArrayNode frames = edited.withArray("frames");
        int outer = frames.size();
        frames.add("com.shop.Accounts.orderHistory(Accounts.java:33)");
        for (int level = 0; level < 8; level++) {
            frames.add("io.netty.channel.Pipeline.level" + level + "(Pipeline.java:1)");
        }
        ObjectNode site = row(edited, LOOP)
                .put("total_exec_time", 30_000)
                .putArray("call_sites")
                .addObject()
                .put("frame", "com.shop.Items.find(Items.java:7)")
                .put("calls", 600)
                .put("total_exec_time", 30_000)
                .put("idle_in_transaction_time", 0)
                .put("samples", 321);
        int inner = frames.size();
        frames.add(site.get("frame"));
        for (int line = 1; line <= 300; line++) {
            ArrayNode path = site.withArray("stacks")
                    .addObject()
                    .put("calls", 2)
                    .put("total_exec_time", 100)
                    .putArray("frames")
                    .add(inner)
                    .add(frames.size());
            frames.add("com.shop.Lines.render(Lines.java:" + line + ")");
            for (int number = outer; number < inner; number++) {
                path.add(number);
            }
        }
        row(edited, "select pause(?)").putArray("call_sites");
        return report("callers", write("callers", edited));
    }

    /** Those callers again, past the classes with these prefixes. */
    Path skipping(String prefixes) {
        return report("skipping", folder.resolve("callers.json"), "--skip-frames", prefixes);
    }

    /** Two JVMs that ran side by side for 100 s. In the second the loop was sampled and hangs, and the last timeout happened. */
    Path merged(Path saved) throws IOException {
        ObjectNode first = (ObjectNode) new ObjectMapper().readTree(saved.toFile());
        first.putArray("windows");
        first.withObject("/info")
                .put("label", "v1")
                .put("stats_reset", START.toString())
                .put("taken_at", START.plusSeconds(100).toString())
                .put("observed_ms", 100_000);
        ObjectNode second = first.deepCopy();
        second.withObject("/info").put("host", "odd-pod").put("label", "v2");
        row(second, LOOP)
                .put("exact", false)
                .put("calls", 6000)
                .put("calls_variance", 54_000)
                .put("unfinished_exec_time", 5_000_000);
        first.putNull("last_borrow_timeout");
        Path merged = folder.resolve("merged.json");
        Fork.cli("merge", write("first", first), write("second", second), "-o", merged)
                .run()
                .successfully();
        return report("merged", merged);
    }

    /** All the calls of the storefront. */
    long calls() {
        return StreamSupport.stream(snapshot.get("statements").spliterator(), false)
                .mapToLong(row -> row.get("calls").asLong())
                .sum();
    }

    private static ObjectNode row(ObjectNode snapshot, String query) {
        for (JsonNode row : snapshot.get("statements")) {
            if (row.get("query").asText().equals(query)) {
                return (ObjectNode) row;
            }
        }
        throw new AssertionError("no row has the text " + query);
    }

    private static ObjectNode gain(ObjectNode row, int calls, int samples, int ms) {
        return row.deepCopy()
                .retain("queryid", "db", "user", "toplevel", "exec_histogram")
                .put("calls", calls)
                .put("samples", samples)
                .put("errors", 0)
                .put("rows", 0)
                .put("total_exec_time", ms)
                .put("total_fetch_time", 0);
    }

    private Path write(String name, JsonNode json) throws IOException {
        return Files.writeString(folder.resolve(name + ".json"), json.toString());
    }

    private Path report(String name, Object... source) {
        Path page = folder.resolve(name + ".html");
        Fork.cli(Stream.concat(Stream.of("report", "-o", page), Stream.of(source))
                        .toArray())
                .run()
                .quietly();
        return page;
    }

    @Override
    public void close() {
        shop.close();
    }
}
