package io.jdbcstat.cli.gate;

import io.jdbcstat.sql.Normaliser;
import io.jdbcstat.stats.EndpointStatement;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Figure;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds what keeps a snapshot's counts from being whole. It does not ask for {@code exact}, which is false also where
 * only times were sampled.
 */
final class Losses {
    private static final String NO_ROOM = " went into <other>; give the tests' JVM more heap with -Xmx, or fewer tests."
            + " If it has plenty, the setting max is too low";

    private Losses() {}

    /** The first cause and its cure; null if there is none. */
    static @Nullable String of(Snapshot snapshot) {
        if (snapshot.info().normaliserVersion() > Normaliser.VERSION) {
            return "a newer jdbcstat wrote it; use that version";
        }
        if (snapshot.info().dropped() > 0) {
            return "the agent lost executions (dropped is " + snapshot.info().dropped()
                    + "); run the tests again, with fewer at a time";
        }
        for (StatementStats row : snapshot.statements()) {
            if (row.callsError() > 0) {
                return "its counts are estimates (calls_error is above 0); run the tests with sample_rate=1";
            }
            if (row.key().equals(StatementKey.OTHER) && row.calls() > 0) {
                return "some statements" + NO_ROOM;
            }
        }
        Set<StatementKey> listed =
                snapshot.statements().stream().map(StatementStats::key).collect(Collectors.toSet());
        for (EndpointStats endpoint : snapshot.endpoints()) {
            String loss = TestRun.isCompared(endpoint) ? of(endpoint, listed) : null;
            if (loss != null) {
                return loss;
            }
        }
        return null;
    }

    private static @Nullable String of(EndpointStats endpoint, Set<StatementKey> listed) {
        if (endpoint.name().equals(EndpointStats.OTHER)) {
            return "some tests or endpoints" + NO_ROOM;
        }
        if (endpoint.totals().get(Figure.CALLS_VARIANCE) > 0) {
            return "the counts of " + endpoint.name() + " are estimates, since the agent sampled or lost requests;"
                    + " run the tests again, with sample_rate=1";
        }
        for (EndpointStatement part : endpoint.byStatement()) {
            if (part.key().equals(StatementKey.OTHER)) {
                return endpoint.name() + " sends more distinct statements than one endpoint keeps, and some went into"
                        + " <other>; split it, or leave some out with the setting ignore or track_utility=off";
            }
            if (!listed.contains(part.key())) {
                return "it lacks the text of statement " + part.key().hexId()
                        + "; give a whole snapshot, written without --filter or --limit";
            }
        }
        return null;
    }
}
