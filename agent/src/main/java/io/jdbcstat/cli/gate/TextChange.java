package io.jdbcstat.cli.gate;

import io.jdbcstat.common.text.PlainText;
import io.jdbcstat.sql.display.Rewording;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** A statement of the baseline, and the one that has taken its place. */
record TextChange(Statement before, Statement now) {
    private static final int MAX_PHRASES = 4;
    private static final int MAX_PHRASE_CHARS = 120;

    String shortText() {
        return Counts.shortTexts(List.of(now)).getOrDefault(now.text(), "");
    }

    /** As in "gained phone; lost fax". {@code quote} makes a piece of SQL safe. */
    String describe(UnaryOperator<String> quote) {
        Rewording how = Rewording.of(before.text(), now.text());
        List<String> parts = new ArrayList<>();
        if (!how.added().isEmpty()) {
            parts.add("gained " + list(how.added(), quote));
        }
        if (!how.dropped().isEmpty()) {
            parts.add("lost " + list(how.dropped(), quote));
        }
        if (parts.isEmpty()) {
            return before.text().equals(now.text())
                    ? "changed in the part that was cut"
                    : "has the same words in another order";
        }
        return String.join("; ", parts);
    }

    private static String list(List<String> phrases, UnaryOperator<String> quote) {
        return phrases.stream()
                        .limit(MAX_PHRASES)
                        .map(phrase -> quote.apply(PlainText.line(phrase, MAX_PHRASE_CHARS)))
                        .collect(Collectors.joining(" … "))
                + (phrases.size() > MAX_PHRASES ? " and more" : "");
    }
}
