package io.jdbcstat.cli;

import io.jdbcstat.cli.source.Source;
import io.jdbcstat.show.text.CoverageText;
import io.jdbcstat.show.text.DataColumns;
import io.jdbcstat.show.text.DiffText;
import io.jdbcstat.show.text.EndpointDiffText;
import io.jdbcstat.show.text.Page;
import io.jdbcstat.show.text.Selection;
import io.jdbcstat.stats.Info;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.Span;
import io.jdbcstat.stats.analysis.Diff;
import io.jdbcstat.stats.analysis.Period;
import io.jdbcstat.stats.format.Columns;
import io.jdbcstat.stats.format.CsvDump;
import io.jdbcstat.stats.format.JsonOutput;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "diff",
        description = "Compare two snapshots or periods, as rates, and tell more traffic from chattier code.",
        footer = {
            "  jdbcstat diff old.json new.json --last 5m",
            "  jdbcstat diff old.json new.json --fail-on mean=20%%,errors,finding",
            "  jdbcstat diff 4242 --last 2m",
            "  jdbcstat diff history/ --last 1h --against 25h"
        })
final class DiffCommand extends BaseCommand {
    private static final int THRESHOLD_CROSSED = 1;

    @Parameters(index = "0", paramLabel = "BEFORE", description = Main.SOURCE)
    private String first = "";

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "AFTER",
            description = "Another. Without it, a period is compared with the one before it.")
    private @Nullable String second;

    @Mixin
    private PeriodOptions period = new PeriodOptions();

    @Option(
            names = "--against",
            paramLabel = "TIME",
            converter = TimeArgument.Parser.class,
            description = "Compare the period with one as long that starts then.")
    private @Nullable TimeArgument against;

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
        List<String> gaps = Stream.concat(gaps("Before", diff.before()), gaps("After", diff.after()))
                .toList();
        if (format == Format.CSV) {
            gaps.forEach(line -> Main.warn(err(), "warning: " + line));
        }
        switch (format) {
            case TEXT -> {
                Page page = page(width());
                gaps.forEach(page::say);
                DiffText.add(page, diff, selection);
            }
            case JSON -> printJson(json -> write(json, diff, selection, violations));
            case CSV -> CsvDump.write(DataColumns.DIFF_ROW, DiffText.statements(diff, selection), out());
        }
        out().flush();
        violations.forEach(violation -> Main.warn(err(), "failed: " + violation));
        return violations.isEmpty() ? SUCCESS : THRESHOLD_CROSSED;
    }

    private static Stream<String> gaps(String side, Period period) {
        return CoverageText.warnings(period.snapshot()).stream().map(line -> side + ": " + line);
    }

    private Diff againstItsPast() {
        if (!period.given()) {
            throw new CommandException("there is nothing to compare with; give AFTER, or a period such as --last 5m");
        }
        try (Source source = Source.open(first)) {
            Period after = side(first, source);
            Duration recent = period.recent();
            if (against == null && recent != null && !after.snapshot().isOfPeriod()) {
                Period earlier = Period.beforeLast(after.snapshot().withCoverage(null), recent);
                if (earlier.observedMs() > 0) {
                    return compare(earlier, after);
                }
            }
            return compare(before(first, source, after), after);
        }
    }

    private Period side(String name) {
        try (Source source = Source.open(name)) {
            return side(name, source);
        }
    }

    private Period side(String name, Source source) {
        Period read = period.read(name, source, frames::apply);
        if (!period.keepsFindings(source, read) && rules.stream().anyMatch(FailOn::isOfFindings)) {
            throw new CommandException(
                    "history keeps no findings, so --fail-on finding could never fail; compare snapshots or running JVMs, with at most --last");
        }
        return read;
    }

    /** As long as {@code after} was asked to be. By default it ends where that one's figures begin. */
    private Period before(String name, Source source, Period after) {
        Span asked = Objects.requireNonNull(after.snapshot().coverage()).asked();
        Instant end = Collections.min(List.of(asked.from(), after.start())).truncatedTo(ChronoUnit.MINUTES);
        Instant start = against == null ? end.minus(asked.length()) : against.at(Instant.now());
        Snapshot before = source.period(Span.of(start, asked.length()));
        if (before.info().observedMs() == 0) {
            throw new CommandException(name + " holds no minute "
                    + (against == null
                            ? "before those; give a shorter period, or AFTER"
                            : "of the period that starts at " + start));
        }
        return Period.whole(before);
    }

    private Diff ofTwo(String later) {
        if (against != null && !period.given()) {
            throw new CommandException("--against needs a period to compare; give --last, or --from and --to");
        } else if (against != null) {
            Period after = side(later);
            try (Source source = Source.open(first)) {
                return compare(before(first, source, after), after);
            }
        }
        Period before = side(first);
        Period after = side(later);
        Info earlier = before.snapshot().info();
        Info latest = after.snapshot().info();
        // Totals that include the first snapshot's would water down whatever changed since.
        boolean sequel = !period.given()
                && Period.continues(before.snapshot(), after.snapshot())
                && latest.observedMs() > earlier.observedMs()
                && latest.takenAt().isAfter(earlier.takenAt());
        return compare(before, sequel ? Period.between(before.snapshot(), after.snapshot()) : after);
    }

    private Diff compare(Period before, Period after) {
        for (Period side : List.of(before, after)) {
            if (side.observedMs() == 0 && side.snapshot().isOfPeriod()) {
                throw new CommandException(
                        CoverageText.warnings(side.snapshot()).get(0) + " There is nothing to compare.");
            } else if (side.observedMs() == 0 && !side.rows().isEmpty()) {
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
