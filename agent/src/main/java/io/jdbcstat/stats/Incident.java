package io.jdbcstat.stats;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A time in which statements were blocked, a pool was exhausted or a transaction stood idle.
 *
 * @param id the same in each telling of one incident
 * @param kind one of the constants here
 * @param lastSeen its end, if it is over
 * @param source the {@link Info#jvmName} of the JVM where it happened; null for a snapshot's own
 * @param evidence why the holders of a blocked statement are suspected; null if there are none
 * @param timeouts the borrows that gave up
 * @param holders as they were at its worst moment, like the waiters
 */
public record Incident(
        long id,
        String kind,
        Instant start,
        Instant lastSeen,
        Status status,
        @Nullable String source,
        @Nullable String db,
        @Nullable String pool,
        @Nullable String evidence,
        long timeouts,
        Side holders,
        Side waiters) {
    public static final String BLOCKED = "blocked";
    public static final String POOL_EXHAUSTED = "pool_exhausted";
    public static final String IDLE_IN_TRANSACTION = "idle_in_transaction";
    public static final List<String> KINDS = List.of(BLOCKED, POOL_EXHAUSTED, IDLE_IN_TRANSACTION);

    /** The holders began before the wait, and had written or locked a table of the waiters'. */
    public static final String SAME_TABLE = "same_table";

    /** The holders only began before the wait. */
    public static final String OLDER_TRANSACTION = "older_transaction";

    public enum Status {
        OPEN,
        ENDED,
        /** Its JVM, or the recording, stopped before it did. */
        CUT_SHORT
    }

    /** An entry of activity, which stands for {@code count} connections or threads like it. */
    public record Party(Activity entry, long count) {}

    /** Some of those on one side, and how many there were in all. */
    public record Side(List<Party> listed, long count) {
        public static Side of(List<Activity> entries) {
            return new Side(entries.stream().map(entry -> new Party(entry, 1)).toList(), entries.size());
        }

        public List<Activity> entries() {
            return listed.stream().map(Party::entry).toList();
        }
    }

    public Incident {
        source = source == null ? null : Credentials.removedFrom(source);
        pool = pool == null ? null : Credentials.removedFrom(pool);
    }

    /** Null while it lasts. */
    public @Nullable Instant end() {
        return status == Status.OPEN ? null : lastSeen;
    }

    /** So far. */
    public double duration() {
        return (double) Math.max(0, Duration.between(start, lastSeen).toMillis());
    }

    /** What incidents are ranked by: the time lost to it, or a tenth of its length if nobody waited. */
    public double cost() {
        return duration() * Math.max(0.1, (double) waiters.count());
    }

    public List<Activity> entries() {
        return Stream.concat(holders.entries().stream(), waiters.entries().stream())
                .toList();
    }

    /** An open one is known only as far as it was seen. */
    public boolean overlaps(Span span) {
        return start.isBefore(span.to()) && !lastSeen.isBefore(span.from());
    }

    /** For a JVM that has ended; one that was over stays as it is. */
    public Incident cutShort() {
        return status != Status.OPEN
                ? this
                : new Incident(
                        id,
                        kind,
                        start,
                        lastSeen,
                        Status.CUT_SHORT,
                        source,
                        db,
                        pool,
                        evidence,
                        timeouts,
                        holders,
                        waiters);
    }

    /** With the name of its JVM, unless it has one. */
    public Incident in(String jvm) {
        return source != null
                ? this
                : new Incident(id, kind, start, lastSeen, status, jvm, db, pool, evidence, timeouts, holders, waiters);
    }

    public Incident between(Side holding, Side waiting) {
        return new Incident(id, kind, start, lastSeen, status, source, db, pool, evidence, timeouts, holding, waiting);
    }
}
