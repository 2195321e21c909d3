package io.jdbcstat.cli;

import io.jdbcstat.show.text.Remarks;
import io.jdbcstat.show.text.Selection;
import io.jdbcstat.show.text.Workload;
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

    final Period read(Selection selection) {
        Period period = view.period.read(source, view::withCallSites);
        // A mistyped name must not pass for an endpoint that sends no SQL.
        if (selection.endpoint() != null && selection.named(period.snapshot()).isEmpty()) {
            throw new CommandException(source + " has no endpoint " + selection.endpoint()
                    + (period.snapshot().isOfPeriod() ? " in this period" : "")
                    + "; the command endpoints lists those that it has");
        }
        if (format == Format.CSV) {
            Periods.warn(err(), period.snapshot());
        }
        return period;
    }

    /** Text also lists the statements that have only just begun. Programs get those that have figures. */
    final Workload workload(Period period, Remarks remarks) {
        return Workload.of(
                format == Format.TEXT
                        ? period
                        : period.withSnapshot(period.snapshot().withActivity(List.of())),
                remarks);
    }
}
