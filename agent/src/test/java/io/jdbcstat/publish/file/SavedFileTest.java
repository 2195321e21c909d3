package io.jdbcstat.publish.file;

import static io.jdbcstat.publish.FakeControls.calls;
import static io.jdbcstat.publish.FakeControls.withCalls;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.jdbcstat.publish.FakeControls;
import io.jdbcstat.stats.SampleSnapshots;
import io.jdbcstat.stats.format.SnapshotJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SavedFileTest {
    private final List<String> warnings = new ArrayList<>();

    @TempDir
    Path folder;

    /** One JVM. Closing its file without saving is what kill -9 does. */
    private final class Jvm {
        final FakeControls table = new FakeControls("", withCalls(0));
        final SavedFile file = new SavedFile(folder.resolve("s.json"), table, warnings::add);
        long unsaved;

        Jvm() throws IOException {}

        Jvm start() throws IOException {
            file.restore();
            return this;
        }

        Jvm run(long calls) {
            table.snapshot = withCalls(calls(table.snapshot) + calls);
            unsaved += calls;
            return this;
        }
    }

    private long saved() throws IOException {
        return calls(SnapshotJson.read(folder.resolve("s.json")));
    }

    private void leave(String name, long calls) throws IOException {
        Files.writeString(folder.resolve(name), SampleSnapshots.toJson(withCalls(calls)));
    }

    private List<String> files() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }

    @Test
    void countsAddUpAcrossRestarts() throws IOException {
        new Jvm().start().run(5).file.saveLast();
        Jvm second = new Jvm().start().run(7);
        second.file.save();
        second.file.saveLast();
        assertThat(saved()).isEqualTo(12);
        assertThat(warnings).isEmpty();
        assertThat(files()).containsExactly("s.json", "s.json.lock");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void overlappingJvmsEndInOneFile(boolean olderExitsFirst) throws IOException {
        leave("s.json", 100);
        Jvm older = new Jvm().start().run(5);
        Jvm newer = new Jvm().start().run(7);
        older.file.save();
        newer.file.save();
        (olderExitsFirst ? older : newer).run(10).file.saveLast();
        (olderExitsFirst ? newer : older).run(20).file.saveLast();
        assertThat(saved()).isEqualTo(142);
        assertThat(warnings).singleElement().asString().contains("another JVM", "s.json.spare-1");
        assertThat(files()).containsExactly("s.json", "s.json.lock");
    }

    @Test
    void anyOrderOfStartsSavesExitsAndKillsKeepsWhatWasSaved() throws IOException {
        Random random = new Random(3);
        List<Jvm> running = new ArrayList<>();
        long expected = 0;
        for (int step = 0; step < 300; step++) {
            if (running.size() <= random.nextInt(4)) {
                running.add(new Jvm().start());
            }
            Jvm jvm = running.get(random.nextInt(running.size())).run(1 + random.nextInt(1000));
            int action = random.nextInt(4);
            if (action > 0) {
                expected += jvm.unsaved;
                jvm.unsaved = 0;
                jvm.file.save();
            }
            if (action < 2) {
                running.remove(jvm);
                jvm.file.close();
            }
        }
        for (Jvm jvm : running) {
            jvm.file.close();
        }
        new Jvm().start().file.saveLast();
        assertThat(saved()).isEqualTo(expected);
        assertThat(files()).containsExactly("s.json", "s.json.lock");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void crashOnEitherSideOfTheCommitCountsOnce(boolean committed) throws IOException {
        leave("s.json", 100);
        leave("s.json.taken-1f", 7);
        if (committed) {
            leave("s.json.next", 107);
        } else {
            Files.writeString(folder.resolve("s.json.tmp"), "{\"format\":1,");
        }
        new Jvm().start().file.saveLast();
        assertThat(saved()).isEqualTo(107);
        assertThat(files()).containsExactly("s.json", "s.json.lock");
    }

    @Test
    void failedWriteKeepsTheOldFileAndLosesNothing() throws IOException {
        leave("s.json", 100);
        leave("s.json.spare-4", 7);
        Jvm jvm = new Jvm().start().run(1);
        Path obstacle = Files.createDirectories(folder.resolve("s.json.tmp/x"));
        assertThatIOException().isThrownBy(jvm.file::save);
        assertThat(saved()).isEqualTo(100);
        Files.delete(obstacle);
        jvm.file.saveLast();
        assertThat(saved()).isEqualTo(108);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{\"format\":1,\"info\":{", "{\"format\":2}", "my notes"})
    void unusableFileIsSetAside(String content) throws IOException {
        Files.writeString(folder.resolve("s.json"), content);
        new Jvm().start().run(3).file.saveLast();
        String aside = files().get(1);
        assertThat(folder.resolve(aside)).hasContent(content);
        assertThat(warnings).singleElement().asString().startsWith("set aside as " + aside);
        assertThat(saved()).isEqualTo(3);
    }

    @Test
    void aRefusedSnapshotOnlyDelaysTheSave() throws IOException {
        leave("s.json", 100);
        Jvm jvm = new Jvm().start().run(3);
        jvm.table.beforeSnapshot = () -> {
            throw new IllegalStateException("no room");
        };
        assertThatIllegalStateException().isThrownBy(jvm.file::save);
        assertThat(saved()).isEqualTo(100);

        jvm.table.beforeSnapshot = () -> {};
        jvm.file.saveLast();
        assertThat(saved()).isEqualTo(103);
    }

    @Test
    void fileIsLeftAloneAfterARestoreThatFailed() throws IOException {
        leave("s.json", 100);
        Jvm jvm = new Jvm();
        jvm.table.beforeRestore = () -> {
            throw new IllegalStateException("it failed");
        };
        jvm.start().run(3).file.saveLast();
        assertThat(saved()).isEqualTo(100);
        assertThat(warnings).singleElement().asString().contains("this run is not saved: it failed");
    }

    @Test
    void restoreThatRanOutOfHeapIsNotTriedAgain() throws IOException {
        leave("s.json", 100);
        Jvm jvm = new Jvm();
        jvm.table.beforeRestore = () -> {
            throw new OutOfMemoryError();
        };
        jvm.start().run(3).file.saveLast();
        assertThat(saved()).isEqualTo(100);
        assertThat(warnings).singleElement().asString().endsWith("java.lang.OutOfMemoryError");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void linkAndPermissionsSurvive() throws IOException {
        leave("real.json", 100);
        Path real = Files.setPosixFilePermissions(
                folder.resolve("real.json"), PosixFilePermissions.fromString("rw-------"));
        Path link = Files.createSymbolicLink(folder.resolve("s.json"), real);
        new Jvm().start().run(1).file.saveLast();
        assertThat(link).isSymbolicLink();
        assertThat(saved()).isEqualTo(101);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
                .isEqualTo("rw-------");
    }
}
