package io.jdbcstat.cli.server.advice;

import io.jdbcstat.cli.server.Advice;
import io.jdbcstat.cli.server.SeenStatement;
import io.jdbcstat.cli.server.StatsText;
import io.jdbcstat.cli.server.advice.IndexChooser.Choice;
import io.jdbcstat.cli.server.plan.Condition;
import io.jdbcstat.cli.server.plan.PlanNode;
import io.jdbcstat.cli.server.plan.Table;
import io.jdbcstat.show.text.Units;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.analysis.Period;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** Words the advice for an index: its DDL, what it rests on, and what it will cost to keep. */
record IndexAdvice(Snapshot snapshot, boolean lacksTrigrams) {
    /** The {@code choices} are those of one index, the weightiest first. */
    Advice of(List<Choice> choices) {
        Choice shown = choices.stream()
                .filter(choice -> choice.proof() != null)
                .findFirst()
                .orElse(choices.get(0));
        NewIndex index = shown.index();
        List<String> ddl = new ArrayList<>(index.ddl());
        if (lacksTrigrams && index.keys().get(0).options().endsWith(NewIndex.TRIGRAM_CLASS)) {
            ddl.add(0, "CREATE EXTENSION IF NOT EXISTS pg_trgm;");
        }
        return new Advice(
                Advice.Kind.INDEX,
                "Index on " + index.title(),
                List.of(
                        shown.evidence(),
                        "Its size is roughly " + StatsText.bytes(index.bytes()) + ", for "
                                + Units.number(index.table().rootRows()) + " rows.",
                        writes(index.table(), shown.plan().statement().key().db())),
                String.join("\n", ddl),
                shown.proof(),
                choices.stream()
                        .map(choice -> choice.plan().statement())
                        .distinct()
                        .toList(),
                null);
    }

    static Advice withoutDdl(PlanNode scan, Condition expression, SeenStatement statement) {
        String table = Objects.requireNonNull(scan.table()).root();
        return new Advice(
                Advice.Kind.INDEX,
                "Index on an expression of " + table,
                List.of(
                        "Each call scans " + table + " to test " + expression.withoutAliases() + ".",
                        "Unproven, and without DDL, since the expression has a literal that jdbcstat never keeps: create"
                                + " an index on it as the application writes it."),
                null,
                null,
                List.of(statement),
                null);
    }

    private String writes(Table table, String db) {
        String name =
                table.root().replaceFirst("^(?:" + Condition.NAME + ")\\.", "").replace("\"", "");
        Pattern write =
                Pattern.compile("(?:^|\\()(?:insert into|update|delete from|merge into) (?:only )?(?:\\S+\\.)?\"?"
                        + Pattern.quote(name) + "\"? ");
        double calls = snapshot.statements().stream()
                .filter(row -> row.key().db().equals(db)
                        && write.matcher(row.query() + " ").find())
                .mapToDouble(row -> Math.max(row.exec().count(), row.batchEntries()))
                .sum();
        return (calls == 0
                        ? "The application was not seen to write the table"
                        : "The application writes the table "
                                + Units.number(Period.whole(snapshot).perClockSecond(calls)) + " times a second")
                + "; the server has counted " + Units.number(table.rowsWritten()) + " rows written by all clients"
                + (table.countedSince() == null
                        ? "."
                        : " since " + table.countedSince().truncatedTo(ChronoUnit.SECONDS) + ".");
    }
}
