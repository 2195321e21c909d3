package io.jdbcstat.publish;

import static io.jdbcstat.publish.FakeControls.calls;
import static io.jdbcstat.publish.FakeControls.withCalls;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import io.jdbcstat.common.log.CapturedLog;
import io.jdbcstat.common.log.Log;
import io.jdbcstat.common.settings.Settings;
import io.jdbcstat.publish.file.WholeFile;
import io.jdbcstat.stats.SampleSnapshots;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.format.SnapshotJson;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExportersTest {
    private static final Duration PATIENT = Duration.ofMinutes(2);

    private final CapturedLog captured = new CapturedLog();

    @TempDir
    Path folder;

    private void runAndExit(String arguments, Snapshot snapshot) {
        FakeControls controls = new FakeControls(arguments, snapshot);
        assertThat(Exporters.wanted(controls.settings())).isTrue();
        Exporters.start(controls, captured.log()).stop(PATIENT);
    }

    @Test
    void nothingIsWantedByDefault() {
        assertThat(Exporters.wanted(Settings.of(""))).isFalse();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"a.json|{\"format\":1", "a.CSV|queryid,db,", "a.txt|jdbcstat 0.1.0", "a.html|<!"})
    void extensionPicksTheFormat(String name, String start) throws IOException {
        runAndExit("dump_on_exit=" + folder.resolve(name), SampleSnapshots.hostile());
        assertThat(Files.readString(folder.resolve(name))).startsWith(start);
        assertThat(folder.toFile().list()).containsExactly(name);
        assertThat(captured.lines()).isEmpty();
    }

    @Test
    void dumpGoesToStderr() {
        runAndExit("dump_on_exit=stderr", SampleSnapshots.shop());
        assertThat(captured.lines()).anyMatch(line -> line.contains("update stock"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"dump_on_exit", "save", "slow_log", "snapshot_dir"})
    void unwritablePathIsOneLine(String setting) throws IOException {
        Path path = Files.createFile(folder.resolve("file")).resolve("a.json");
        runAndExit(setting + "=" + path, SampleSnapshots.shop());
        assertThat(captured.lines())
                .singleElement()
                .asString()
                .startsWith("[jdbcstat] " + setting + "=" + path + ": cannot write (");
    }

    @Test
    void writeThatFailsMidwayLeavesTheOldFile() throws IOException {
        Path file = Files.writeString(folder.resolve("a.json"), "old");
        assertThatIOException()
                .isThrownBy(() -> WholeFile.write(file, out -> {
                    out.write("new".repeat(100_000));
                    throw new IOException("No space left on device");
                }));
        assertThat(file).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("a.json");
    }

    @Test
    void exitAndResetWaitForTheRestore() throws IOException {
        Path saved = Files.writeString(folder.resolve("s.json"), SampleSnapshots.toJson(withCalls(100)));
        Path dump = folder.resolve("d.json");
        FakeControls controls = new FakeControls("save=" + saved + ",dump_on_exit=" + dump, withCalls(5));
        Semaphore restoring = new Semaphore(0);
        controls.beforeRestore = restoring::acquireUninterruptibly;
        Exporters exporters = Exporters.start(controls, captured.log());
        Thread reset = new Thread(exporters.controls()::reset);
        reset.start();
        var exit = CompletableFuture.runAsync(() -> exporters.stop(PATIENT));
        while (reset.isAlive() && reset.getState() != Thread.State.TIMED_WAITING) {
            Thread.onSpinWait();
        }
        assertThat(controls.commands).isEmpty();
        restoring.release();
        exit.join();
        assertThat(calls(SnapshotJson.read(saved))).isEqualTo(105);
        assertThat(calls(SnapshotJson.read(dump))).isEqualTo(105);
    }

    @Test
    void stuckExporterDoesNotHoldUpTheExit() {
        FakeControls controls = new FakeControls("dump_on_exit=stderr", withCalls(5));
        Semaphore stuck = new Semaphore(0);
        controls.beforeSnapshot = stuck::acquireUninterruptibly;
        Exporters.start(controls, captured.log()).stop(Duration.ZERO);
        assertThat(captured.lines()).singleElement().asString().contains("exits without its last write");
        stuck.release();
    }

    @Test
    void folderKeepsTheLastFewAndOthersFiles() throws IOException {
        long live = ProcessHandle.current().pid();
        List<String> kept = List.of(
                "jdbcstat-20260302T100200.000Z-web-1-999999999.json",
                "jdbcstat-20260302T100300.000Z-web-1-4242.json",
                "jdbcstat-20260101T000000.000Z-web-1-" + live + ".json",
                "jdbcstat-20260101T000000.000Z-web-2-4242.json",
                "notes.json");
        List<String> gone = List.of(
                "jdbcstat-20260302T100000.000Z-web-1-999999999.json", "jdbcstat-20260302T100100.000Z-web-1-4242.json");
        for (List<String> names : List.of(kept, gone)) {
            for (String name : names) {
                Files.createFile(folder.resolve(name));
            }
        }
        runAndExit("snapshot_keep=3,snapshot_dir=" + folder, withCalls(5));
        assertThat(folder.toFile().list()).containsAll(kept).hasSize(kept.size() + 1);
        assertThat(calls(SnapshotJson.read(folder.resolve("jdbcstat-20260302T101500.000Z-web-1-4242.json"))))
                .isEqualTo(5);
    }

    @Test
    void errorThatCannotBeReportedDoesNotEndTheExporter() throws IOException {
        Path later = folder.resolve("later");
        Semaphore failed = new Semaphore(0);
        Log log = new Log(new PrintStream(OutputStream.nullOutputStream()) {
            @Override
            public void println(String line) {
                failed.release();
                throw new OutOfMemoryError();
            }
        });
        Exporters exporters = Exporters.start(new FakeControls("save=" + later.resolve("s.json"), withCalls(5)), log);
        failed.acquireUninterruptibly();
        Files.createDirectory(later);
        exporters.stop(PATIENT);
        assertThat(calls(SnapshotJson.read(later.resolve("s.json")))).isEqualTo(5);
        assertThat(log.errors()).isEqualTo(1);
    }

    @Test
    void stuckStderrDoesNotHoldUpTheExit() {
        Semaphore stuck = new Semaphore(0);
        Log log = new Log(new PrintStream(new OutputStream() {
            @Override
            public void write(int ignored) {
                stuck.acquireUninterruptibly();
            }
        }));
        log.error("stage", new IllegalStateException());
        Exporters exporters = Exporters.start(new FakeControls("dump_on_exit=stderr", withCalls(5)), log);
        try {
            assertTimeoutPreemptively(PATIENT, () -> exporters.stop(Duration.ZERO));
        } finally {
            stuck.release(Integer.MAX_VALUE);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"dump_on_exit", "save", "slow_log"})
    @EnabledOnOs(OS.LINUX)
    void fileBehindStdoutIsNeverReplacedOrMoved(String setting) throws IOException {
        Path output = folder.toRealPath().resolve("application.log");
        String own = "the application's own line\n".repeat(50_000);
        try (var stdout = Files.newBufferedWriter(output)) {
            stdout.append(own).flush();
            Path link = Files.createSymbolicLink(folder.resolve("out.txt"), descriptorOf(output));
            runAndExit("slow_log_max_mb=1," + setting + "=" + link, withCalls(5));
        }
        assertThat(folder.toFile().list()).containsOnly("application.log", "out.txt");
        assertThat(Files.readString(output).startsWith(own)).isTrue();
    }

    private static Path descriptorOf(Path open) throws IOException {
        try (DirectoryStream<Path> descriptors = Files.newDirectoryStream(Path.of("/dev/fd"))) {
            for (Path descriptor : descriptors) {
                if (descriptor.toFile().getCanonicalFile().equals(open.toFile())) {
                    return descriptor;
                }
            }
        }
        throw new AssertionError(open + " is not open");
    }
}
