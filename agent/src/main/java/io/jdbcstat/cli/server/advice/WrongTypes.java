package io.jdbcstat.cli.server.advice;

import io.jdbcstat.cli.server.Advice;
import io.jdbcstat.cli.server.ServerException;
import io.jdbcstat.cli.server.plan.Condition;
import io.jdbcstat.cli.server.plan.Condition.Comparison;
import io.jdbcstat.cli.server.plan.PlanNode;
import io.jdbcstat.cli.server.plan.Planned;
import io.jdbcstat.cli.server.plan.Planner;
import io.jdbcstat.cli.server.plan.Table;
import io.jdbcstat.cli.server.plan.Value;
import io.jdbcstat.show.text.Units;
import io.jdbcstat.sql.ValueTypes;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/**
 * The parameters whose type makes the server convert a column, which no index on that column survives. One is wrong if
 * the conversion goes when the server may choose its type.
 *
 * @param corrected the plan with the right types
 */
record WrongTypes(Planned original, Planned corrected, List<Conversion> conversions) {
    private static final double GAIN = 2;

    private static final Map<String, String> SETTERS =
            Map.of("bigint", "setLong", "integer", "setInt", "smallint", "setShort", "numeric", "setBigDecimal");

    /** A column that is converted to be compared with the parameter of that number. */
    record Conversion(String table, String column, String columnType, int parameter) {}

    static WrongTypes in(Planned plan, Planner planner) throws SQLException {
        Planned corrected = plan;
        List<Conversion> wrong = new ArrayList<>();
        for (Conversion suspect : conversions(plan)) {
            try {
                Planned relaxed = planner.replan(plan, corrected.sql().withType(suspect.parameter, ValueTypes.UNKNOWN));
                if (!conversionsOf(relaxed).contains(suspect)) {
                    corrected = relaxed;
                    wrong.add(suspect);
                }
            } catch (ServerException needsItsType) {
                // Then the type is not wrong.
            }
        }
        return new WrongTypes(plan, corrected, wrong);
    }

    boolean defeatAnIndex() {
        return original.root().cost()
                >= Math.max(IndexChooser.LEAST_COST, GAIN * corrected.root().cost());
    }

    Advice advice() {
        Conversion first = conversions.get(0);
        List<String> sentences = new ArrayList<>();
        conversions.forEach(conversion -> sentences.addAll(describe(conversion)));
        Advice.Proof proof =
                new Advice.Proof(original.root().cost(), corrected.root().cost());
        sentences.add(
                defeatAnIndex()
                        ? "Proven by planning it with the right type: the cost falls from "
                                + Units.number(proof.costBefore()) + " to " + Units.number(proof.costAfter()) + "."
                        : "Until then, the index that is advised for it will not be used.");
        return new Advice(
                Advice.Kind.PARAMETER_TYPE,
                "Wrong type for " + first.table + "." + first.column,
                sentences,
                null,
                defeatAnIndex() ? proof : null,
                List.of(original.statement()),
                original.boundAt());
    }

    private List<String> describe(Conversion conversion) {
        boolean isLiteral =
                original.sql().parameters().get(conversion.parameter - 1).isLiteral();
        String type = original.types().get(conversion.parameter - 1);
        String setter = type.endsWith("[]")
                ? "an array of " + conversion.columnType
                : SETTERS.getOrDefault(conversion.columnType, "setObject(n, value, Types.OTHER)");
        return List.of(
                "$" + conversion.parameter + (isLiteral ? " is a literal of type " : " is bound as ") + type + ", but "
                        + conversion.table + "." + conversion.column + " is " + conversion.columnType
                        + ", so the server converts every row and can use no index on it.",
                isLiteral ? "Write it as a " + conversion.columnType + "." : "Bind it with " + setter + ".");
    }

    /** Those with a parameter that has a type of the application's. */
    private static List<Conversion> conversions(Planned plan) {
        List<Value> parameters = plan.sql().parameters();
        return conversionsOf(plan).stream()
                .filter(conversion -> conversion.parameter >= 1
                        && conversion.parameter <= parameters.size()
                        && parameters.get(conversion.parameter - 1).hasType())
                .toList();
    }

    private static List<Conversion> conversionsOf(Planned plan) {
        return plan.root().scansOfLargeTables().stream()
                .flatMap(scan -> scan.filter().stream()
                        .flatMap(condition -> condition.alternatives().stream())
                        .flatMap(condition -> condition.terms().stream())
                        .flatMap(condition -> Stream.ofNullable(condition.comparison()))
                        .flatMap(comparison -> Stream.of(comparison, comparison.flipped()))
                        .flatMap(comparison -> conversionsOf(comparison, scan)))
                .distinct()
                .toList();
    }

    private static Stream<Conversion> conversionsOf(Comparison comparison, PlanNode scan) {
        Condition operand = comparison.left();
        Matcher cast = Key.CAST.matcher(operand.withoutAliases());
        Table table = Objects.requireNonNull(scan.table());
        Table.Column column = operand.namesOnly(scan.alias()) && cast.matches()
                ? table.columns().get(cast.group(1))
                : null;
        return column == null || Key.isOnlyRelabelled(column, cast.group(2))
                ? Stream.of()
                : comparison.right().parameters().stream()
                        .map(parameter -> new Conversion(table.root(), cast.group(1), column.type(), parameter));
    }
}
