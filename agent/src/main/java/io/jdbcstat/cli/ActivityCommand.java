package io.jdbcstat.cli;

import io.jdbcstat.cli.server.BlockingText;
import io.jdbcstat.cli.server.Server;
import io.jdbcstat.cli.server.ServerFields;
import io.jdbcstat.cli.server.ServerView;
import io.jdbcstat.cli.source.Source;
import io.jdbcstat.show.text.ActivityText;
import io.jdbcstat.show.text.Page;
import io.jdbcstat.show.text.Phrases;
import io.jdbcstat.show.text.PoolText;
import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.analysis.ConnectionGroup;
import io.jdbcstat.stats.format.Columns;
import io.jdbcstat.stats.format.CsvDump;
import java.io.IOException;
import java.time.temporal.ChronoUnit;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "activity",
        description = "Show what runs now, who holds the connections and who waits.",
        footer = {
            "  jdbcstat activity 4242 --stacks",
            "  jdbcstat activity 4242 --server jdbc:postgresql://localhost/shop?user=monitor",
            "  jdbcstat activity snapshot.json"
        })
final class ActivityCommand extends BaseCommand {
    @Parameters(paramLabel = "SOURCE", description = Main.SOURCE)
    private String source = "";

    @Option(names = "--stacks", description = "Add each thread's stack. Needs a process id or a JMX URL.")
    private boolean stacks;

    @Option(names = "--format", paramLabel = "FORMAT", description = Format.HELP)
    private Format format = Format.TEXT;

    @Mixin
    private ServerOption serverOption = new ServerOption();

    @Mixin
    private SkipFramesOption frames = new SkipFramesOption();

    @Override
    public Integer call() throws IOException {
        if (stacks && format == Format.CSV) {
            throw new CommandException("CSV has no room for stacks; use --format json");
        }
        Snapshot snapshot;
        ServerView server;
        // The server first: a password may take a while to type, and both sides should show the same moment.
        try (Server connected = serverOption.open();
                Source opened = Source.open(source)) {
            snapshot = frames.apply(stacks ? opened.snapshotWithStacks() : opened.snapshot());
            server = ServerOption.read(connected, snapshot, err(), Server.Part.ACTIVITY);
        }
        List<Activity> entries = ConnectionGroup.ordered(snapshot.activity());
        ServerFields fields = new ServerFields(server, snapshot);
        switch (format) {
            case TEXT -> printText(snapshot, server);
            case JSON ->
                printJson(json -> {
                    json.object("info", snapshot.info(), info -> json.columns(Columns.INFO, info));
                    json.objects("activity", entries, entry -> {
                        json.columns(Columns.ACTIVITY, entry);
                        json.values("stack", entry.stack());
                        fields.activity(json, entry);
                    });
                    fields.snapshot(json);
                });
            case CSV -> CsvDump.write(fields.withActivityColumns(Columns.ACTIVITY), entries, out());
        }
        return SUCCESS;
    }

    private void printText(Snapshot snapshot, ServerView server) {
        Page page = new Page(width())
                .say(Phrases.origin(snapshot) + ", at "
                        + snapshot.info().takenAt().truncatedTo(ChronoUnit.SECONDS))
                .say(ActivityText.summary(snapshot));
        BlockingText.chains(page, server);
        if (!snapshot.activity().isEmpty()) {
            BlockingText.connections(page.say(""), snapshot.activity(), server);
        }
        print(PoolText.pools(page, snapshot).lines());
    }
}
