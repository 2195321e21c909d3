package io.jdbcstat.show.text;

import static io.jdbcstat.show.text.Units.duration;

import io.jdbcstat.stats.RequestExample;
import io.jdbcstat.stats.RequestStep;
import io.jdbcstat.stats.analysis.Waterfall;
import io.jdbcstat.stats.analysis.Waterfall.Line;
import java.util.List;

/** An example request, step by step. */
final class StepText {
    private StepText() {}

    static void add(Page page, RequestExample example, Catalog catalog) {
        Waterfall waterfall = Waterfall.of(example);
        if (waterfall.lines().isEmpty()) {
            return;
        }
        TextTable<Line> table = new TextTable<Line>().tight();
        if (waterfall.hasThreads()) {
            table.right("thread", line -> thread(line.step()));
        }
        table.right("start", line -> duration(line.step().offset()))
                .right("calls", line -> Long.toString(line.step().calls()))
                .right("exec", line -> duration(line.step().totalExecTime()))
                .right("rows", line -> Long.toString(line.step().rows()))
                .right("gap", line -> Phrases.duration(line.step().gap()));
        if (waterfall.hasLoops()) {
            table.right("loop", Line::loop);
        }
        StatementColumns.add(
                table,
                waterfall.lines(),
                line -> line.step().key(),
                line -> catalog.query(line.step().key().queryId()));
        List<String> lines = table.lines(waterfall.lines(), page.width());
        page.say(lines.get(0))
                .say("(" + duration(waterfall.before()) + " before the first statement)")
                .add(lines.subList(1, lines.size()))
                .say("(" + duration(waterfall.after())
                        + (example.missingSteps() == 0
                                ? " after the last statement)"
                                : " with " + Phrases.plural(example.missingSteps(), "more step")
                                        + ", which were not kept)"));
    }

    private static String thread(RequestStep step) {
        return step.thread() == RequestStep.SEVERAL_THREADS ? "several" : Long.toString(step.thread());
    }
}
