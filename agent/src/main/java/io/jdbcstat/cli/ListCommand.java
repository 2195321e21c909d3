package io.jdbcstat.cli;

import io.jdbcstat.cli.source.Source;
import io.jdbcstat.show.text.Selection;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.analysis.Period;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that lists the rows of one snapshot, as text or as data. */
abstract class ListCommand extends BaseCommand {
    @Parameters(paramLabel = "SOURCE", description = Main.SOURCE)
    private String source = "";

    @Option(names = "--format", paramLabel = "FORMAT", description = Format.HELP)
    Format format = Format.TEXT;

    @Option(names = "--detail", description = "All about each row, in place of the table.")
    boolean detail;

    @Mixin
    ViewOptions view = new ViewOptions();

    /** Checks the options, which is quicker than reading the source. */
    final Selection selection() {
        if (detail && format != Format.TEXT) {
            throw new CommandException("--detail is a layout of text; leave it out, or leave out --format");
        }
        return view.selection();
    }

    final Snapshot read(Selection selection) {
        Snapshot snapshot = view.withCallSites(Source.read(source));
        // A mistyped name must not pass for an endpoint that sends no SQL.
        if (selection.endpoint() != null && selection.named(snapshot).isEmpty()) {
            throw new CommandException(source + " has no endpoint " + selection.endpoint()
                    + "; the command endpoints lists those that it has");
        }
        return snapshot;
    }

    /** Text counts what still runs. Programs get the calls that have ended, in the order of the figures that they see. */
    final Period period(Snapshot snapshot) {
        return Periods.lastOrWhole(
                source, format == Format.TEXT ? snapshot : snapshot.withActivity(List.of()), view.last());
    }
}
