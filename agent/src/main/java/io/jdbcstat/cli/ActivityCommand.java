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
import io.jdbcstat.stats.Run;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.analysis.ConnectionGroup;
import io.jdbcstat.stats.format.ActivityJson;
import io.jdbcstat.stats.format.Column;
import io.jdbcstat.stats.format.Columns;
import io.jdbcstat.stats.format.CsvDump;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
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
            "  jdbcstat activity 4242 4243 --server jdbc:mysql://db/shop --driver mysql.jar",
            "  jdbcstat activity snapshot.json"
        })
final class ActivityCommand extends BaseCommand {
    @Parameters(
            arity = "1..*",
            paramLabel = "SOURCE",
            description = {Main.SOURCE, "With several, a chain of blockers runs through all of them."})
    private List<String> sources = List.of();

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
        List<Snapshot> jvms;
        ServerView server;
        // The server first: a password may take a while to type, and both sides should show the same moment.
        try (Server connected = serverOption.open()) {
            jvms = readSources();
            server = ServerOption.read(connected, jvms, err(), Server.Part.ACTIVITY);
        }
        if (format == Format.TEXT) {
            printText(jvms, server);
        } else {
            printData(jvms, server);
        }
        return SUCCESS;
    }

    private List<Snapshot> readSources() {
        List<Snapshot> jvms = new ArrayList<>();
        Set<Run> runs = new HashSet<>();
        for (String source : sources) {
            try (Source opened = Source.open(source)) {
                Snapshot snapshot = frames.apply(stacks ? opened.snapshotWithStacks() : opened.snapshot());
                if (!runs.addAll(Run.allOf(snapshot))) {
                    throw new CommandException(source + " is a JVM that an earlier source has too; leave it out");
                }
                jvms.add(snapshot);
            }
        }
        return jvms;
    }

    /** The chains come before the connections, since they are what to look at first. */
    private void printText(List<Snapshot> jvms, ServerView server) {
        Page page = new Page(width());
        if (jvms.size() > 1) {
            BlockingText.chains(page, server);
        }
        for (Snapshot jvm : jvms) {
            page.section(Phrases.origin(jvm) + ", at "
                            + Phrases.moment(jvm.info().takenAt()))
                    .say(ActivityText.summary(List.of(jvm)));
            if (jvms.size() == 1) {
                BlockingText.chains(page, server);
            }
            if (!jvm.activity().isEmpty()) {
                BlockingText.connections(page.say(""), jvm.activity(), server);
            }
            PoolText.pools(page, jvm);
        }
        print(page.lines());
    }

    private void printData(List<Snapshot> jvms, ServerView server) throws IOException {
        IdentityHashMap<Activity, String> jvmNames = new IdentityHashMap<>();
        jvms.forEach(jvm ->
                jvm.activity().forEach(entry -> jvmNames.put(entry, jvm.info().jvmName())));
        List<Activity> entries = ConnectionGroup.ordered(
                jvms.stream().flatMap(jvm -> jvm.activity().stream()).toList());
        List<Column<Activity>> columns = jvms.size() == 1
                ? Columns.ACTIVITY
                : Columns.join(Columns.ACTIVITY, List.of(Column.text("jvm", jvmNames::get)));
        ServerFields fields = new ServerFields(server, jvms.get(0));
        if (format == Format.CSV) {
            CsvDump.write(fields.withActivityColumns(columns), entries, out());
            return;
        }
        printJson(json -> {
            json.object("info", jvms.get(0).info(), info -> json.columns(Columns.INFO, info));
            json.objects("activity", entries, entry -> {
                json.columns(columns, entry);
                ActivityJson.writeLists(entry, json);
                fields.activity(json, entry);
            });
            fields.snapshot(json);
        });
    }
}
