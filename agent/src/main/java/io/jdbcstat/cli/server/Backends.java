package io.jdbcstat.cli.server;

import io.jdbcstat.stats.Activity;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One reading of the server's connections.
 *
 * @param database the one that {@code --server} names
 * @param throughPooler whether our own connection is known to go through one
 * @param problems why connections or blockers are missing, each with its cure
 */
public record Backends(
        String database, boolean throughPooler, Map<Long, Backend> byPid, Instant readAt, List<String> problems) {
    /** How far the clocks of the application's host and of this one may differ. */
    static final Duration CLOCK_TOLERANCE = Duration.ofMinutes(1);

    /** The server's side of a connection that was open at that time; null unless more than the id agrees. */
    @Nullable
    Backend of(Activity connection, Instant seenAt) {
        Backend backend = byPid.get(connection.serverPid());
        if (backend == null || !database.equals(backend.database())) {
            return null;
        }
        boolean sameUser = connection.user() == null || connection.user().equals(backend.user());
        // The server uses an id again once its connection has closed.
        boolean openedSince = backend.connectionAge() != null
                && readAt.minusMillis(backend.connectionAge().longValue())
                        .minus(CLOCK_TOLERANCE)
                        .isAfter(seenAt);
        return sameUser && !openedSince ? backend : null;
    }
}
