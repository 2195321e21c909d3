package io.jdbcstat.cli;

import io.jdbcstat.cli.source.Source;
import io.jdbcstat.common.text.PlainText;
import io.jdbcstat.show.text.Phrases;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.analysis.IncomparableException;
import io.jdbcstat.stats.analysis.Merger;
import io.jdbcstat.stats.analysis.Overlaps;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "merge",
        description = "Add up the snapshots of many JVMs.",
        footer = {"  jdbcstat merge pods/*.json -o fleet.json", "  jdbcstat merge --latest history/*.json -o fleet.json"
        })
final class MergeCommand extends BaseCommand {
    private static final long MODEST_HEAP_BYTES = 192L << 20;

    @Parameters(arity = "1..*", paramLabel = "FILE", description = Main.SOURCE)
    private List<String> sources = List.of();

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "FILE",
            description = "A snapshot (.json), or a view of it (.html, .txt, .csv).")
    private Path output = Path.of("");

    @Option(
            names = "--latest",
            description = "Of several snapshots of one JVM and the runs that it restored, take only the latest.")
    private boolean latest;

    @Option(
            names = "--max",
            paramLabel = "ROWS",
            description =
                    "Statements kept, and endpoints; those with the least time go into <other>. Default: ${DEFAULT-VALUE}.")
    private int max = 20_000;

    @Override
    public Integer call() {
        Merger merger = new Merger(RowOptions.atLeastOne("--max", max));
        OutputFile file = new OutputFile(output);
        List<String> chosen = latest ? latestOfEachRun() : sources;
        Overlaps seen = new Overlaps();
        try (Progress progress = new Progress(err(), "merging", chosen.size())) {
            for (String source : chosen) {
                Snapshot snapshot = read(source);
                add(merger, source, snapshot);
                seen.add(source, snapshot);
                progress.step();
            }
        }
        Snapshot merged = merger.result();
        file.write(merged);
        out().println(PlainText.line("Merged " + Phrases.plural(chosen.size(), "snapshot") + " into " + output + ": "
                + Phrases.plural(merged.statements().size(), "statement") + "."));
        List<Overlaps.Overlap> overlaps = seen.all();
        if (!overlaps.isEmpty()) {
            Main.warn(
                    err(),
                    "warning: " + overlaps.get(0).whole() + " already holds calls of "
                            + overlaps.get(0).part() + ", which now count twice ("
                            + Phrases.plural(overlaps.size(), "such overlap") + "); leave one out, or give --latest");
        }
        if (merger.folded() > 0) {
            Main.warn(err(), "warning: " + merger.folded() + " rows went into <other>; raise --max to keep more");
        }
        return SUCCESS;
    }

    /** On a large machine the JVM would let gigabytes of garbage pile up; a full collection shrinks its heap again. */
    private static Snapshot read(String source) {
        if (Runtime.getRuntime().totalMemory() > MODEST_HEAP_BYTES) {
            System.gc();
        }
        return Source.read(source);
    }

    private static void add(Merger merger, String source, Snapshot snapshot) {
        try {
            merger.add(snapshot);
        } catch (IncomparableException e) {
            throw new CommandException(source + ": " + e.getMessage(), e);
        }
    }

    /** A pass of its own, since holding each JVM's latest snapshot so far would hold them all. */
    private List<String> latestOfEachRun() {
        Overlaps overlaps = new Overlaps();
        try (Progress progress = new Progress(err(), "reading", sources.size())) {
            for (String source : sources) {
                overlaps.add(source, read(source));
                progress.step();
            }
        }
        return overlaps.latest();
    }
}
