package io.jdbcstat.cli.server;

import io.jdbcstat.common.text.PlainText;
import io.jdbcstat.show.text.Page;
import io.jdbcstat.sql.display.SqlLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** A plan for the terminal. */
public final class PlanText {
    static final int MAX_PROSE_WIDTH = 100;

    private PlanText() {}

    /** The plan's own lines are never wrapped, since their indentation is its structure. */
    public static List<String> lines(GenericPlan plan, int width) {
        int prose = Math.min(width, MAX_PROSE_WIDTH);
        List<String> lines =
                new ArrayList<>(new Page(prose).add(plan.cautions()).lines());
        if (!lines.isEmpty()) {
            lines.add("");
        }
        SqlLayout.of(Objects.requireNonNullElse(plan.sql(), ""), prose)
                .lines()
                .forEach(line -> lines.add(PlainText.line(line)));
        lines.add("");
        plan.lines().forEach(line -> lines.add(PlainText.line(line)));
        lines.add("");
        lines.addAll(new Page(prose).add(plan.notes()).say(GenericPlan.CAVEAT).lines());
        return lines;
    }
}
