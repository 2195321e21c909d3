package io.jdbcstat.cli.server.advice;

import io.jdbcstat.cli.server.plan.Condition;
import io.jdbcstat.cli.server.plan.PlanNode;
import io.jdbcstat.cli.server.plan.Table;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One key of an index.
 *
 * @param expression a column's name, or an expression over the table's columns, as the server wrote it
 * @param options an operator class or a direction, with a space before it; mostly empty
 */
record Key(String expression, boolean isColumn, String options) {
    static final String PATTERN_CLASS = " text_pattern_ops";

    /** A column that is converted, such as {@code (id)::numeric}. */
    static final Pattern CAST = Pattern.compile("\\((" + Condition.NAME + ")\\)::([^()]+)");

    /** Null unless the operand depends on the scanned table's row alone. */
    static @Nullable Key of(Condition operand, PlanNode scan) {
        if (!operand.namesOnly(scan.alias())
                || !operand.parameters().isEmpty()
                || operand.text().matches("(?s).*(Sub|Init)Plan .*")) {
            return null;
        }
        Table table = Objects.requireNonNull(scan.table());
        String expression = operand.withoutAliases();
        Matcher cast = CAST.matcher(expression);
        if (cast.matches() && isOnlyRelabelled(table.columns().get(cast.group(1)), cast.group(2))) {
            expression = cast.group(1);
        }
        return new Key(expression, table.columns().containsKey(expression), "");
    }

    /** A varchar is compared as text, which changes nothing and keeps its index. */
    static boolean isOnlyRelabelled(Table.@Nullable Column column, String type) {
        return column != null
                && (column.type().equals(type) || (column.type().equals("character varying") && type.equals("text")));
    }

    Key with(String otherOptions) {
        return new Key(expression, isColumn, otherOptions);
    }

    String ddl() {
        return (isColumn || expression.matches("\\w+\\([^()]*(\\([^()]*\\)[^()]*)*\\)")
                        ? expression
                        : "(" + expression + ")")
                + options;
    }

    /** The catalog and a plan differ in their brackets. */
    boolean isSameAs(String otherExpression) {
        return expression.replaceAll("[() ]", "").equals(otherExpression.replaceAll("[() ]", ""));
    }
}
