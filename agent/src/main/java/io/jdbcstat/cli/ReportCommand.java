package io.jdbcstat.cli;

import io.jdbcstat.cli.source.Source;
import io.jdbcstat.format.PlainText;
import java.nio.file.Path;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "report",
        description = "Write one self-contained HTML page.",
        footer = {"  jdbcstat report 4242 -o report.html", "  jdbcstat report fleet.json -o fleet.html"})
final class ReportCommand extends BaseCommand {
    @Parameters(paramLabel = "SOURCE", description = Main.SOURCE)
    private String source = "";

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "FILE.html",
            description = "The page to write.")
    private Path output = Path.of("");

    @Override
    public Integer call() {
        // This also keeps a slip of the hand from replacing the snapshot.
        if (!output.toString().toLowerCase(Locale.ROOT).endsWith(".html")) {
            throw new CommandException("a report is HTML, and " + output + " is not; give a name that ends in .html");
        }
        new OutputFile(output).write(Source.read(source));
        out().println(PlainText.line("Wrote " + output));
        return SUCCESS;
    }
}
