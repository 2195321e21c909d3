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
        description = "Add up the snapshots of many JVMs. Of several of one JVM, only the latest counts.",
        footer = {"  jdbcstat merge pods/*.json -o fleet.json", "  jdbcstat merge history/*.json -o fleet.json"})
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

    @Option(names = "--latest", hidden = true)
    @SuppressWarnings("UnusedVariable") // released, and now what a merge always does
    private boolean latest;

    @Option(
            names = "--max",
            paramLabel = "ROWS",
            description =
                    "Statements kept, and endpoints; those with the least time go into <other>. Default: ${DEFAULT-VALUE}.")
    private int max = 20_000;

    @Override
    public Integer call() {
        RowOptions.atLeastOne("--max", max);
        OutputFile file = new OutputFile(output);
        Overlaps seen = new Overlaps();
        Merger merger = merge(sources, seen);
        List<String> chosen = seen.latest();
        // A second pass, since holding each JVM's latest snapshot so far would hold them all.
        if (chosen.size() < sources.size()) {
            seen = new Overlaps();
            merger = merge(chosen, seen);
        }
        List<Overlaps.Overlap> overlaps = seen.all();
        if (!overlaps.isEmpty()) {
            throw new CommandException(overlaps.get(0).whole() + " holds some of the calls of "
                    + overlaps.get(0).part()
                    + ", which would count twice; merge the snapshots that they were made from, or leave one out");
        }
        Snapshot merged = merger.result();
        file.write(merged);
        out().println(PlainText.line("Merged " + Phrases.plural(chosen.size(), "snapshot") + " into " + output + ": "
                + Phrases.plural(merged.statements().size(), "statement") + "."));
        if (chosen.size() < sources.size()) {
            out().println("Left out " + Phrases.plural(sources.size() - chosen.size(), "snapshot")
                    + " whose calls a later one holds.");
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

    private Merger merge(List<String> names, Overlaps seen) {
        Merger merger = new Merger(max);
        try (Progress progress = new Progress(err(), "merging", names.size())) {
            for (String source : names) {
                Snapshot snapshot = read(source);
                add(merger, source, snapshot);
                seen.add(source, snapshot);
                progress.step();
            }
        }
        return merger;
    }
}
