package io.jdbcstat.cli.server.plan;

import io.jdbcstat.cli.server.GenericPlan;
import io.jdbcstat.cli.server.SeenStatement;
import io.jdbcstat.cli.server.StatsText;
import io.jdbcstat.show.text.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A statement's plan for one way of binding it.
 *
 * @param boundAt the line that binds it in this way
 * @param types of its parameters, as the server names them
 * @param scanIsConfirmed whether the server's blocks show that its sequential scan does happen
 */
public record Planned(
        SeenStatement statement,
        PlannableSql sql,
        @Nullable String boundAt,
        Surroundings surroundings,
        List<String> types,
        List<String> lines,
        PlanNode root,
        List<Caution> cautions,
        boolean scanIsConfirmed) {

    public double expectedRows() {
        return Fit.expectedRows(root);
    }

    public GenericPlan shown() {
        List<String> notes = new ArrayList<>();
        root.scansOfLargeTables().stream()
                .filter(scan -> scan.is("Seq Scan"))
                .map(Planned::scanNote)
                .distinct()
                .forEach(notes::add);
        root.all()
                .filter(node -> node.is("Unique"))
                .flatMap(unique -> unique.children().stream())
                .filter(sort -> sort.isWideSort() && !sort.scansOfLargeTables().isEmpty())
                .findFirst()
                .ifPresent(sort -> notes.add("To remove duplicates, it first sorts all its rows by "
                        + sort.sortKeys().size() + " columns. If no row can come twice, take DISTINCT out."));
        if (sql.typesAreKnown() && sql.parameters().stream().anyMatch(Value::hasType)) {
            notes.add("Planned with the application's types: "
                    + IntStream.range(0, types.size())
                            .filter(i -> sql.parameters().get(i).hasType())
                            .mapToObj(i -> "$" + (i + 1) + " " + types.get(i))
                            .collect(Collectors.joining(", "))
                    + ".");
        }
        if (statement.bindings().size() > 1) {
            notes.add("It is bound in " + statement.bindings().size() + " ways, of which this costs the most"
                    + (boundAt == null ? "." : ", at " + boundAt + "."));
        }
        notes.addAll(sql.notes());
        if (statement.meanBlocksPerCall() == null) {
            notes.add("pg_stat_statements has no figures for it, so the plan was not checked against its blocks.");
        }
        return new GenericPlan(sql.text(), cautions.stream().map(Caution::text).toList(), lines, notes, null);
    }

    private static String scanNote(PlanNode scan) {
        Table table = Objects.requireNonNull(scan.table());
        return "Sequential scan of " + table.name() + ", about " + Units.number(table.rows()) + " rows in "
                + StatsText.bytes(table.bytes())
                + (scan.filter().isEmpty()
                        ? ", with no filter of its own."
                        : ", to find "
                                + scan.filter().stream().map(Condition::text).collect(Collectors.joining(" AND "))
                                + ".");
    }
}
