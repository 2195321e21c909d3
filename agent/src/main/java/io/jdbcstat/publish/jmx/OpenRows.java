package io.jdbcstat.publish.jmx;

import io.jdbcstat.stats.format.Column;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.management.openmbean.ArrayType;
import javax.management.openmbean.CompositeData;
import javax.management.openmbean.CompositeDataSupport;
import javax.management.openmbean.CompositeType;
import javax.management.openmbean.OpenDataException;
import javax.management.openmbean.OpenType;
import javax.management.openmbean.SimpleType;
import javax.management.openmbean.TabularData;
import javax.management.openmbean.TabularDataSupport;
import javax.management.openmbean.TabularType;
import org.jspecify.annotations.Nullable;

/**
 * Turns one kind of row into JMX's open types, which any client can read.
 *
 * @param <R> the row
 */
final class OpenRows<R> {
    /** Makes an open value. */
    interface Converter<T> {
        @Nullable
        Object convert(T source) throws OpenDataException;
    }

    /** An open type, and the way to a value of it. */
    record Item<T>(String name, OpenType<?> type, Converter<T> converter) {}

    /** Finds the rows inside something larger. */
    interface Part<W, T> {
        List<T> of(W whole);
    }

    /** For the rare row that differs from another only by an unknown text where that has an empty one. */
    private static final String UNKNOWN_BESIDE_EMPTY = "<unknown>";

    private final List<Item<R>> items = new ArrayList<>();
    private final String[] names;
    private final CompositeType type;

    OpenRows(String typeName, List<Column<R>> columns, List<Item<R>> nested) throws OpenDataException {
        for (Column<R> column : columns) {
            items.add(new Item<>(column.name(), simple(column.type()), column::value));
        }
        items.addAll(nested);
        names = items.stream().map(Item::name).toArray(String[]::new);
        OpenType<?>[] types = items.stream().map(Item::type).toArray(OpenType<?>[]::new);
        type = new CompositeType("jdbcstat." + typeName, typeName, names, names, types);
    }

    CompositeType type() {
        return type;
    }

    CompositeData composite(R row) throws OpenDataException {
        return new CompositeDataSupport(type, names, values(row));
    }

    private @Nullable Object[] values(R row) throws OpenDataException {
        @Nullable Object[] values = new Object[names.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = items.get(i).converter.convert(row);
        }
        return values;
    }

    <W> Item<W> array(String name, Part<W, R> part) throws OpenDataException {
        return new Item<>(name, ArrayType.getArrayType(type), whole -> composites(part.of(whole)));
    }

    /**
     * A table whose rows differ in the {@code index} columns. Clients such as Jolokia make JSON keys of the index and fail
     * on a null, so there an unknown text is empty.
     */
    <W> Item<W> table(String name, Part<W, R> part, String... index) throws OpenDataException {
        TabularType tableType = new TabularType(type.getTypeName() + "Table", name, type, index);
        int[] places = Stream.of(index).mapToInt(List.of(names)::indexOf).toArray();
        return new Item<>(name, tableType, whole -> {
            TabularData table = new TabularDataSupport(tableType);
            List<R> rows = part.of(whole);
            Set<List<?>> taken = new HashSet<>();
            for (R row : rows) {
                taken.add(key(row, places, null));
            }
            for (R row : rows) {
                @Nullable Object[] values = values(row);
                for (int place : places) {
                    if (values[place] == null) {
                        values[place] = taken.contains(key(row, places, "")) ? UNKNOWN_BESIDE_EMPTY : "";
                    }
                }
                table.put(new CompositeDataSupport(type, names, values));
            }
            return table;
        });
    }

    private List<@Nullable Object> key(R row, int[] places, @Nullable String unknown) throws OpenDataException {
        List<@Nullable Object> key = new ArrayList<>();
        for (int place : places) {
            Object value = items.get(place).converter.convert(row);
            key.add(value == null ? unknown : value);
        }
        return key;
    }

    private CompositeData[] composites(List<R> rows) throws OpenDataException {
        CompositeData[] composites = new CompositeData[rows.size()];
        for (int i = 0; i < composites.length; i++) {
            composites[i] = composite(rows.get(i));
        }
        return composites;
    }

    private static SimpleType<?> simple(Column.Type type) {
        return switch (type) {
            case TEXT -> SimpleType.STRING;
            case COUNT -> SimpleType.LONG;
            case NUMBER -> SimpleType.DOUBLE;
            case FLAG -> SimpleType.BOOLEAN;
        };
    }
}
