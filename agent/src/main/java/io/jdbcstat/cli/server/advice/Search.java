package io.jdbcstat.cli.server.advice;

import io.jdbcstat.cli.server.plan.Condition;
import io.jdbcstat.cli.server.plan.Condition.Comparison;
import io.jdbcstat.cli.server.plan.PlanNode;
import io.jdbcstat.cli.server.plan.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a plan searches one large table, and the indexes that could serve that: equalities first, and then one range or
 * the sort keys. The keys come from the plan's own conditions, so no SQL is parsed.
 */
final class Search {
    private static final int MAX_EQUALITIES = 3;

    /** Up to this part of a table's rows, an index is sure to beat a scan. */
    static final double FEW = 0.05;

    /** Each row from the other side of a join costs a lookup of its own. */
    private static final double FEW_LOOKUPS = 0.01;

    private static final Pattern SORT_KEY = Pattern.compile("(?s)(.*?)((?: DESC)?(?: NULLS (?:FIRST|LAST))?)");

    private final PlanNode root;
    private final PlanNode scan;
    private final Table table;
    private final String trigramClass;

    private final List<Key> equalities = new ArrayList<>();
    private final List<Key> ranges = new ArrayList<>();
    private final List<Key> contained = new ArrayList<>();

    /** One for each side of an OR, each of which needs an index of its own. */
    private final List<Search> alternatives = new ArrayList<>();

    /** The {@code trigramClass} is pg_trgm's operator class, with its schema. */
    Search(PlanNode root, PlanNode scan, String trigramClass) {
        this(
                root,
                scan,
                trigramClass,
                Stream.concat(scan.indexConditions().stream(), scan.filter().stream())
                        .toList());
    }

    private Search(PlanNode root, PlanNode scan, String trigramClass, List<Condition> conditions) {
        this.root = root;
        this.scan = scan;
        this.table = Objects.requireNonNull(scan.table());
        this.trigramClass = trigramClass;
        for (Condition condition : conditions) {
            if (condition.alternatives().size() == 1) {
                add(condition.comparison());
            } else if (alternatives.isEmpty()) {
                condition
                        .alternatives()
                        .forEach(side -> alternatives.add(new Search(root, scan, trigramClass, side.terms())));
            }
        }
        // The key that tells most rows apart leads, so that the index also serves it alone.
        equalities.sort(Comparator.comparingDouble(this::distinct).reversed());
        equalities
                .subList(Math.min(MAX_EQUALITIES, equalities.size()), equalities.size())
                .clear();
    }

    PlanNode scan() {
        return scan;
    }

    Table table() {
        return table;
    }

    /** All the B-trees that are worth a trial. */
    List<NewIndex> candidates() {
        List<NewIndex> all = new ArrayList<>(inOrder());
        all.add(btree(equalities, List.of()));
        ranges.forEach(range -> all.add(btree(equalities, List.of(range))));
        joinKeys(false).forEach(key -> all.add(btree(List.of(key), List.of())));
        alternatives.forEach(side -> all.addAll(side.forFilter()));
        return all.stream()
                .filter(index -> !index.isGin() && !index.keys().isEmpty() && !index.exists())
                .distinct()
                .toList();
    }

    /** What is sure to help by the planner's own estimates, for when nothing can be tried. */
    List<NewIndex> likely() {
        if (!inOrder().isEmpty()) {
            return inOrder();
        }
        if (scan.rows() <= FEW * table.rows() && !forFilter().isEmpty()) {
            return forFilter();
        }
        return joinKeys(true)
                .limit(1)
                .map(key -> btree(List.of(key), List.of()))
                .toList();
    }

    /**
     * For a statement that is known to want few rows. If only this scan has conditions, they must be what makes the rows
     * few. If only others have, this table is scanned for want of an index on any key by which it is joined.
     */
    List<NewIndex> ifFewRowsAreWanted() {
        List<PlanNode> searching = root.all()
                .filter(node -> node.table() != null
                        && Stream.concat(node.filter().stream(), node.indexConditions().stream())
                                .anyMatch(condition -> !condition.parameters().isEmpty()))
                .toList();
        if (searching.contains(scan)) {
            return searching.size() == 1 ? forFilter() : List.of();
        }
        List<NewIndex> joins = joinKeys(false)
                .map(key -> btree(List.of(key), List.of()))
                .distinct()
                .toList();
        return joins.size() == 1 && !searching.isEmpty() ? joins : List.of();
    }

    /** The index for its own conditions, or one for each side of an OR; none if no index can serve them. */
    private List<NewIndex> forFilter() {
        boolean equalityIsWeak = equalities.stream().allMatch(key -> distinct(key) < 1 / FEW);
        if (!contained.isEmpty() && equalityIsWeak) {
            return List.of(new NewIndex(table, true, contained.subList(0, 1), 0));
        }
        if (!equalities.isEmpty() || !ranges.isEmpty()) {
            return List.of(btree(equalities, ranges.stream().limit(1).toList()));
        }
        return alternatives.stream().anyMatch(side -> side.forFilter().isEmpty())
                ? List.of()
                : alternatives.stream()
                        .flatMap(side -> side.forFilter().stream())
                        .toList();
    }

