package io.jdbcstat.format;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An aligned table that fits a width. Every cell passes through {@link PlainText}. The last column takes the room
 * that is left; where that is little, the columns marked {@link #droppable} go, rightmost first.
 *
 * @param <R> a row
 */
public final class TextTable<R> {
    public static final int ANY_WIDTH = Integer.MAX_VALUE;

    private static final String GAP = "  ";
    private static final int LEAST_LAST_WIDTH = 36;

    /** One long name must not push the rest of every line out of sight. */
    private static final int MAX_INNER_WIDTH = 64;

    private record Spec<T>(String header, Function<T, @Nullable String> cell, boolean right, boolean droppable) {}

    /** A column's header and cells. */
    private record Cells(Spec<?> spec, List<String> texts, int width) {}

    private final List<Spec<R>> specs = new ArrayList<>();

    /** Adds a column of text; null shows as a dash. */
    public TextTable<R> left(String header, Function<R, @Nullable String> cell) {
        specs.add(new Spec<>(header, cell, false, false));
        return this;
    }

    /** Adds a column of figures; null shows as a dash. */
    public TextTable<R> right(String header, Function<R, @Nullable String> cell) {
        specs.add(new Spec<>(header, cell, true, false));
        return this;
    }

    /** Lets the column just added go when the table is too wide. */
    public TextTable<R> droppable() {
        Spec<R> last = specs.remove(specs.size() - 1);
        specs.add(new Spec<>(last.header, last.cell, last.right, true));
        return this;
    }

    /** The header, then one line for each row, none wider than {@code width}. */
    public List<String> lines(List<R> rows, int width) {
        List<Cells> columns = new ArrayList<>();
        for (Spec<R> spec : specs) {
            columns.add(cells(spec, rows, columns.size() == specs.size() - 1 ? width : MAX_INNER_WIDTH));
        }
        for (int i = columns.size() - 2; i >= 0 && neededWidth(columns) > width; i--) {
            if (columns.get(i).spec.droppable) {
                columns.remove(i);
            }
        }
        List<String> lines = new ArrayList<>();
        for (int row = 0; row <= rows.size(); row++) {
            lines.add(PlainText.line(line(columns, row), width));
        }
        return lines;
    }

    private Cells cells(Spec<R> spec, List<R> rows, int maxWidth) {
        List<String> texts = new ArrayList<>(List.of(spec.header));
        for (R row : rows) {
            String text = spec.cell.apply(row);
            texts.add(text == null ? "-" : PlainText.line(text, maxWidth));
        }
        return new Cells(
                spec, texts, texts.stream().mapToInt(PlainText::width).max().orElse(0));
    }

    private static int neededWidth(List<Cells> columns) {
        int needed = Math.min(LEAST_LAST_WIDTH, columns.get(columns.size() - 1).width);
        for (Cells column : columns.subList(0, columns.size() - 1)) {
            needed += column.width + GAP.length();
        }
        return needed;
    }

    private static String line(List<Cells> columns, int row) {
        StringBuilder line = new StringBuilder();
        for (int i = 0; i < columns.size(); i++) {
            Cells column = columns.get(i);
            String text = column.texts.get(row);
            boolean padded = column.spec.right || i < columns.size() - 1;
            String padding = padded ? " ".repeat(column.width - PlainText.width(text)) : "";
            line.append(column.spec.right ? padding + text : text + padding).append(GAP);
        }
        return line.toString().stripTrailing();
    }
}
