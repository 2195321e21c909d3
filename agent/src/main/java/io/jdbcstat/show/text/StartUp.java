package io.jdbcstat.show.text;

import static java.util.stream.Collectors.toSet;

import io.jdbcstat.stats.EndpointStatement;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import java.time.Instant;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells the statements with which an application sets itself up from those of its work. */
final class StartUp {
    private static final Pattern DDL = Pattern.compile("(create|alter|drop|comment|grant|revoke) ");

    /** DDL that runs more often is a part of the work, such as a temporary table's. */
    private static final int MOST_RUNS_IN_A_JVM = 3;

    private final Set<StatementKey> inRequests;
    private final Instant firstRequest;
    private final int jvms;

    StartUp(Snapshot snapshot) {
        inRequests = snapshot.endpoints().stream()
                .filter(endpoint -> endpoint.requests() > 0)
                .flatMap(endpoint -> endpoint.byStatement().stream())
                .map(EndpointStatement::key)
                .collect(toSet());
        firstRequest = snapshot.firstRequest();
        jvms = snapshot.jvms().size();
    }

    /** DDL, or whatever has not run since the first request. */
    boolean has(StatementStats row) {
        return hasDdl(row)
                || (!inRequests.contains(row.key()) && !row.lastSeen().isAfter(firstRequest));
    }

    boolean hasDdl(StatementStats row) {
        return !inRequests.contains(row.key())
                && row.calls() <= (long) MOST_RUNS_IN_A_JVM * jvms
                && DDL.matcher(row.query()).lookingAt();
    }
}
