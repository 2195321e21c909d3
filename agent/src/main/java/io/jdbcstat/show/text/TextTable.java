package io.jdbcstat.show.text;

import io.jdbcstat.common.text.PlainText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An aligned table that fits a width. Every cell passes through {@link PlainText}. The last column takes the room
 * that is left; where that is little, the columns marked {@link #droppable} go. So does one with no known figure.
 *
 * @param <R> a row
 */
public final class TextTable<R> {
    public static final int ANY_WIDTH = Integer.MAX_VALUE;

    private static final String GAP = "  ";
    private static final int LEAST_LAST_WIDTH = 36;
    private static final double SUBJECT_SHARE = 0.55;

    /** One long name must not push the rest of every line out of sight. */
    private static final int MAX_INNER_WIDTH = 64;

    private static final int NEVER_DROPPED = Integer.MAX_VALUE;

    /** Makes the texts of the last column fit, better than a cut at their end would. */
    public interface Shortener {
        /** The short form of each text. */
        Map<String, String> fit(List<String> texts, int width);
    }

    /** The same where rows with one text must still read differently. */
    interface RowShortener<T> {
        Function<T, @Nullable String> fit(List<T> rows, int width);
    }

    private record Spec<T>(String header, Function<T, @Nullable String> cell, boolean right, int worth) {}

    /** A column's header and cells. */
    private record Cells(Spec<?> spec, List<String> texts, int width) {
        boolean allUnknown() {
            return texts.size() > 1 && texts.stream().skip(1).allMatch("-"::equals);
        }
    }

    private final List<Spec<R>> specs = new ArrayList<>();
    private @Nullable RowShortener<R> shortener;
    private String figureGap = GAP;
    private boolean steady;

    /** Adds a column of text; null shows as a dash. */
    public TextTable<R> left(String header, Function<R, @Nullable String> cell) {
        specs.add(new Spec<>(header, cell, false, NEVER_DROPPED));
        return this;
    }

    /** Adds a column of figures; null shows as a dash. */
    public TextTable<R> right(String header, Function<R, @Nullable String> cell) {
        specs.add(new Spec<>(header, cell, true, NEVER_DROPPED));
        return this;
    }

    /**
     * Adds the last column, with the text that a row is known by. It gets over half the width if dropping columns can
     * free that.
     */
    public TextTable<R> subject(String header, Function<R, @Nullable String> cell, Shortener shortener) {
        return subjectByRow(header, cell, (rows, width) -> {
            Function<R, String> whole = row -> PlainText.line(Objects.requireNonNullElse(cell.apply(row), "-"));
            List<String> texts = rows.stream().map(whole).toList();
            Map<String, String> shortened = texts.stream().allMatch(text -> PlainText.width(text) <= width)
                    ? Map.of()
                    : shortener.fit(texts, width);
            return row -> shortened.getOrDefault(whole.apply(row), whole.apply(row));
        });
    }

    TextTable<R> subjectByRow(String header, Function<R, @Nullable String> cell, RowShortener<R> shortener) {
        this.shortener = shortener;
        return left(header, cell);
    }

    /** Sets figures one space apart, which suits those that have no space in them. */
    public TextTable<R> tight() {
        figureGap = " ";
        return this;
    }

    /** Keeps columns of dashes, which in a live table would come and go with each quiet moment. */
    TextTable<R> steady() {
        steady = true;
        return this;
    }

    /** Lets the column just added go when the table is too wide, or when it would hold only dashes. */
    public TextTable<R> droppable() {
        return droppable(0);
    }

    /** The columns of least {@code worth} go first, and of equal ones the rightmost. */
    public TextTable<R> droppable(int worth) {
        Spec<R> last = specs.remove(specs.size() - 1);
        specs.add(new Spec<>(last.header, last.cell, last.right, worth));
        return this;
    }

    /** The header, then one line for each row, none wider than {@code width}. */
    public List<String> lines(List<R> rows, int width) {
        return lines(rows, width, row -> List.of()).toList();
    }

    /** With more lines under each row. They are made as they are taken, since all together may be megabytes. */
    public Stream<String> lines(List<R> rows, int width, Function<R, List<String>> under) {
        List<Cells> columns = new ArrayList<>();
        for (Spec<R> spec : specs.subList(0, specs.size() - 1)) {
            Cells column = cells(spec, rows, MAX_INNER_WIDTH);
            if (steady || spec.worth == NEVER_DROPPED || !column.allUnknown()) {
                columns.add(column);
            }
        }
        columns.add(cells(specs.get(specs.size() - 1), rows, ANY_WIDTH));
        dropToFit(columns, width);
        shortenLast(columns, rows, width);
        Stream<String> body = IntStream.range(0, rows.size())
                .boxed()
                .flatMap(row -> Stream.concat(Stream.of(line(columns, row + 1)), under.apply(rows.get(row)).stream()));
        return Stream.concat(Stream.of(line(columns, 0)), body).map(line -> PlainText.line(line, width));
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

    private void dropToFit(List<Cells> columns, int width) {
        int wanted = Math.min(
                columns.get(columns.size() - 1).width,
                Math.max(LEAST_LAST_WIDTH, shortener == null ? 0 : (int) (SUBJECT_SHARE * width)));
        while (roomForLast(columns, width) < wanted) {
            Optional<Integer> least = IntStream.range(0, columns.size() - 1)
                    .filter(i -> columns.get(i).spec.worth != NEVER_DROPPED)
                    .boxed()
                    .min(Comparator.comparingInt((Integer i) -> columns.get(i).spec.worth)
                            .thenComparing(Comparator.reverseOrder()));
            if (least.isEmpty()) {
                return;
            }
            columns.remove((int) least.get());
        }
    }

    private void shortenLast(List<Cells> columns, List<R> rows, int width) {
        int room = roomForLast(columns, width);
        if (shortener != null && room > 0) {
            List<String> texts = columns.get(columns.size() - 1).texts;
            Function<R, @Nullable String> shortened = shortener.fit(rows, room);
            for (int i = 0; i < rows.size(); i++) {
                texts.set(i + 1, Objects.requireNonNullElse(shortened.apply(rows.get(i)), "-"));
            }
        }
    }

    private int roomForLast(List<Cells> columns, int width) {
        int room = width;
        for (int i = 0; i < columns.size() - 1; i++) {
            room -= columns.get(i).width + gapAfter(columns, i).length();
        }
        return room;
    }

    private String gapAfter(List<Cells> columns, int i) {
        return columns.get(i).spec.right && columns.get(i + 1).spec.right ? figureGap : GAP;
    }

    private String line(List<Cells> columns, int row) {
        StringBuilder line = new StringBuilder();
        for (int i = 0; i < columns.size(); i++) {
            Cells column = columns.get(i);
            String text = column.texts.get(row);
            boolean last = i == columns.size() - 1;
            String padding = column.spec.right || !last ? " ".repeat(column.width - PlainText.width(text)) : "";
            line.append(column.spec.right ? padding + text : text + padding).append(last ? "" : gapAfter(columns, i));
        }
        return line.toString().stripTrailing();
    }
}
