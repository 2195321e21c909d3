package io.jdbcstat.show.text;

import static java.util.stream.Collectors.toMap;

import io.jdbcstat.common.text.PlainText;
import io.jdbcstat.sql.display.ShortSql;
import io.jdbcstat.stats.StatementKey;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** The last columns of a table whose rows are of statements. No two statements read alike in them. */
final class StatementColumns {
    private StatementColumns() {}

    /** The text, after the database if one text went to several. */
    static <R> TextTable<R> add(
            TextTable<R> table, List<R> rows, Function<R, StatementKey> key, Function<R, String> query) {
        List<StatementKey> keys = rows.stream().map(key).distinct().toList();
        Map<String, String> targets = DatabaseText.labelsOf(keys);
        if (targets.size() > 1
                && keys.stream().map(StatementKey::queryId).distinct().count() < keys.size()) {
            table.left("db", row -> targets.get(DatabaseText.target(key.apply(row))));
        }
        return text(table, rows, key, query);
    }

    static <R> TextTable<R> text(
            TextTable<R> table, List<R> rows, Function<R, StatementKey> key, Function<R, String> query) {
        if (rows.stream().anyMatch(row -> !key.apply(row).toplevel())) {
            table.left("", row -> key.apply(row).toplevel() ? "" : "(nested)");
        }
        return table.subjectByRow("query", row -> query.apply(row), (all, width) -> {
            Map<Long, String> forms = ShortSql.byId(
                    all.stream()
                            .collect(toMap(
                                    row -> key.apply(row).queryId(),
                                    row -> PlainText.line(query.apply(row)),
                                    (one, same) -> one)),
                    width);
            return row -> Objects.requireNonNull(forms.get(key.apply(row).queryId()));
        });
    }
}
