package io.jdbcstat.cli.server.plan;

import io.jdbcstat.cli.server.SeenStatement;
import io.jdbcstat.show.text.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds a plan against what the statement is measured to do: the blocks that the server counts, and the rows that we
 * do. Plans are rough, so only a difference of an order of magnitude or more counts.
 */
final class Fit {
    private static final String NOT_THE_ONE = "This is not the plan that runs: ";

    /** What a lookup in an index may touch. */
    private static final double FEW_BLOCKS = 8;

    /** Where no index could be in use unseen, a scan fits if calls touch this part of its table beyond what lookups would.
     * The earlier ones may be from before an index was lost. */
    private static final double LEAST_PART = 1 / 25.0;

    /** The planner charges less than one for a block that it expects in the cache, as in an inner loop. */
    private static final double MOST_BLOCKS_PER_COST = 15;

    /** A written row touches each index of its table. */
    private static final double MOST_BLOCKS_PER_ROW = 30;

    private static final double MANY_ROWS = 1000;
    private static final double FAR_OFF = 100;
    private static final Pattern CONSTANT = Pattern.compile("'|(?<![\\w$\"])\\d");

    private final PlanNode plan;
    private final SeenStatement statement;

    /** The largest table that the plan is sure to go through; null if there is none. */
    private final @Nullable Table scanned;

    private final List<String> hiddenIndexes;

    Fit(PlanNode plan, SeenStatement statement) {
        this.plan = plan;
        this.statement = statement;
        this.scanned = certain(plan)
                .filter(node -> node.is("Seq Scan"))
                .map(PlanNode::table)
                .filter(table -> table != null && table.isLarge())
                .max(Comparator.comparingDouble(Table::blocks))
                .orElse(null);
        this.hiddenIndexes = plan.scansOfLargeTables().stream()
                .flatMap(scan -> hiddenIndexes(plan, scan))
                .distinct()
                .toList();
    }

    /** Whether the server's blocks show that the plan's sequential scan does happen. */
    boolean scanIsConfirmed() {
        Double blocks = statement.mostBlocksPerCall();
        if (scanned == null || blocks == null) {
            return false;
        }
        double most = scanned.blocks() / 2;
        double ofLookups = FEW_BLOCKS + 2 * Objects.requireNonNullElse(statement.rowsPerCall(), 0.0);
        return blocks >= (hiddenIndexes.isEmpty() ? Math.min(most, ofLookups + LEAST_PART * scanned.blocks()) : most);
    }

    List<Caution> cautions() {
        List<Caution> cautions = new ArrayList<>();
        if (!plan.scansOfLargeTables().isEmpty()) {
            Caution blocks = ofBlocks();
            Stream.ofNullable(blocks != null ? blocks : ofRows()).forEach(cautions::add);
            hiddenIndexes.forEach(index -> cautions.add(new Caution(
                    "A hidden literal or value can change the plan: with the right one, the application's"
                            + " may use the index " + index + ".",
                    !scanIsConfirmed())));
        }
        return cautions;
    }

    private @Nullable Caution ofBlocks() {
        Double blocks = statement.meanBlocksPerCall();
        if (blocks == null) {
            return null;
        }
        String counted = "the server counts " + Units.number(blocks) + " blocks for each call";
        if (scanned != null && !scanIsConfirmed()) {
            String scan = "the " + Units.number(scanned.blocks()) + " blocks of " + scanned.name();
            return new Caution(
                    stopsEarly(plan)
                            ? "Calls do not read " + scan + ": " + counted
                                    + ". Either the limit stops the scan early, or" + " this is not the plan that runs."
                            : NOT_THE_ONE + "it reads " + scan + ", but " + counted + ".",
                    true);
        }
        double rows = Objects.requireNonNullElse(statement.rowsPerCall(), 0.0);
        if (blocks > MOST_BLOCKS_PER_COST * plan.cost() + MOST_BLOCKS_PER_ROW * rows + FEW_BLOCKS) {
            return new Caution(
                    NOT_THE_ONE + counted + ", far more than a cost of " + Units.number(plan.cost())
                            + " explains. Or else the plan has changed since the server began to count, or the rest is"
                            + " read by triggers, functions or large values.",
                    true);
        }
        return null;
    }

    private @Nullable Caution ofRows() {
        Double real = statement.rowsPerCall();
        double expected = expectedRows(plan);
        if (real == null || Math.max(real, expected) < MANY_ROWS) {
            return null;
        }
        String figures = "it expects " + Units.number(expected) + " rows, but a call has " + Units.number(real);
        if (expected > FAR_OFF * Math.max(1, real)) {
            return scanIsConfirmed()
                    ? new Caution("The scan is the one that runs, but its estimates are not: " + figures + ".", false)
                    : new Caution(NOT_THE_ONE + figures + ". The application's values are rarer than most.", true);
        }
        // A list is planned with one item, whatever its length.
        boolean hasList = statement.query().contains("...") || statement.query().contains("any (");
        return real > FAR_OFF * expected && !hasList
                ? new Caution(NOT_THE_ONE + figures + ". The application's values are commoner than most.", true)
                : null;
    }

    /** A write returns no rows, but changes those that it is given. */
    static double expectedRows(PlanNode plan) {
        return plan.children().stream()
                .filter(child -> plan.is("ModifyTable") && !child.isSubplan())
                .mapToDouble(PlanNode::rows)
                .findFirst()
                .orElse(plan.rows());
    }

    /** Those that only a constant lets the planner use, on a column that the scan compares with a parameter. */
    private static Stream<String> hiddenIndexes(PlanNode plan, PlanNode scan) {
        List<Condition> unknown = scan.filter().stream()
                .filter(condition -> !condition.parameters().isEmpty())
                .toList();
        return Objects.requireNonNull(scan.table()).ownIndexes().stream()
                .filter(index -> !plan.uses(index.name()))
                .filter(index -> unknown.stream().anyMatch(condition -> mayServe(index, condition)))
                .map(Table.Index::name);
    }

    private static boolean mayServe(Table.Index index, Condition condition) {
        List<String> parts = new ArrayList<>();
        Stream.ofNullable(index.predicate()).forEach(parts::add);
        boolean isPattern = condition.text().contains(" ~~");
        index.keys().stream()
                .filter(key -> isPattern || CONSTANT.matcher(key).find())
                .forEach(parts::add);
        return condition.columns().stream().anyMatch(column -> {
            Pattern name = Pattern.compile("(?<![\\w$])" + Pattern.quote(column.name()) + "(?![\\w$])");
            return parts.stream().anyMatch(part -> name.matcher(part).find());
        });
    }

    /** Whether it has a limit, and nothing that must see all rows first. */
    private static boolean stopsEarly(PlanNode plan) {
        return plan.all().anyMatch(node -> node.is("Limit"))
                && plan.all().noneMatch(node -> node.is("Sort", "Aggregate", "Hash"));
    }

    /** A subquery may never run, and values prune partitions. */
    private static Stream<PlanNode> certain(PlanNode node) {
        return node.isSubplan() || node.is("Append", "Merge Append")
                ? Stream.of()
                : Stream.concat(Stream.of(node), node.children().stream().flatMap(Fit::certain));
    }
}
