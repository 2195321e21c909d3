package io.jdbcstat.cli.server;

import io.jdbcstat.stats.Activity;
import org.jspecify.annotations.Nullable;

/**
 * A connection in a lock wait, on either side.
 *
 * @param ours the application's view of it; null for another client's, or where the ids do not match
 * @param usualCallSite the line that mostly runs its last statement
 * @param jvm the one that it belongs to, if it is ours and several were read
 */
public record Party(
        Backend backend,
        @Nullable Activity ours,
        @Nullable String usualCallSite,
        @Nullable String jvm) {
    /** Its running or last statement, normalised. Ours is whole, where the server's may be cut. */
    public @Nullable String query() {
        return ours != null && ours.query() != null ? ours.query() : backend.query();
    }

    /** The best line of the application that is known. */
    public @Nullable String site() {
        String seen = ours == null ? null : ours.site();
        return seen != null ? seen : usualCallSite;
    }
}
