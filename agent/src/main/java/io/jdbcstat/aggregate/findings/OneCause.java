package io.jdbcstat.aggregate.findings;

import io.jdbcstat.stats.Finding;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Joins one rule's findings about different statements when the same code causes them, such as a line that builds texts. */
final class OneCause {
    /** It reads no time, since the gate compares the result from run to run. */
    private static final Comparator<Finding> MOST_TELLING =
            Comparator.comparingLong((Finding one) -> -one.occurrences()).thenComparing(Finding::query);

    private OneCause() {}

    static List<Finding> join(List<Finding> findings, Rule rule) {
        List<Finding> joined = new ArrayList<>();
        Map<List<String>, List<Finding>> byCause = new LinkedHashMap<>();
        for (Finding finding : findings) {
            List<String> cause = rule.causeOf(finding);
            if (cause.isEmpty()) {
                joined.add(finding);
            } else {
                byCause.computeIfAbsent(cause, unused -> new ArrayList<>()).add(finding);
            }
        }
        byCause.values().forEach(same -> joined.add(same.size() == 1 ? same.get(0) : sum(same)));
        return joined;
    }

    private static Finding sum(List<Finding> same) {
        same.sort(MOST_TELLING);
        Finding lead = same.get(0);
        int others = same.size() - 1;
        return new Finding(
                lead.kind(),
                lead.key(),
                lead.query(),
                lead.callSite(),
                lead.message() + " So it is with " + (others == 1 ? "another statement" : others + " other statements")
                        + " of this line.",
                lead.cure(),
                lead.precedingQueryId(),
                lead.evidence(),
                lead.endpoint(),
                same.stream().mapToLong(Finding::occurrences).sum(),
                same.stream().mapToDouble(Finding::totalTime).sum(),
                same.stream()
                        .map(Finding::lastSeen)
                        .filter(Objects::nonNull)
                        .max(Comparator.naturalOrder())
                        .orElse(null),
                lead.stack());
    }
}
