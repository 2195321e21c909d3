package io.jdbcstat.stats.analysis;

import io.jdbcstat.stats.Finding;
import io.jdbcstat.stats.Snapshot;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/** The order in which people are shown a snapshot's findings. */
public final class FindingOrder {
    private FindingOrder() {}

    /** In the agent's order, but those of the start-up last: a migration's would hide all others for a while. */
    public static List<Finding> ranked(Snapshot snapshot) {
        Predicate<Finding> early = beforeFirstRequest(snapshot);
        return snapshot.findings().stream()
                .sorted(Comparator.comparing(early::test))
                .toList();
    }

    /** Whether a finding was last seen before any request, and so is of the start-up. */
    public static Predicate<Finding> beforeFirstRequest(Snapshot snapshot) {
        Instant first = snapshot.firstRequest();
        return finding -> finding.endpoint() == null
                && finding.lastSeen() != null
                && finding.lastSeen().isBefore(first);
    }
}
