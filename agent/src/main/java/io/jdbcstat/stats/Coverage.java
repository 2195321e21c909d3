package io.jdbcstat.stats;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * How much of the time that was asked for a snapshot knows.
 *
 * @param ofPeriod true if all its figures are the sums of that time, which come without findings, examples and stacks.
 *     False if they are those of a whole run, and only the windows and incidents follow the time asked for
 * @param kept when at least one JVM was watched, oldest first
 * @param unreadable a line for each file that had to be left out
 */
public record Coverage(Span asked, boolean ofPeriod, List<Span> kept, List<Mark> marks, List<String> unreadable) {
    /** Less than this between two kept stretches is the time that it takes to close a minute. */
    private static final Duration LEAST_GAP = Duration.ofSeconds(2);

    public Coverage {
        kept = joined(kept);
    }

    /** Of the sum of two JVMs' periods. */
    public Coverage plus(Coverage other) {
        return new Coverage(
                asked.reaching(other.asked),
                ofPeriod && other.ofPeriod,
                Stream.concat(kept.stream(), other.kept.stream()).toList(),
                Stream.concat(marks.stream(), other.marks.stream())
                        .sorted(Comparator.comparing(Mark::at))
                        .toList(),
                Stream.concat(unreadable.stream(), other.unreadable.stream()).toList());
    }

    /** The parts of the time asked for of which nothing is known, oldest first. */
    public List<Span> gaps() {
        List<Span> gaps = new ArrayList<>();
        Instant reached = asked.from();
        for (Span span : kept) {
            gaps.add(new Span(reached, span.from()).within(asked));
            reached = span.to();
        }
        gaps.add(new Span(reached, asked.to()).within(asked));
        gaps.removeIf(gap -> gap.length().compareTo(LEAST_GAP) < 0);
        return gaps;
    }

    public long missingMs() {
        return gaps().stream().mapToLong(gap -> gap.length().toMillis()).sum();
    }

    private static List<Span> joined(List<Span> spans) {
        List<Span> joined = new ArrayList<>();
        for (Span span : spans.stream().sorted(Comparator.comparing(Span::from)).toList()) {
            int last = joined.size() - 1;
            if (last >= 0 && span.from().isBefore(joined.get(last).to().plus(LEAST_GAP))) {
                joined.set(last, joined.get(last).reaching(span));
            } else {
                joined.add(span);
            }
        }
        return List.copyOf(joined);
    }
}
