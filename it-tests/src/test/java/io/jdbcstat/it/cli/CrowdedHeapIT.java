package io.jdbcstat.it.cli;

import static io.jdbcstat.it.cli.Cli.CURRENT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.fixture.AgentBean;
import io.jdbcstat.fixture.stub.StubDriver;
import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Running;
import io.jdbcstat.testbed.Ports;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.lang.ref.SoftReference;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.management.RuntimeMBeanException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Readers in an application that needs most of its heap itself, and has orders to exit when that runs out. */
class CrowdedHeapIT {
    private static final int STATEMENTS = 5000;

    @TempDir
    Path folder;

    private static Fork application(String heap, int heldMb, int textLength) {
        return Fork.of(Application.class, heldMb, textLength).flags("-Xmx" + heap, "-XX:+ExitOnOutOfMemoryError");
    }

    @Test
    void allReadersTogetherHarmNothingAndEveryFileIsWritten() {
        readTogether("-XX:+UseG1GC", 700);
    }

    @ParameterizedTest
    @CsvSource({"-XX:+UseG1GC, 3800", "-XX:+UseSerialGC, 700", "-XX:+UseParallelGC, 700"})
    @Tag("wide")
    void readTogether(String collector, int textLength) {
        int port = Ports.free();
        String settings = "http=" + port + ",save=save.json,save_interval=2s,dump_on_exit=exit.json"
                + ",snapshot_dir=snapshots,snapshot_interval=2s,snapshot_keep=1";
        try (Running application = Bank.start(application("64m", 24, textLength)
                .flags(collector)
                .agentExactly(settings)
                .in(folder))) {
            Running command = CURRENT.fork("dump", application.pid()).start();
            HttpClient client = HttpClient.newHttpClient();
            var pages = Stream.of("/", "/metrics", "/snapshot.json")
                    .map(path -> HttpRequest.newBuilder(URI.create("http://localhost:" + port + path))
                            .build())
                    .map(request -> client.sendAsync(request, HttpResponse.BodyHandlers.discarding()))
                    .toList();
            assertThat(pages)
                    .map(page -> page.join().statusCode())
                    .isSubsetOf(200, 503)
                    .contains(200);
            assertThat(command.finish().exitCode()).isIn(0, 2);
            application.send("more");
            application.awaitLine("done");
            application.finish().successfully();
        }
        Path last = folder.resolve("snapshots").toFile().listFiles()[0].toPath();
        assertThat(List.of(folder.resolve("save.json"), folder.resolve("exit.json"), last))
                .map(file -> Dump.read(file).totalCalls())
                .containsOnly(STATEMENTS + 1L);
    }

    @ParameterizedTest
    @CsvSource({"350, answered", "1000, cannot spare"})
    void askingForRoomCollectsNothing(int heldMb, String expected) {
        try (Running application =
                Bank.start(application("400m", heldMb, 20).flags("-XX:+UseG1GC").agentExactly(""))) {
            application.send("read");

            assertThat(application.awaitLine("read "))
                    .contains(expected, "full collections: 0", "soft reference kept: true");
            application.finish().quietly();
        }
    }

    /** Fills the table, and then holds as many MB as it is told, or all but 15 of its heap. */
    public static final class Application {
        private static final int BLOCK_BYTES = (64 << 10) - 16;

        /** Static, so that it is still held at exit. */
        private static final List<byte[]> HELD = new ArrayList<>();

        public static void main(String[] arguments) throws IOException, SQLException {
            try (Connection connection = new StubDriver().connect();
                    Statement statement = connection.createStatement()) {
                for (int i = 0; i < STATEMENTS; i++) {
                    statement.execute("select id" + columns(arguments[1]) + " from table_" + i);
                }
                AgentBean bean = AgentBean.await();
                hold(Integer.parseInt(arguments[0]));
                System.out.println("ready");
                BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
                for (String line = input.readLine(); line != null; line = input.readLine()) {
                    if (line.equals("read")) {
                        read(bean);
                    } else {
                        statement.execute("select 1");
                        System.out.println("done");
                    }
                }
            }
        }

        private static String columns(String length) {
            StringBuilder columns = new StringBuilder();
            for (int i = 0; columns.length() < Integer.parseInt(length); i++) {
                columns.append(", column_").append(i);
            }
            return columns.toString();
        }

        private static void hold(long mb) {
            System.gc();
            Runtime heap = Runtime.getRuntime();
            long freeMb = (heap.maxMemory() - heap.totalMemory() + heap.freeMemory()) >> 20;
            while (HELD.size() < 16 * (mb > freeMb ? freeMb - 15 : mb)) {
                HELD.add(new byte[BLOCK_BYTES]);
            }
            System.gc();
        }

        private static void read(AgentBean bean) {
            var cache = new SoftReference<>(new Object());
            long before = fullCollections();
            String answer = "answered";
            try {
                bean.get("Info");
            } catch (RuntimeMBeanException refused) {
                answer = refused.getCause().getMessage();
            }
            System.out.println("read " + answer + "; full collections: " + (fullCollections() - before)
                    + "; soft reference kept: " + !cache.refersTo(null));
        }

        private static long fullCollections() {
            return ManagementFactory.getGarbageCollectorMXBeans().stream()
                    .filter(collector -> collector.getName().equals("G1 Old Generation"))
                    .findFirst()
                    .orElseThrow()
                    .getCollectionCount();
        }
    }
}
