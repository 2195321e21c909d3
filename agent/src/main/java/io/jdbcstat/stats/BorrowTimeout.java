package io.jdbcstat.stats;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What was open when a borrow from {@code pool} timed out.
 *
 * @param source in a merged snapshot, the {@link Info#jvmName} of the JVM where it happened
 */
public record BorrowTimeout(
        Instant at,
        String pool,
        List<Activity> activity,
        @Nullable String source) {
    public BorrowTimeout {
        pool = Credentials.removedFrom(pool);
        source = source == null ? null : Credentials.removedFrom(source);
    }
}