    private void add(@Nullable Comparison comparison) {
        if (comparison == null) {
            return;
        }
        boolean keyIsLeft = comparison.left().names(scan.alias());
        Comparison ordered = keyIsLeft ? comparison : comparison.flipped();
        Key key = ordered.right().names(scan.alias()) ? null : Key.of(ordered.left(), scan);
        if (key == null) {
            return;
        }
        String type = typeOf(key);
        boolean isText = keyIsLeft && (!key.isColumn() || type.matches("text|character varying"));
        boolean isPrefix = ordered.right().text().matches("(?s)'[^%_'].*");
        switch (ordered.operator()) {
            case "=" -> addOnce(equalities, key);
            case "<", "<=", ">", ">=" -> addOnce(ranges, key);
            case "~~", "~~*" -> {
                if (isText && isPrefix && ordered.operator().equals("~~")) {
                    ranges.add(0, key.with(Key.PATTERN_CLASS));
                } else if (isText) {
                    contained.add(key.with(" " + trigramClass));
                }
            }
            case "@>", "&&", "@@" -> {
                if (keyIsLeft && type.matches("jsonb|tsvector|.*\\[]")) {
                    contained.add(key);
                }
            }
            default -> {}
        }
    }

    /** The index that gives the first few rows in the order that a limit wants, if there is such a limit. */
    private List<NewIndex> inOrder() {
        for (PlanNode limit : root.all().filter(node -> node.is("Limit")).toList()) {
            List<PlanNode> way = wayToScan(limit);
            if (way.isEmpty() || limit.rows() > FEW_LOOKUPS * table.rootRows()) {
                continue;
            }
            List<Key> order = way.stream()
                    .filter(node -> node.is("Sort", "Incremental Sort"))
                    .findFirst()
                    .map(this::sortKeys)
                    .orElseGet(this::keysOfScannedIndex);
            if (!order.isEmpty() && gainsFromOrder(order.get(0))) {
                return List.of(btree(equalities, order));
            }
        }
        return List.of();
    }

    /** One row needs no sorting, and a filter that few rows pass would have to skip most of an index in that order. */
    private boolean gainsFromOrder(Key first) {
        if (!equalities.isEmpty()) {
            return scan.rows() > 1;
        }
        return scan.rows() > FEW * table.rows() || ranges.stream().anyMatch(first::equals);
    }

    /** The steps from this one down to the scan; none if one of them must see all rows, apart from a sort. */
    private List<PlanNode> wayToScan(PlanNode from) {
        if (from.equals(scan)) {
            return List.of(from);
        }
        for (PlanNode child : from.children()) {
            List<PlanNode> rest = child.isSubplan() || child.is("Aggregate", "WindowAgg", "SetOp", "Limit")
                    ? List.of()
                    : wayToScan(child);
            if (!rest.isEmpty()) {
                return Stream.concat(Stream.of(from), rest.stream()).toList();
            }
        }
        return List.of();
    }

    /** An index is read backwards as well, so directions matter only where they differ. */
    private List<Key> sortKeys(PlanNode sort) {
        if (sort.isWideSort()) {
            return List.of();
        }
        List<Key> keys = new ArrayList<>();
        for (String text : sort.sortKeys()) {
            Matcher parts = SORT_KEY.matcher(text);
            Key key = parts.matches() ? Key.of(new Condition(parts.group(1)), scan) : null;
            if (key == null) {
                break;
            }
            keys.add(key.with(parts.group(2)));
        }
        return keys.stream().allMatch(key -> key.options().equals(" DESC"))
                ? keys.stream().map(key -> key.with("")).toList()
                : keys;
    }

    /** A scan that goes through an index only for its order, and filters what it finds. */
    private List<Key> keysOfScannedIndex() {
        return table.ownIndexes().stream()
                .filter(index -> index.name().equals(scan.index()) && !equalities.isEmpty() && scan.isFullScan())
                .flatMap(index -> index.keys().stream())
                .map(key -> new Key(key, table.columns().containsKey(key), ""))
                .toList();
    }

    /** With {@code onlyFew}, those of joins that want few of the table's rows for few of the other side's. */
    private Stream<Key> joinKeys(boolean onlyFew) {
        return root.all()
                .filter(join -> !onlyFew
                        || (join.rows() <= FEW * table.rows()
                                && join.children().stream()
                                        .filter(side ->
                                                !side.isSubplan() && side.all().noneMatch(scan::equals))
                                        .allMatch(side -> side.rows() <= FEW_LOOKUPS * table.rows())))
                .flatMap(join -> join.joinConditions().stream())
                .map(Condition::comparison)
                .filter(comparison ->
                        comparison != null && comparison.operator().equals("="))
                .flatMap(comparison -> Stream.of(comparison.left(), comparison.right()))
                .flatMap(operand -> Stream.ofNullable(Key.of(operand, scan)));
    }

    private NewIndex btree(List<Key> equal, List<Key> then) {
        List<Key> keys = new ArrayList<>(equal);
        then.stream()
                .filter(key -> equal.stream().noneMatch(first -> first.isSameAs(key.expression())))
                .forEach(keys::add);
        return new NewIndex(table, false, List.copyOf(keys), equal.size());
    }

    private static void addOnce(List<Key> keys, Key key) {
        if (!keys.contains(key)) {
            keys.add(key);
        }
    }

    private String typeOf(Key key) {
        Table.Column column = table.columns().get(key.expression());
        return column == null ? "" : column.type();
    }

    /** The server has no statistics for an expression, which mostly stands for a name or the like. */
    private double distinct(Key key) {
        Table.Column column = table.columns().get(key.expression());
        return column == null || column.distinct() == 0 ? table.rows() : column.distinct();
    }
}
