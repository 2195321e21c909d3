package io.jdbcstat.stats.format;

import de.siegmar.fastcsv.writer.CsvWriter;
import io.jdbcstat.common.text.PlainText;
import io.jdbcstat.stats.StatementStats;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.List;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The statements as CSV, one line for each, in which no cell can act as a formula. */
public final class CsvDump {
    /** Where a formula would begin. In many locales a spreadsheet also starts a cell after a semicolon. */
    private static final Pattern FORMULA_START =
            Pattern.compile("(?:^|(?<=;))(?=[\\h\"]*+[-=+@\uff0d\uff1d\uff0b\uff20])");

    public static final List<Column<StatementStats>> COLUMNS = Stream.concat(
                    Columns.STATEMENT.stream(),
                    Stream.of(
                            Column.text("errors_by_sqlstate", CsvDump::errorsBySqlstate),
                            Column.text("call_site", StatementStats::mainCallSite)))
            .toList();

    private CsvDump() {}

    /** Writes a header and these rows in this order, flushes, and leaves {@code out} open. */
    public static void write(List<StatementStats> rows, Writer out) throws IOException {
        write(COLUMNS, rows, out);
    }

    /** The same for any other table. */
    public static <R> void write(List<Column<R>> columns, List<R> rows, Writer out) throws IOException {
        CsvWriter csv = CsvWriter.builder().build(out);
        try {
            csv.writeRecord(columns.stream().map(Column::name).toList());
            for (R row : rows) {
                csv.writeRecord(
                        columns.stream().map(column -> cell(column.value(row))).toList());
            }
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
        csv.flush();
    }

    /** A value as a cell: null is empty, a number has no exponent, and text stays text on one line. */
    public static String cell(@Nullable Object value) {
        if (value instanceof String text) {
            return FORMULA_START.matcher(PlainText.line(text)).replaceAll("'");
        }
        if (value instanceof Double number) {
            return Double.isFinite(number)
                    ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
                    : "";
        }
        return value == null ? "" : value.toString();
    }

    private static String errorsBySqlstate(StatementStats row) {
        return new TreeMap<>(row.errorsBySqlstate())
                .entrySet().stream()
                        .map(entry -> entry.getKey() + "=" + entry.getValue())
                        .collect(Collectors.joining(" "));
    }
}
