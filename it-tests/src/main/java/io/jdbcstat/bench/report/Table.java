package io.jdbcstat.bench.report;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A Markdown table. */
public final class Table {
    private final List<String> lines = new ArrayList<>();

    Table(String... headings) {
        row((Object[]) headings);
        lines.add("|" + "---|".repeat(headings.length));
    }

    public void row(Object... cells) {
        lines.add(Stream.of(cells)
                .map(cell -> cell.toString().replace("|", "\\|"))
                .collect(Collectors.joining(" | ", "| ", " |")));
    }

    @Override
    public String toString() {
        return String.join("\n", lines);
    }
}
