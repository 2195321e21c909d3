package io.jdbcstat.bench.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One Markdown page with its plots. Its parts fill as figures come, so a failure keeps what came before it. */
public final class Report {
    private final String name;
    private final String conditions;
    private final List<Object> parts = new ArrayList<>();
    private final Map<String, Plot> plots = new LinkedHashMap<>();
    private final List<Verdict> verdicts = new ArrayList<>();

    public Report(String name, String title, String form) {
        this.name = name;
        this.conditions = Machine.describe() + "; " + form;
        parts.add("# " + title);
        parts.add(conditions + ". No architecture but " + Machine.ARCHITECTURE + " was run.");
    }

    public void section(String heading, String text) {
        parts.add("## " + heading);
        parts.add(text);
    }

    public void text(String paragraph) {
        parts.add(paragraph);
    }

    public Table table(String... headings) {
        Table table = new Table(headings);
        parts.add(table);
        return table;
    }

    public Plot plot(String title, String axis, double reference, String referenceLabel) {
        String file = name + (plots.isEmpty() ? "" : "-" + (plots.size() + 1)) + ".svg";
        Plot plot = new Plot(title, axis, reference, referenceLabel);
        plots.put(file, plot);
        parts.add("![" + title + "](" + file + ")");
        return plot;
    }

    /** Counts a verdict towards the summary, and returns its words. */
    public String judge(Verdict verdict) {
        verdicts.add(verdict);
        return verdict == Verdict.MISSED ? "**missed**" : verdict.label();
    }

    public String tally() {
        return Stream.of(Verdict.values())
                .map(kind -> verdicts.stream().filter(kind::equals).count() + " " + kind.label())
                .collect(Collectors.joining(", "));
    }

    public void write(Path folder) throws IOException {
        Files.writeString(
                folder.resolve(name + ".md"),
                parts.stream().map(Object::toString).collect(Collectors.joining("\n\n", "", "\n")));
        for (Map.Entry<String, Plot> plot : plots.entrySet()) {
            Files.writeString(folder.resolve(plot.getKey()), plot.getValue().svg(conditions));
        }
    }
}
