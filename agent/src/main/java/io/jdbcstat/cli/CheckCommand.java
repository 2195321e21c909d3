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
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "check",
        description = "Exit with 1 if a test sends more SQL than the baseline allows.",
        footer = {
            "  jdbcstat check sql-baseline.txt target/jdbcstat-*.json",
            "  jdbcstat check sql-baseline.txt build/jdbcstat --format markdown"
        })
final class CheckCommand extends BaseCommand {
    private static final int MORE_SQL = 1;
    private static final int MAX_BASELINE_MB = 64;
    private static final int MAX_REPEATED_SOURCES = 4;

    private enum VerdictFormat {
        TEXT,
        MARKDOWN,
        JUNIT;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Parameters(index = "0", paramLabel = "BASELINE", description = "A file that the command baseline wrote.")
    private Path baseline = Path.of("");

    @Parameters(index = "1..*", arity = "1..*", paramLabel = "SOURCE", description = RunSources.HELP)
    private List<String> sources = List.of();

    @Option(
            names = "--tolerance",
            paramLabel = "N%",
            description = "Let each count rise by this much. A new statement or finding still fails.")
    private String tolerance = "0%";

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "text (the default), markdown for a pull request, or junit for a CI server.")
    private VerdictFormat format = VerdictFormat.TEXT;

    @Override
    public Integer call() throws IOException {
        Tolerance allowed = CommandException.checking(() -> Tolerance.parse(tolerance));
        Counts counts = BaselineReader.read(baseline.toString(), baselineText());
        Verdict verdict = Verdict.of(counts, RunSources.read(sources), allowed, acceptCommand());
        switch (format) {
            case TEXT -> print(VerdictText.lines(verdict));
            case MARKDOWN -> print(VerdictMarkdown.lines(verdict));
            case JUNIT -> VerdictJunit.write(verdict, out());
        }
        return verdict.passed() ? SUCCESS : MORE_SQL;
    }

    private String baselineText() {
        try (InputStream in = Files.newInputStream(baseline)) {
            byte[] bytes = in.readNBytes(MAX_BASELINE_MB << 20);
            if (in.read() >= 0) {
                throw new CommandException(baseline + " is larger than " + MAX_BASELINE_MB
                        + " MB; give each module a baseline of its own");
            }
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException e) {
            throw new CommandException(baseline + " is not UTF-8 text; save it as that", e);
        } catch (IOException e) {
            throw new CommandException(
                    "cannot read " + baseline + ": " + Reason.of(e) + "; write it with the command baseline", e);
        }
    }

    /** A verdict is published, so it does not repeat an address, which may hold a password. */
    private String acceptCommand() {
        boolean repeat =
                sources.size() <= MAX_REPEATED_SOURCES && sources.stream().noneMatch(source -> source.contains("://"));
        String given =
                repeat ? sources.stream().map(CheckCommand::shellWord).collect(Collectors.joining(" ")) : "SOURCE...";
        return "java -jar jdbcstat.jar baseline " + given + " -o " + shellWord(baseline.toString());
    }

    private static String shellWord(String word) {
        return word.matches("[\\w./:@%+=,-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
