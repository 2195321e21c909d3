package io.jdbcstat.stats.format;

import java.time.Instant;
import java.util.HexFormat;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * One named value of a row, as JSON, CSV and JMX all show it.
 *
 * @param <R> the row
 */
public final class Column<R> {
    /** A value is a String, a Long, a Double or a Boolean, in this order; or null. */
    public enum Type {
        TEXT,
        COUNT,
        NUMBER,
        FLAG
    }

    private final String name;
    private final Type type;
    private final Function<R, ? extends @Nullable Object> reader;

    private Column(String name, Type type, Function<R, ? extends @Nullable Object> reader) {
        this.name = name;
        this.type = type;
        this.reader = reader;
    }

    public static <R> Column<R> text(String name, Function<R, @Nullable String> reader) {
        return new Column<>(name, Type.TEXT, reader);
    }

    public static <R> Column<R> instant(String name, Function<R, @Nullable Instant> reader) {
        return text(name, row -> Objects.toString(reader.apply(row), null));
    }

    public static <R> Column<R> id(String name, Function<R, @Nullable Long> reader) {
        return text(name, row -> {
            Long id = reader.apply(row);
            return id == null ? null : HexFormat.of().toHexDigits(id);
        });
    }

    public static <R> Column<R> count(String name, ToLongFunction<R> reader) {
        return new Column<>(name, Type.COUNT, row -> Math.max(0, reader.applyAsLong(row)));
    }

    public static <R> Column<R> optionalCount(String name, Function<R, @Nullable Long> reader) {
        return new Column<>(name, Type.COUNT, reader);
    }

    public static <R> Column<R> rounded(String name, ToDoubleFunction<R> reader) {
        return count(name, row -> Math.round(reader.applyAsDouble(row)));
    }

    public static <R> Column<R> number(String name, ToDoubleFunction<R> reader) {
        return new Column<>(name, Type.NUMBER, reader::applyAsDouble);
    }

    public static <R> Column<R> optionalNumber(String name, Function<R, @Nullable Double> reader) {
        return new Column<>(name, Type.NUMBER, reader);
    }

    public static <R> Column<R> flag(String name, Predicate<R> reader) {
        return new Column<>(name, Type.FLAG, reader::test);
    }

    /** This column, for rows that hold an {@code R}. */
    <W> Column<W> within(Function<W, R> part) {
        return new Column<>(name, type, whole -> value(part.apply(whole)));
    }

    public String name() {
        return name;
    }

    public Type type() {
        return type;
    }

    public @Nullable Object value(R row) {
        return reader.apply(row);
    }
}
