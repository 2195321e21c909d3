package io.jdbcstat.cli.gate;

import io.jdbcstat.common.text.PlainText;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A verdict for a pull request. Users' text stands only in code spans, where nothing is markup, a link or a mention.
 * It has lists and no tables, in which a bar would end a cell even inside a span.
 */
public final class VerdictMarkdown {
    private static final Pattern BACKTICKS = Pattern.compile("`+");

    private VerdictMarkdown() {}

    public static List<String> lines(Verdict verdict) {
        List<String> lines = new ArrayList<>(List.of("### SQL gate", "", "**" + verdict.summary() + "**"));
        for (OutcomeGroup group : OutcomeGroup.of(verdict)) {
            lines.addAll(List.of("", "#### " + group.heading(), ""));
            group.shown().forEach(outcome -> add(outcome, lines));
            if (group.hidden() > 0) {
                lines.add("- and " + group.hidden() + " more");
            }
        }
        verdict.remarks().forEach(remark -> lines.addAll(List.of("", remark)));
        if (!verdict.advice().isEmpty()) {
            lines.addAll(List.of("", verdict.advice(), "", "    " + PlainText.line(verdict.acceptCommand())));
        }
        return lines;
    }

    private static void add(Outcome outcome, List<String> lines) {
        Scope scope = outcome.scope();
        String title = scope.equals(Scope.RUN) ? scope.title() : scope.kind().word() + " " + code(scope.name());
        lines.add("- " + title + outcome.remark());
        for (Difference difference : outcome.differences()) {
            String what = difference.fails() ? "**" + difference.what() + "**" : difference.what();
            String site = difference.callSite() == null ? "" : " at " + code(difference.callSite());
            lines.add("  - " + what + ": " + code(difference.statement()) + site);
        }
    }

    /** Only a run of as many backticks ends a span, and one space at each end is dropped. */
    private static String code(String text) {
        String line = PlainText.line(text);
        int longest = BACKTICKS
                .matcher(line)
                .results()
                .mapToInt(run -> run.end() - run.start())
                .max()
                .orElse(0);
        String fence = "`".repeat(longest + 1);
        String space = longest > 0 || line.isEmpty() ? " " : "";
        return fence + space + line + space + fence;
    }
}
