package io.jdbcstat.cli.gate;

import io.jdbcstat.common.text.PlainText;
import java.util.ArrayList;
import java.util.List;

/** A verdict for a terminal or a build's log, where the end is read first. */
public final class VerdictText {
    private VerdictText() {}

    public static List<String> lines(Verdict verdict) {
        List<String> lines = new ArrayList<>();
        List<OutcomeGroup> groups = OutcomeGroup.of(verdict);
        for (int i = groups.size() - 1; i >= 0; i--) {
            OutcomeGroup group = groups.get(i);
            lines.add(group.heading() + ":");
            group.shown().forEach(outcome -> lines(outcome).forEach(line -> lines.add("  " + line)));
            if (group.hidden() > 0) {
                lines.add("  and " + group.hidden() + " more");
            }
            lines.add("");
        }
        lines.add(verdict.summary());
        lines.addAll(closing(verdict));
        return lines;
    }

    static List<String> lines(Outcome outcome) {
        List<String> lines = new ArrayList<>();
        lines.add(outcome.scope().title() + outcome.remark());
        for (Difference difference : outcome.differences()) {
            lines.add("  " + difference.what() + ": " + difference.statement());
            if (difference.callSite() != null) {
                lines.add("    at " + difference.callSite());
            }
        }
        return lines.stream().map(PlainText::line).toList();
    }

    static List<String> closing(Verdict verdict) {
        List<String> lines = new ArrayList<>(verdict.remarks());
        if (!verdict.advice().isEmpty()) {
            lines.add(verdict.advice());
            lines.add("  " + PlainText.line(verdict.acceptCommand()));
        }
        return lines;
    }
}
