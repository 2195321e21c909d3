package io.jdbcstat.show.text;

import io.jdbcstat.stats.Coverage;
import io.jdbcstat.stats.Mark;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.Span;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Says what a period lacks. */
public final class CoverageText {
    private static final int GAPS_NAMED = 3;
    private static final int MARKS_NAMED = 2;

    private CoverageText() {}

    /** None for a snapshot that no period was asked of. */
    public static List<String> warnings(Snapshot snapshot) {
        Coverage coverage = snapshot.coverage();
        return coverage == null ? List.of() : warnings(coverage);
    }

    /** Restarts and changes of label, in one line; none if there were none. */
    static List<String> marks(Snapshot snapshot) {
        Coverage coverage = snapshot.coverage();
        List<Mark> marks = coverage == null ? List.of() : coverage.marks();
        if (marks.isEmpty()) {
            return List.of();
        }
        List<String> latest = marks.subList(Math.max(0, marks.size() - MARKS_NAMED), marks.size()).stream()
                .map(mark -> Phrases.moment(mark.at()) + " " + mark.jvm()
                        + (mark.kind().equals(Mark.START) ? " started" : " got its label"))
                .toList();
        int earlier = marks.size() - latest.size();
        return List.of(String.join("; ", latest) + (earlier == 0 ? "" : "; and " + earlier + " such before"));
    }

    /** A line if the time asked for is not all kept, and one for each file that was left out. */
    public static List<String> warnings(Coverage coverage) {
        List<String> lines = new ArrayList<>();
        List<Span> gaps = coverage.gaps();
        if (coverage.kept().isEmpty()) {
            lines.add("Nothing is kept from " + span(coverage.asked()) + ".");
        } else if (!gaps.isEmpty()) {
            List<String> longest = gaps.stream()
                    .sorted(Comparator.comparing(Span::length).reversed())
                    .limit(GAPS_NAMED)
                    .sorted(Comparator.comparing(Span::from))
                    .map(CoverageText::span)
                    .toList();
            lines.add("Not all kept: " + Units.duration((double) coverage.missingMs()) + " of the "
                    + Units.duration((double) coverage.asked().length().toMillis()) + " asked for is missing, from "
                    + String.join(", ", longest)
                    + (gaps.size() > GAPS_NAMED
                            ? " and in " + Phrases.plural(gaps.size() - GAPS_NAMED, "shorter gap")
                            : "")
                    + ".");
        }
        coverage.unreadable().forEach(line -> lines.add("Left out: " + line));
        return lines;
    }

    /** The end has no date if that is the start's. */
    static String span(Span span) {
        boolean oneDay =
                span.from().truncatedTo(ChronoUnit.DAYS).equals(span.to().truncatedTo(ChronoUnit.DAYS));
        return Phrases.moment(span.from()) + " to " + (oneDay ? Phrases.clock(span.to()) : Phrases.moment(span.to()));
    }
}
