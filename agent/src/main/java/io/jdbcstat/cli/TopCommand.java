package io.jdbcstat.cli;

import io.jdbcstat.cli.server.Server;
import io.jdbcstat.cli.source.Source;
import io.jdbcstat.cli.top.Feed;
import io.jdbcstat.cli.top.FullScreen;
import io.jdbcstat.cli.top.Screen;
import io.jdbcstat.cli.top.Sources;
import io.jdbcstat.cli.top.Terminals;
import io.jdbcstat.show.text.Selection;
import io.jdbcstat.show.text.TextTable;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.analysis.Overlaps;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.jline.terminal.Terminal;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "top",
        description = "Watch the statements and endpoints live. Press ? for the keys.",
        footer = {
            "  jdbcstat top 4242",
            "  jdbcstat top http://pod-1:9477 http://pod-2:9477",
            "  jdbcstat top http://localhost:9477 -n 3 --interval 10s > frames.txt"
        })
final class TopCommand extends BaseCommand {
    private static final int PLAIN_ROWS = 20;
    private static final int PLAIN_WIDTH = 80;

    @Parameters(
            arity = "1..*",
            paramLabel = "SOURCE",
            description = {Main.SOURCE, "Several are added up."})
    private List<String> names = List.of();

    @Option(names = "--interval", paramLabel = "TIME", description = "Between readings. Default: 2s.")
    private Duration interval = Duration.ofSeconds(2);

    @Option(
            names = {"-n", "--count"},
            paramLabel = "N",
            description = "Print so many plain frames, as into a pipe, and end.")
    private @Nullable Integer count;

    @Option(names = "--width", paramLabel = "N", description = "Columns of a plain frame. Default: COLUMNS, or 80.")
    private @Nullable Integer givenColumns;

    @Mixin
    private SortOption order = new SortOption();

    @Mixin
    private ViewOptions view = new ViewOptions();

    @Mixin
    private ServerOption serverOption = new ServerOption();

    @Override
    public Integer call() throws IOException, InterruptedException {
        int frameCount = count == null ? Integer.MAX_VALUE : RowOptions.atLeastOne("--count", count);
        Selection selection = view.selection().withSort(order.sort());
        RowOptions.atLeastOne("--width", columns());
        try (Server server = serverOption.open();
                Sources sources = new Sources(view::withCallSites, server)) {
            addAll(sources);
            Feed feed = new Feed(sources.first(), sources.live(), view.period.recent());
            try (Terminal terminal = count == null ? Terminals.interactive() : null) {
                if (terminal == null) {
                    printFrames(sources, new Screen(feed, selection.withLimit(view.limitOr(PLAIN_ROWS))), frameCount);
                } else {
                    new FullScreen(terminal, new Screen(feed, selection), sources, interval).run();
                }
            }
        }
        return SUCCESS;
    }

    private void addAll(Sources sources) {
        Overlaps overlaps = new Overlaps();
        names.forEach(name -> overlaps.add(name, sources.add(open(name))));
        if (!overlaps.all().isEmpty()) {
            Overlaps.Overlap overlap = overlaps.all().get(0);
            throw new CommandException(
                    overlap.whole() + " holds calls of " + overlap.part() + ", which would count twice; leave one out");
        }
    }

    /** A period that the snapshots' own minutes cannot give is read once, and stands still. */
    private Source open(String name) {
        Source source = Source.open(name);
        if (!view.period.given() || (view.period.recent() != null && source.hasMinutes())) {
            return source;
        }
        try (source) {
            Snapshot period = view.period.snapshotOf(source);
            Periods.warn(err(), period);
            return Source.of(period);
        }
    }

    private void printFrames(Sources sources, Screen screen, int frameCount) throws InterruptedException {
        if (!sources.live()) {
            print(screen.plainFrame(columns()));
            return;
        }
        // checkError flushes, and tells when the pipe's reader has gone.
        for (int frame = 0; frame < frameCount && !out().checkError(); frame++) {
            Thread.sleep(interval.toMillis());
            Sources.Reading reading = sources.read(false).join();
            if (reading.allFailed()) {
                throw new CommandException(reading.failures().get(0));
            }
            screen.show(reading);
            print(screen.plainFrame(columns()));
            out().println();
        }
    }

    private int columns() {
        if (givenColumns != null) {
            return givenColumns;
        }
        int known = width();
        return known == TextTable.ANY_WIDTH ? PLAIN_WIDTH : known;
    }
}
