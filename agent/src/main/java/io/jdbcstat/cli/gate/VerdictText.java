package io.jdbcstat.cli.gate;

import io.jdbcstat.cli.gate.Outcome.Status;
import io.jdbcstat.common.text.PlainText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A verdict for a terminal or a build's log, where the end is read first. */
public final class VerdictText {
    private static final int MAX_PASSING = 20;
    private static final int MAX_SCOPES_OF_A_CHANGE = 5;

    private VerdictText() {}

    public static List<String> lines(Verdict verdict) {
        List<String> lines = new ArrayList<>();
        for (Status status : List.of(Status.NOT_RUN, Status.NEW, Status.CHANGED)) {
            lines.addAll(section(verdict, status, MAX_PASSING));
        }
        lines.addAll(changedTexts(verdict));
        lines.addAll(section(verdict, Status.FAILED, Integer.MAX_VALUE));
        lines.add(verdict.summary());
        lines.addAll(closing(verdict));
        return lines;
    }

    private static List<String> section(Verdict verdict, Status status, int most) {
        List<Outcome> all = verdict.outcomes(status);
        List<String> lines = new ArrayList<>();
        all.stream().limit(most).forEach(outcome -> lines(outcome).forEach(line -> lines.add("  " + line)));
        if (all.size() > most) {
            lines.add("  and " + (all.size() - most) + " more");
        }
        return headed(status, lines);
    }

    /** Each is told once, and not under each test that sends it. */
    private static List<String> changedTexts(Verdict verdict) {
        List<String> lines = new ArrayList<>();
        for (Map.Entry<TextChange, List<Scope>> change : verdict.textChanges()) {
            List<Scope> scopes = change.getValue();
            lines(change.getKey()).forEach(line -> lines.add("  " + line));
            lines.add("    in " + Counts.describe(scopes) + (scopes.contains(Scope.RUN) ? "" : ":"));
            scopes.stream()
                    .filter(scope -> !scope.equals(Scope.RUN))
                    .limit(MAX_SCOPES_OF_A_CHANGE)
                    .forEach(scope -> lines.add("      " + PlainText.line(scope.title())));
            if (scopes.size() > MAX_SCOPES_OF_A_CHANGE) {
                lines.add("      and " + (scopes.size() - MAX_SCOPES_OF_A_CHANGE) + " more");
            }
        }
        return headed(Status.REWORDED, lines);
    }

    private static List<String> headed(Status status, List<String> body) {
        List<String> lines = new ArrayList<>(body);
        if (!body.isEmpty()) {
            lines.add(0, status.heading + ":");
            lines.add("");
        }
        return lines;
    }

    static List<String> lines(TextChange change) {
        return List.of(PlainText.line(change.shortText()), "  " + change.describe(PlainText::line));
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
