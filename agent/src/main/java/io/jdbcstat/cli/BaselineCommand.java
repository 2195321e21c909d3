package io.jdbcstat.cli;

import io.jdbcstat.cli.gate.BaselineWriter;
import io.jdbcstat.cli.gate.Counts;
import io.jdbcstat.cli.gate.TestRun;
import io.jdbcstat.common.text.PlainText;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "baseline",
        description = "Write down how often each test sends each statement, for check.",
        footer = "  jdbcstat baseline target/jdbcstat-*.json -o sql-baseline.txt")
final class BaselineCommand extends BaseCommand {
    @Parameters(arity = "1..*", paramLabel = "SOURCE", description = RunSources.HELP)
    private List<String> sources = List.of();

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "FILE",
            description = "The text file to write, and then to commit.")
    private Path output = Path.of("");

    @Override
    public Integer call() {
        OutputFile file = new OutputFile(output);
        write(RunSources.read(sources), file, out());
        return SUCCESS;
    }

    static void write(TestRun run, OutputFile file, PrintWriter out) {
        Counts counts = run.counts();
        file.writeText(text -> BaselineWriter.write(counts, text));
        out.println(PlainText.line("Wrote " + file + ": " + counts.summary() + ". " + run.coverage(counts)));
        run.remarks().forEach(out::println);
    }
}
