package io.jdbcstat.cli;

import io.jdbcstat.cli.source.Source;
import io.jdbcstat.stats.Finding;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.Span;
import io.jdbcstat.stats.Window;
import io.jdbcstat.stats.analysis.Cut;
import io.jdbcstat.stats.analysis.Period;
import java.time.Duration;
import java.util.List;

/** Answers {@code --last} from a snapshot's own minutes, which know more, or from history where that reaches further. */
final class LastPeriod {
    private LastPeriod() {}

    /** {@code span} is as long as {@code last}, and ends when the snapshot was taken. */
    static Period of(Source source, Snapshot snapshot, Span span, Duration last) {
        if (snapshot.coverage() != null && snapshot.windows().stream().anyMatch(Window::folded)) {
            return Period.whole(Cut.of(snapshot, span));
        }
        Period own = Period.last(snapshot, last).withCoverage(last);
        if (!source.live() || own.missingMs() == 0) {
            return own;
        }
        Snapshot stored = source.period(span);
        boolean hasEarlierJvm = !stored.sources().isEmpty();
        // A recent period begins at the last reset, whatever history has from before it.
        boolean hasOwnPast =
                last.compareTo(Window.RECENT) > 0 && stored.info().statsReset().isBefore(own.start());
        if (!hasEarlierJvm && !hasOwnPast) {
            return own;
        }
        List<Finding> findings = snapshot.findings().stream()
                .filter(finding -> finding.isSeenSince(span.from()))
                .toList();
        return Period.whole(stored.withFindings(findings));
    }
}
