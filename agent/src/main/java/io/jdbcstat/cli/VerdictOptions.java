package io.jdbcstat.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jdbcstat.cli.gate.BaselineReader;
import io.jdbcstat.cli.gate.Counts;
import io.jdbcstat.cli.gate.Tolerance;
import io.jdbcstat.cli.gate.Verdict;
import io.jdbcstat.cli.gate.VerdictJunit;
import io.jdbcstat.cli.gate.VerdictMarkdown;
import io.jdbcstat.cli.gate.VerdictText;
import io.jdbcstat.common.log.Reason;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import picocli.CommandLine.Option;

/** What {@code check} and {@code run --check} share. */
final class VerdictOptions {
    private static final int FAILED = 1;
    private static final int MAX_BASELINE_MB = 64;

    private enum VerdictFormat {
        TEXT,
        MARKDOWN,
        JUNIT;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Option(
            names = "--tolerance",
            paramLabel = "N%",
            description = "Let each count rise by this much. A new statement or finding still fails.")
    private String tolerance = "0%";

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "The verdict as text (the default), markdown for a pull request, or junit for a CI server.")
    private VerdictFormat format = VerdictFormat.TEXT;

    Tolerance tolerance() {
        return CommandException.checking(() -> Tolerance.parse(tolerance));
    }

    /** Returns the exit status. */
    int print(Verdict verdict, PrintWriter out) throws IOException {
        switch (format) {
            case TEXT -> VerdictText.lines(verdict).forEach(out::println);
            case MARKDOWN -> VerdictMarkdown.lines(verdict).forEach(out::println);
            case JUNIT -> VerdictJunit.write(verdict, out);
        }
        return verdict.passed() ? BaseCommand.SUCCESS : FAILED;
    }

    /** {@code writtenBy}: the command to suggest if there is no such file. */
    static Counts readBaseline(Path file, String writtenBy) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BASELINE_MB << 20);
            if (in.read() >= 0) {
                throw new CommandException(
                        file + " is larger than " + MAX_BASELINE_MB + " MB; give each module a baseline of its own");
            }
            return BaselineReader.read(
                    file.toString(),
                    UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
        } catch (CharacterCodingException e) {
            throw new CommandException(file + " is not UTF-8 text; save it as that", e);
        } catch (IOException e) {
            throw new CommandException("cannot read " + file + ": " + Reason.of(e) + "; write it with " + writtenBy, e);
        }
    }

    static String shellWord(String word) {
        return word.matches("[\\w./:@%+=,-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
