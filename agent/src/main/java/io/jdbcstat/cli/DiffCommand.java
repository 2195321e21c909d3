package io.jdbcstat.cli;

import io.jdbcstat.cli.source.Source;
import io.jdbcstat.show.text.DataColumns;
import io.jdbcstat.show.text.DiffText;
import io.jdbcstat.show.text.EndpointDiffText;
import io.jdbcstat.show.text.Selection;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.analysis.Diff;
import io.jdbcstat.stats.analysis.Period;
import io.jdbcstat.stats.format.Columns;
import io.jdbcstat.stats.format.CsvDump;
import io.jdbcstat.stats.format.JsonOutput;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "diff",
        description = "Compare two snapshots, as rates, and tell more traffic from chattier code.",
        footer = {
            "  jdbcstat diff old.json new.json --last 5m",
            "  jdbcstat diff old.json new.json --fail-on mean=20%%,errors,finding",
            "  jdbcstat diff 4242 --last 2m"
        })
final class DiffCommand extends BaseCommand {
    private static final int THRESHOLD_CROSSED = 1;

    @Parameters(index = "0", paramLabel = "BEFORE", description = Main.SOURCE)
    private String first = "";

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "AFTER",
            description = "Another. Without it, --last is compared with the minutes before it.")
    private @Nullable String second;

    @Option(names = "--last", paramLabel = "TIME", description = "Only the recent minutes, which leaves out warm-up.")
    private @Nullable Duration last;

    @Option(
            names = "--fail-on",
            paramLabel = "RULE",
            split = ",",
            converter = FailOn.Parser.class,
            description = "Exit with 1 on a new statement (new) or finding (finding), or on a rise beyond the noise:"
                    + " total=N%%, mean=N%%, p99=N%%, calls=N%%, rows=N%%, errors[=N%%], or statements[=N%%] in an endpoint's request."
                    + " N%% alone is total.")
    private List<FailOn> rules = List.of();

    @Option(names = "--format", paramLabel = "FORMAT", description = Format.HELP)
    private Format format = Format.TEXT;

    @Mixin
    private RowOptions choice = new RowOptions();

    @Mixin
    private SkipFramesOption frames = new SkipFramesOption();

    @Override
    public Integer call() throws IOException {
        Selection selection = choice.selection();
        Diff diff = second == null ? againstItsPast() : ofTwo(second);
        List<String> violations =
                rules.stream().flatMap(rule -> rule.violations(diff).stream()).toList();
        switch (format) {
            case TEXT -> DiffText.add(page(width()), diff, selection);
            case JSON -> printJson(json -> write(json, diff, selection, violations));
            case CSV -> CsvDump.write(DataColumns.DIFF_ROW, DiffText.statements(diff, selection), out());
        }
        out().flush();
        violations.forEach(violation -> Main.warn(err(), "failed: " + violation));
        return violations.isEmpty() ? SUCCESS : THRESHOLD_CROSSED;
    }

    private Diff againstItsPast() {
        if (last == null) {
            throw new CommandException("there is nothing to compare with; give AFTER, or --last 5m");
        }
        Snapshot snapshot = frames.apply(Source.read(first));
        Period recent = Periods.lastOrWhole(first, snapshot, last);
        Period earlier = Period.beforeLast(snapshot, last);
        if (earlier.observedMs() == 0) {
            throw new CommandException(first + " holds no minute before those; give a shorter --last, or AFTER");
        }
        return compare(earlier, recent);
    }

    private Diff ofTwo(String later) {
        Snapshot before = frames.apply(Source.read(first));
        Snapshot after = frames.apply(Source.read(later));
        // Totals that include the first snapshot's would water down whatever changed since.
        boolean sequel = last == null
                && Period.continues(before, after)
                && after.info().observedMs() > before.info().observedMs()
                && after.info().takenAt().isAfter(before.info().takenAt());
        return compare(
                Periods.lastOrWhole(first, before, last),
                sequel ? Period.between(before, after) : Periods.lastOrWhole(later, after, last));
    }

    private Diff compare(Period before, Period after) {
        for (Period side : List.of(before, after)) {
            if (side.observedMs() == 0 && !side.rows().isEmpty()) {
                throw new CommandException("a snapshot has observed no time, and so has no rates; take a later one");
            }
        }
        if (!rules.isEmpty() && after.rows().isEmpty()) {
            throw new CommandException(
                    "AFTER has no statements, so --fail-on could never fail; check with dump that it recorded the run");
        }
        return Diff.of(before, after);
    }

    private static void write(JsonOutput json, Diff diff, Selection selection, List<String> violations)
            throws IOException {
        json.object("before", diff.before(), period -> Periods.write(json, period));
        json.object("after", diff.after(), period -> Periods.write(json, period));
        json.columns(DataColumns.change("time_per_second", Diff::time), diff);
        json.objects(
                "statements", DiffText.statements(diff, selection), row -> json.columns(DataColumns.DIFF_ROW, row));
        json.objects("endpoints", EndpointDiffText.endpoints(diff, selection), row -> {
            json.columns(DataColumns.DIFF_ENDPOINT, row);
            json.values(
                    "changes",
                    row.changes().stream()
                            .map(change -> change.name().toLowerCase(Locale.ROOT))
                            .toList());
        });
        json.objects("new_findings", diff.newFindings(), finding -> json.columns(Columns.FINDING, finding));
        json.values("failures", violations);
    }
}
