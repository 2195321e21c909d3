package io.jdbcstat.cli;

import static io.jdbcstat.cli.gate.Jvm.BOOK;
import static io.jdbcstat.cli.gate.Jvm.jvm;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.cli.gate.Jvm;
import io.jdbcstat.stats.SampleSnapshots;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In a command, {@code @} stands for the folder that holds the files. */
class GateCommandsTest {
    @TempDir
    static Path folder;

    @BeforeAll
    static void writeFiles() throws IOException {
        Files.createDirectory(folder.resolve("run"));
        Files.createDirectory(folder.resolve("none"));
        write("run/1.json", jvm().test("T#a").sends(10, BOOK));
        write("run/2.json", jvm().test("T#b").sends(1, BOOK));
        write("it's$(more).json", jvm().test("T#a").sends(11, BOOK));
        write("empty.json", jvm());
        Files.writeString(folder.resolve("run/notes.txt"), "no snapshot");
        assertThat(run(0, "baseline @run -o @b.txt")).contains("2 tests, with 1 distinct statement");
        Files.writeString(folder.resolve("wide.txt"), Files.readString(folder.resolve("b.txt")), UTF_16);
        try (RandomAccessFile huge =
                new RandomAccessFile(folder.resolve("huge.txt").toFile(), "rw")) {
            huge.setLength(65L << 20);
        }
    }

    @Test
    void aFolderAndItsFilesInAnyOrderAreOneRun() {
        run(0, "baseline @run/2.json @run/1.json -o @again.txt");

        assertThat(folder.resolve("again.txt")).hasSameBinaryContentAs(folder.resolve("b.txt"));
        assertThat(run(0, "check @b.txt @run")).startsWith("Passed").hasLineCount(1);
    }

    /** The agent of commit fe92bfc wrote the file. It kept apart two statements that are one today. */
    @Test
    void aReleasedSnapshotGivesCountsForTheWholeRun() throws IOException {
        try (InputStream released = Jvm.class.getResourceAsStream("release-0.1.0.json")) {
            Files.copy(released, folder.resolve("released.json"));
        }
        write("today.json", jvm().sends(4, "select x from system_range(?, ?) where x = ? or ..."));

        assertThat(run(0, "baseline @released.json -o @whole.txt"))
                .contains("the whole run, with 1 distinct statement");
        assertThat(run(0, "check @whole.txt @released.json")).startsWith("Passed");
        assertThat(run(1, "check @whole.txt @today.json")).contains("more, from 3 to 4");
    }

    @ParameterizedTest
    @CsvSource({"text, Did not run:", "Markdown, ### SQL gate", "junit, <?xml"})
    void moreSqlExitsWithOneAndSaysHowToAcceptIt(String format, String start) {
        assertThat(run(1, "check @b.txt @it's$(more).json --format " + format))
                .startsWith(start)
                .contains("baseline '" + folder + "/it'\\''s$(more).json' -o ");
        assertThat(run(0, "check @b.txt @it's$(more).json --tolerance 10% --format " + format))
                .contains("within the tolerance");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "check @b.txt | SOURCE",
                "check @missing.txt @run | no such file",
                "check @run/1.json @b.txt | line 1: a baseline has",
                "check @wide.txt @run | not UTF-8",
                "check @huge.txt @run | larger than 64 MB",
                "check @b.txt @none | has no .json file",
                "check @b.txt @empty.json | the run is empty",
                "check @b.txt @run @run/1.json | one snapshot of each JVM",
                "check @b.txt @run --tolerance 0.1 | not a percentage",
                "check @b.txt @run --tolerance=-5% | not a percentage",
                "run --check @b.txt --baseline @c.txt -- java | only one of them",
                "run --check @missing.txt -- java | write it with run --baseline",
                "run -o @missing/r.html -- java | cannot write",
                "run --settings snapshot_dir=x -- java | for itself",
                "run --settings sample_rate=7 -- java | bad setting sample_rate",
                "run --check @b.txt | COMMAND",
                "baseline @empty.json -o @b.txt | the run is empty",
                "baseline @run -o @missing/b.txt | cannot write"
            })
    void anErrorIsOneLineAndLeavesTheBaseline(String command, String message) {
        assertThat(run(2, command)).contains(message).hasLineCount(1).doesNotContain("internal error");
        assertThat(folder.resolve("b.txt")).content(UTF_8).contains("test T#b");
    }

    private static void write(String name, Jvm jvm) throws IOException {
        Files.writeString(folder.resolve(name), SampleSnapshots.toJson(jvm.snapshot()));
    }

    /** Returns all that it printed. */
    private static String run(int status, String command) {
        String[] words = Arrays.stream(command.split(" "))
                .map(word -> word.replace("@", folder + "/"))
                .toArray(String[]::new);
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        assertThat(Main.run(words, printed, printed)).as("%s", printed).isEqualTo(status);
        return printed.toString(UTF_8);
    }
}
