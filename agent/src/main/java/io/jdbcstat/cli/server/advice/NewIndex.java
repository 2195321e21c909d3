package io.jdbcstat.cli.server.advice;

import io.jdbcstat.cli.server.plan.Table;
import io.jdbcstat.common.text.PlainText;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * An index that might be made.
 *
 * @param equalities how many of the first keys are compared for equality, and so may stand in any order
 */
record NewIndex(Table table, boolean isGin, List<Key> keys, int equalities) {
    static final String TRIGRAM_CLASS = "gin_trgm_ops";

    private static final Pattern QUOTED_NAME = Pattern.compile("'[^']*+'|(?:\"[^\"]*+\")++");

    /** A row's header in a B-tree, and how full its pages are made. */
    private static final double ENTRY_BYTES = 12;

    private static final double FILL = 0.9;
    private static final double GUESSED_WIDTH = 16;

    /** Such as {@code public.orders (customer, placed)}. */
    String title() {
        return on(table.root());
    }

    /** The parts of the table that lack it. A partial index counts, since hidden values may meet its condition. */
    List<String> partsWithout() {
        return table.parts().stream()
                .filter(part -> table.indexes().stream()
                        .noneMatch(index -> index.table().equals(part) && isMetBy(index)))
                .toList();
    }

    boolean exists() {
        return !partsWithout().contains(table.name());
    }

    /** Whether the other does all that this one does. */
    boolean isServedBy(NewIndex other) {
        return table.root().equals(other.table.root())
                && isGin == other.isGin
                && keys.size() <= other.keys.size()
                && other.keys.subList(0, equalities).containsAll(keys.subList(0, equalities))
                && other.keys.subList(equalities, keys.size()).equals(keys.subList(equalities, keys.size()));
    }

    List<String> ddlToSuppose() {
        return partsWithout().stream()
                .map(part -> "create index on " + on(part))
                .toList();
    }

    /** A partitioned table cannot be indexed concurrently, but its index adopts those that its parts have. */
    List<String> ddl() {
        List<String> ddl = new ArrayList<>();
        partsWithout().forEach(part -> ddl.add("CREATE INDEX CONCURRENTLY ON " + on(part) + ";"));
        if (!table.root().equals(table.name())) {
            ddl.add("CREATE INDEX ON " + on(table.root()) + ";");
        }
        return ddl.stream().map(NewIndex::printable).toList();
    }

    double bytes() {
        double width = keys.stream()
                .map(key -> table.columns().get(key.expression()))
                .mapToDouble(column -> column == null || column.width() == 0 ? GUESSED_WIDTH : column.width())
                .sum();
        return table.rootRows() * (ENTRY_BYTES + Long.BYTES * Math.ceil(width / Long.BYTES)) / FILL;
    }

    /** Spells out, in SQL's own escapes, whatever in a name would act on a terminal or end the line. */
    static String printable(String ddl) {
        return PlainText.line(QUOTED_NAME.matcher(ddl).replaceAll(name -> {
            String quoted = name.group();
            return Matcher.quoteReplacement(
                    quoted.codePoints().noneMatch(PlainText::acts)
                            ? quoted
                            : "U&"
                                    + quoted.codePoints()
                                            .mapToObj(c -> PlainText.acts(c) || c == '\\'
                                                    ? "\\+" + HexFormat.of().toHexDigits(c, 6)
                                                    : Character.toString(c))
                                            .collect(Collectors.joining()));
        }));
    }

    private String on(String tableName) {
        return tableName + (isGin ? " USING gin (" : " (")
                + keys.stream().map(Key::ddl).collect(Collectors.joining(", ")) + ")";
    }

    private boolean isMetBy(Table.Index index) {
        boolean sameKind =
                isGin ? index.method().matches("gin|gist") : index.method().matches("btree|hash");
        if (!sameKind || index.keys().size() < keys.size()) {
            return false;
        }
        return IntStream.range(0, keys.size()).allMatch(i -> {
            Key key = keys.get(i);
            if (isGin || i < equalities) {
                return index.keys().subList(0, isGin ? index.keys().size() : equalities).stream()
                        .anyMatch(key::isSameAs);
            }
            return key.isSameAs(index.keys().get(i))
                    && index.method().equals("btree")
                    && key.options().equals(Key.PATTERN_CLASS)
                            == index.classes().get(i).endsWith("_pattern_ops");
        });
    }
}
