package io.jdbcstat.it.cli;

import static io.jdbcstat.it.cli.Cli.CURRENT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Outcome;
import io.jdbcstat.it.harness.Running;
import io.jdbcstat.testbed.Ports;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No reader and no file ends an application that has 64 MB, a full table, and orders to exit when the heap runs out. */
class SmallHeapIT {
    private static final int STATEMENTS = 5000;
    private static final String SMALL = "64m";

    @TempDir
    Path folder;

    private static String ask(Running application, String attributeOrOperation) {
        application.send(attributeOrOperation);
        return application.awaitLine("answer ");
    }

    private static long download(String address) throws IOException {
        try (InputStream in = URI.create(address).toURL().openStream()) {
            return in.transferTo(OutputStream.nullOutputStream());
        }
    }

    @Test
    void dumpReadsInPiecesAndDumpJsonRefuses() {
        try (Running application = Bank.start(WideTexts.fork(STATEMENTS, SMALL).agentExactly("max=10000"))) {
            assertThat(CURRENT.dump(application.pid()).totalCalls()).isEqualTo(STATEMENTS);
            assertThat(ask(application, "dumpJson")).contains("IllegalStateException", "cannot spare");
            application.finish().quietly();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"-XX:+UseG1GC", "-XX:+UseSerialGC", "-XX:+UseParallelGC"})
    @Tag("wide")
    void everyReaderAndFileWorksOrIsRefused(String collector) throws IOException {
        int port = Ports.free();
        String http = "http://localhost:" + port;
        String settings = "http=" + port + ",save=save.json,snapshot_dir=snapshots,dump_on_exit=exit.txt";
        try (Running application = Bank.start(WideTexts.fork(STATEMENTS, SMALL)
                .flags(collector)
                .agentExactly(settings)
                .in(folder))) {
            List<Running> readers = Stream.of(application.pid(), http)
                    .map(source ->
                            CURRENT.fork("dump", source, "--format", "json").start())
                    .toList();
            assertThat(download(http + "/metrics")).isPositive();
            for (Running reader : readers) {
                assertThat(Dump.parse(reader.finish().quietly().stdout()).totalCalls())
                        .isEqualTo(STATEMENTS);
            }

            assertThat(download(http + "/")).isGreaterThan(5 << 20);

            // The table's share of the heap decides which of these fit.
            for (String name : List.of("dumpJson", "dumpText", "Statements")) {
                assertThat(ask(application, name))
                        .matches(
                                "String|TabularDataSupport|.*IllegalStateException: .* cannot spare; use the command line.*");
            }
            assertThat(ask(application, "Info")).isEqualTo("CompositeDataSupport");
            application.finish().quietly();
        }
        assertThat(Dump.read(folder.resolve("save.json")).totalCalls()).isEqualTo(STATEMENTS);
        assertThat(Files.size(folder.resolve("exit.txt"))).isGreaterThan(5 << 20);
    }

    @ParameterizedTest
    @ValueSource(strings = {"stderr", "exit.html", "exit.csv"})
    @Tag("wide")
    void everyKindOfExitDumpIsWritten(String target) throws IOException {
        Outcome outcome = WideTexts.fork(STATEMENTS, SMALL)
                .agentExactly("dump_on_exit=" + target)
                .in(folder)
                .run()
                .successfully();

        assertThat(outcome.stderr().contains("[jdbcstat]")).isFalse();
        assertThat(target.equals("stderr") ? outcome.stderr().length() : Files.size(folder.resolve(target)))
                .isGreaterThan(5 << 20);
    }

    @Test
    @Tag("wide")
    void aSaveFileLargerThanTheHeapIsRestoredAndFolded() throws IOException {
        int saved = 15_000;
        Path file = folder.resolve("save.json");
        try (Running large = Bank.start(WideTexts.fork(saved, "1g").agentExactly("max=100000"))) {
            Files.writeString(file, CURRENT.output("dump", large.pid(), "--format", "json"));
        }
        assertThat(Files.size(file)).isGreaterThan(64 << 20);

        String settings = "max=500,save_interval=1s,http=" + Ports.free() + ",save=" + file;
        try (Running small = Bank.start(WideTexts.fork(0, SMALL).agentExactly(settings))) {
            await().atMost(Duration.ofMinutes(2)).until(() -> !small.isAlive() || Files.size(file) < 10 << 20);
            small.finish().quietly();
        }

        Dump restored = Dump.read(file);
        assertThat(restored.rows()).hasSizeBetween(400, 500);
        assertThat(restored.totalCalls()).isEqualTo(saved);
        assertThat(restored.root().list("windows").stream()
                        .flatMap(window -> window.list("statements").stream())
                        .mapToLong(row -> row.calls())
                        .sum())
                .isEqualTo(saved);
    }
}
