package io.jdbcstat.cli;

import io.jdbcstat.cli.gate.Counts;
import io.jdbcstat.cli.gate.Tolerance;
import io.jdbcstat.cli.gate.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "check",
        description = "Exit with 1 if a test sends more SQL than the baseline allows.",
        footer = {
            "  jdbcstat check sql-baseline.txt target/jdbcstat-*.json",
            "  jdbcstat check sql-baseline.txt run.json --format markdown"
        })
final class CheckCommand extends BaseCommand {
    private static final int MAX_REPEATED_SOURCES = 4;

    @Parameters(index = "0", paramLabel = "BASELINE", description = "A file that the command baseline wrote.")
    private Path baseline = Path.of("");

    @Parameters(index = "1..*", arity = "1..*", paramLabel = "SOURCE", description = RunSources.HELP)
    private List<String> sources = List.of();

    @Mixin
    private VerdictOptions verdict = new VerdictOptions();

    @Override
    public Integer call() throws IOException {
        Tolerance allowed = verdict.tolerance();
        Counts counts = VerdictOptions.readBaseline(baseline, "the command baseline");
        return verdict.print(Verdict.of(counts, RunSources.read(sources), allowed, acceptCommand()), out());
    }

    /** A verdict is published, so it does not repeat an address, which may hold a password. */
    private String acceptCommand() {
        boolean repeat =
                sources.size() <= MAX_REPEATED_SOURCES && sources.stream().noneMatch(source -> source.contains("://"));
        String given =
                repeat ? sources.stream().map(VerdictOptions::shellWord).collect(Collectors.joining(" ")) : "SOURCE...";
        return "java -jar jdbcstat.jar baseline " + given + " -o " + VerdictOptions.shellWord(baseline.toString());
    }
}
