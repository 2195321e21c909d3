package io.jdbcstat.cli.gate;

import io.jdbcstat.cli.gate.Outcome.Status;
import java.util.ArrayList;
import java.util.List;

/** The outcomes under one heading of the text. All failures are shown, and the first few of the others. */
record OutcomeGroup(Status status, List<Outcome> shown, int hidden) {
    private static final int MAX_PASSING = 20;

    static List<OutcomeGroup> of(Verdict verdict) {
        List<OutcomeGroup> groups = new ArrayList<>();
        for (Status status : Status.values()) {
            List<Outcome> all = verdict.outcomes(status);
            // A changed text is told once, and not under each test that sends it.
            if (status != Status.SAME && status != Status.REWORDED && !all.isEmpty()) {
                int shown = status == Status.FAILED ? all.size() : Math.min(all.size(), MAX_PASSING);
                groups.add(new OutcomeGroup(status, all.subList(0, shown), all.size() - shown));
            }
        }
        return groups;
    }
}
