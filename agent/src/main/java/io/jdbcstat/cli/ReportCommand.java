package io.jdbcstat.cli;

import io.jdbcstat.cli.server.Server;
import io.jdbcstat.cli.server.ServerFields;
import io.jdbcstat.cli.server.ServerView;
import io.jdbcstat.cli.source.Source;
import io.jdbcstat.common.text.PlainText;
import io.jdbcstat.stats.Snapshot;
import java.nio.file.Path;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "report",
        description = "Write one self-contained HTML page.",
        footer = {"  jdbcstat report 4242 -o report.html", "  jdbcstat report /var/lib/jdbcstat --last 7d -o week.html"
        })
final class ReportCommand extends BaseCommand {
    @Parameters(paramLabel = "SOURCE", description = Main.SOURCE)
    private String source = "";

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "FILE.html",
            description = "The page to write.")
    private Path output = Path.of("");

    @Option(
            names = "--stacks",
            description = "Add the stacks of the threads in Activity. Needs a process id or a JMX URL.")
    private boolean stacks;

    @Mixin
    private PeriodOptions period = new PeriodOptions();

    @Mixin
    private SkipFramesOption frames = new SkipFramesOption();

    @Mixin
    private ServerOption serverOption = new ServerOption();

    @Override
    public Integer call() {
        // This also keeps a slip of the hand from replacing the snapshot.
        if (!output.toString().toLowerCase(Locale.ROOT).endsWith(".html")) {
            throw new CommandException("a report is HTML, and " + output + " is not; give a name that ends in .html");
        }
        OutputFile page = new OutputFile(output);
        // The server is opened first, so that no prompt for a password comes between the snapshot and its answers.
        try (Server server = serverOption.open();
                Source opened = Source.open(source)) {
            Snapshot read = period.given() ? period.snapshotOf(opened) : opened.withHistory();
            Snapshot snapshot = frames.apply(
                    stacks ? read.withActivity(opened.snapshotWithStacks().activity()) : read);
            if (period.given()) {
                Periods.warn(err(), snapshot);
            }
            ServerView answers = ServerOption.read(server, snapshot, err(), Server.Part.values());
            page.write(snapshot, new ServerFields(answers, snapshot));
        }
        out().println(PlainText.line("Wrote " + output));
        return SUCCESS;
    }
}
