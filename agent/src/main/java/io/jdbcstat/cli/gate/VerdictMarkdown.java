package io.jdbcstat.cli.gate;

import io.jdbcstat.cli.gate.Outcome.Status;
import io.jdbcstat.common.text.PlainText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * A verdict for a pull request. Users' text stands only in code spans, where nothing is markup, a link or a mention.
 * It has lists and no tables, in which a bar would end a cell even inside a span.
 */
public final class VerdictMarkdown {
    private static final Pattern BACKTICKS = Pattern.compile("`+");

    // GitHub refuses a comment of over 65,536 characters. The two lists that fail and the three that pass take at most
    // 54,000, and the rest is a few sentences and one command.
    private static final int FAILING_LIST_CHARS = 24_000;
    private static final int PASSING_LIST_CHARS = 2_000;
    private static final int MAX_COMMAND_CHARS = 2_000;

    private static final int MAX_SUBITEMS = 10;
    private static final int MAX_SPAN_COLUMNS = 400;

    private VerdictMarkdown() {}

    public static List<String> lines(Verdict verdict) {
        List<String> lines = new ArrayList<>(List.of("### SQL gate", "", "**" + verdict.summary() + "**"));
        addList(Status.FAILED, verdict.outcomes(Status.FAILED), VerdictMarkdown::item, FAILING_LIST_CHARS, lines);
        addList(Status.REWORDED, verdict.textChanges(), VerdictMarkdown::item, FAILING_LIST_CHARS, lines);
        for (Status status : List.of(Status.CHANGED, Status.NEW, Status.NOT_RUN)) {
            addList(status, verdict.outcomes(status), VerdictMarkdown::item, PASSING_LIST_CHARS, lines);
        }
        verdict.remarks().forEach(remark -> lines.addAll(List.of("", remark)));
        if (!verdict.advice().isEmpty()) {
            String command = PlainText.line(verdict.acceptCommand());
            lines.addAll(List.of("", verdict.advice()));
            lines.addAll(command.length() <= MAX_COMMAND_CHARS ? List.of("", "    " + command) : List.of());
        }
        return lines;
    }

    /** As many whole items as fit. */
    private static <T> void addList(
            Status status, List<T> all, Function<T, List<String>> toItem, int maxChars, List<String> lines) {
        if (all.isEmpty()) {
            return;
        }
        lines.addAll(List.of("", "#### " + status.heading, ""));
        int chars = 0;
        for (int i = 0; i < all.size(); i++) {
            List<String> item = toItem.apply(all.get(i));
            chars += item.stream().mapToInt(line -> line.length() + 1).sum();
            if (chars > maxChars) {
                lines.add("- and " + (all.size() - i) + " more");
                return;
            }
            lines.addAll(item);
        }
    }

    private static List<String> item(Outcome outcome) {
        return item(title(outcome.scope()) + outcome.remark(), outcome.differences(), difference -> {
            String what = difference.fails() ? "**" + difference.what() + "**" : difference.what();
            String site = difference.callSite() == null ? "" : " at " + code(difference.callSite());
            return what + ": " + code(difference.statement()) + site;
        });
    }

    private static List<String> item(Map.Entry<TextChange, List<Scope>> entry) {
        TextChange change = entry.getKey();
        return item(
                code(change.shortText()) + " " + change.describe(VerdictMarkdown::code) + ", in "
                        + Counts.describe(entry.getValue()),
                entry.getValue(),
                VerdictMarkdown::title);
    }

    private static <T> List<String> item(String head, List<T> subitems, Function<T, String> toLine) {
        List<String> lines = new ArrayList<>(List.of("- " + head));
        subitems.stream().limit(MAX_SUBITEMS).forEach(subitem -> lines.add("  - " + toLine.apply(subitem)));
        if (subitems.size() > MAX_SUBITEMS) {
            lines.add("  - and " + (subitems.size() - MAX_SUBITEMS) + " more");
        }
        return lines;
    }

    private static String title(Scope scope) {
        return scope.equals(Scope.RUN) ? scope.title() : scope.kind().word() + " " + code(scope.name());
    }

    /** Only a run of as many backticks ends a span, and one space at each end is dropped. */
    private static String code(String text) {
        String line = PlainText.line(text, MAX_SPAN_COLUMNS);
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
