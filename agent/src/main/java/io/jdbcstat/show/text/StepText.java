package io.jdbcstat.show.text;

import static io.jdbcstat.show.text.Units.duration;

import io.jdbcstat.sql.display.ShortSql;
import io.jdbcstat.stats.RequestExample;
import io.jdbcstat.stats.analysis.Waterfall;
import io.jdbcstat.stats.analysis.Waterfall.Line;
import java.util.List;

/** An example request, step by step. */
final class StepText {
    private StepText() {}

    static void add(Page page, RequestExample example, Catalog catalog) {
        List<Line> lines = Waterfall.of(example);
        boolean loops = lines.size() < example.steps().size();
        TextTable<Line> table = new TextTable<Line>().tight();
        if (lines.stream().anyMatch(line -> line.thread() > 1)) {
            table.right("thread", line -> Long.toString(line.thread()));
        }
        table.right("start", line -> duration(line.start()))
                .right("calls", line -> Long.toString(line.calls()))
                .right("exec", line -> duration(line.exec()))
                .right("rows", line -> Long.toString(line.rows()))
                .right("gap", line -> Phrases.duration(line.gap()));
        if (loops) {
            table.right("loop", Line::loop);
        }
        if (!lines.isEmpty()) {
            page.add(table.subject("query", line -> catalog.query(line.key().queryId()), ShortSql::ofAll)
                    .lines(lines, page.width()));
        }
        if (example.missingSteps() > 0) {
            page.say("and " + Phrases.plural(example.missingSteps(), "more step") + ", which were not kept");
        }
    }
}
