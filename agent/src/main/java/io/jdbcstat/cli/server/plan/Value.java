package io.jdbcstat.cli.server.plan;

import io.jdbcstat.sql.ValueTypes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is known of one value of a statement.
 *
 * @param type as the snapshot names it, and so not to be trusted
 * @param marks the words that follow the type there
 * @param standIn SQL of our own that is sent in its place; null if it stays a parameter
 */
public record Value(
        String type, List<String> marks, @Nullable String standIn) {
    static final Value UNKNOWN = new Value(ValueTypes.UNKNOWN, List.of(), null);

    static Value parse(String entry) {
        List<String> words = List.of(entry.split(" ", -1));
        return new Value(words.get(0), words.subList(1, words.size()), null);
    }

    public boolean hasType() {
        return !type.equals(ValueTypes.UNKNOWN);
    }

    public boolean isLiteral() {
        return marks.contains(ValueTypes.LITERAL);
    }

    Value withType(String other) {
        return new Value(other, marks, standIn);
    }

    Value standingIn(String sql) {
        return new Value(type, marks, sql);
    }
}
