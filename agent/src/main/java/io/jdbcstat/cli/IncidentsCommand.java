package io.jdbcstat.cli;

import io.jdbcstat.cli.source.Source;
import io.jdbcstat.show.text.CoverageText;
import io.jdbcstat.show.text.IncidentText;
import io.jdbcstat.show.text.Page;
import io.jdbcstat.show.text.Phrases;
import io.jdbcstat.stats.Coverage;
import io.jdbcstat.stats.Incident;
import io.jdbcstat.stats.Info;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.Span;
import io.jdbcstat.stats.analysis.IncidentList;
import io.jdbcstat.stats.analysis.Period;
import io.jdbcstat.stats.format.ActivityJson;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "incidents",
        description = "List lock waits, exhausted pools and idle transactions, with who held what.",
        footer = {
            "  jdbcstat incidents 4242",
            "  jdbcstat incidents http://localhost:9477 --from 02:30 --to 03:30",
            "  jdbcstat incidents snapshot.json --format json"
        })
final class IncidentsCommand extends BaseCommand {
    @Parameters(paramLabel = "SOURCE", description = Main.SOURCE)
    private String source = "";

    @Mixin
    private PeriodOptions period = new PeriodOptions();

    @Option(names = "--limit", paramLabel = "N", description = "Only the worst N as text; 10 by default.")
    private int limit = 10;

    @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default) or json.")
    private Format format = Format.TEXT;

    @Override
    public Integer call() throws IOException {
        if (format == Format.CSV) {
            throw new CommandException("CSV has no room for holders and waiters; use --format json");
        }
        RowOptions.atLeastOne("--limit", limit);
        Snapshot snapshot;
        try (Source opened = Source.open(source)) {
            snapshot = period.given() ? withEnds(period.snapshotOf(opened), opened) : opened.withHistory();
        }
        List<Incident> incidents = IncidentList.in(snapshot);
        if (format == Format.TEXT) {
            printText(snapshot, incidents);
            return SUCCESS;
        }
        printJson(json -> {
            Periods.write(json, Period.whole(snapshot));
            json.objects("incidents", incidents, incident -> ActivityJson.write(incident, json));
        });
        return SUCCESS;
    }

    /** An incident that outlasted the period has its end in a later minute. */
    private static Snapshot withEnds(Snapshot period, Source source) {
        Span later = new Span(period.info().takenAt(), source.present());
        Set<Long> open = period.incidents().stream()
                .filter(incident -> incident.end() == null)
                .map(Incident::id)
                .collect(Collectors.toSet());
        if (open.isEmpty() || later.length().toSeconds() < 1) {
            return period;
        }
        List<Incident> ends =
                IncidentList.in(source.period(new Span(later.from().minusSeconds(1), later.to()))).stream()
                        .filter(incident -> open.contains(incident.id()))
                        .toList();
        return period.withIncidents(IncidentList.of(period.incidents(), ends));
    }

    private void printText(Snapshot snapshot, List<Incident> incidents) {
        Page page = page(width());
        Info info = snapshot.info();
        Coverage coverage = snapshot.coverage();
        Span watched = info.span();
        if (coverage != null) {
            page.add(period.given() ? CoverageText.warnings(coverage) : List.of());
            watched = coverage.kept().stream().reduce(Span::reaching).orElse(watched);
        }
        page.say((incidents.isEmpty() ? "No incident is kept" : Phrases.plural(incidents.size(), "incident"))
                + " from " + Phrases.moment(watched.from()) + " to "
                + Phrases.moment(watched.to()) + ": " + Phrases.origin(snapshot));
        if (info.sampleRate().equals("0") || info.track().equals("none")) {
            page.say("None is seen while sample_rate is 0 or track is none.");
        }
        IncidentText.list(page, incidents, limit);
    }
}
