package io.jdbcstat.aggregate;

import io.jdbcstat.aggregate.findings.Findings;
import io.jdbcstat.aggregate.findings.Place;
import io.jdbcstat.aggregate.table.Tables;
import io.jdbcstat.event.Context;
import io.jdbcstat.event.Sighting;
import io.jdbcstat.event.StatementHandle;
import io.jdbcstat.event.queue.Status;
import io.jdbcstat.record.probe.state.ConnectionTable;
import io.jdbcstat.stats.Activity;
import java.util.List;
import org.agrona.collections.Int2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Looks at every busy connection four times a second. It notes whether an executing thread is blocked in the JVM, and
 * takes a stack from inside a long gap in a transaction.
 */
final class ConnectionWatcher {
    /** With more connections than this, looks are spaced out, so their cost has a bound. */
    private static final int CONNECTIONS_PER_LOOK = 1000;

    private static final long MILLIS = 1_000_000;
    private static final long CALM_PERIOD = 250 * MILLIS;

    /** For a while after a long gap it looks more often, to catch the next one under way. */
    private static final long ALERT_PERIOD = 40 * MILLIS;

    private static final long ALERT_FOR = 10_000 * MILLIS;

    /** Another thread's stack pauses the whole JVM, so a statement's gaps get one at most this often. */
    private static final long BETWEEN_GAP_STACKS = 60_000 * MILLIS;

    private static final int MAX_GAP_STACKS = 64;
    private static final long LONG_LOAN = 2_000 * MILLIS;

    private final Status status;
    private final ConnectionTable connections;
    private final Tables tables;
    private final Paths paths;
    private final Findings findings;
    private final IncidentWatcher incidents;

    /** By context: how long the gap had lasted that gave the last stack. */
    private final Int2ObjectHashMap<Long> gapStacks = new Int2ObjectHashMap<>();

    private long gapStacksSince;
    private int looksToSkip;
    private long lookedAt;

    ConnectionWatcher(
            Status status,
            ConnectionTable connections,
            Tables tables,
            Paths paths,
            Findings findings,
            IncidentWatcher incidents) {
        this.status = status;
        this.connections = connections;
        this.tables = tables;
        this.paths = paths;
        this.findings = findings;
        this.incidents = incidents;
    }

    long periodNanos(long now) {
        long gapAt = status.longGapAt;
        return gapAt != 0 && now - gapAt < ALERT_FOR ? ALERT_PERIOD : CALM_PERIOD;
    }

    void look(long now) {
        if (looksToSkip-- > 0) {
            return;
        }
        looksToSkip = connections.size() / CONNECTIONS_PER_LOOK;
        long sinceLastLook = lookedAt == 0 ? 0 : now - lookedAt;
        lookedAt = now;
        List<Sighting> busy = connections.lookAtBusy(now);
        incidents.look(busy, now);
        for (Sighting seen : busy) {
            Context context = seen.context();
            if (context != null && seen.isInStatement()) {
                context.statement().looks++;
                context.statement().blockedLooks += isBlockedInJvm(seen.thread()) ? 1 : 0;
            } else if (context != null && seen.state().equals(Activity.FETCHING)) {
                context.statement().fetchingNanos += Math.max(0, Math.min(sinceLastLook, now - seen.since()));
            } else if (context != null
                    && seen.state().equals(Activity.IDLE_IN_TRANSACTION)
                    && now - seen.since() >= Status.LONG_GAP_NANOS) {
                reportGap(seen, now, stackInGap(seen, context.subjectHash + context.where, now), findings);
            }
            Sighting.Lent loan = seen.loan();
            if (loan != null && loan.stack() != null && now - loan.since() >= LONG_LOAN) {
                // Unread, it would keep the application's classes for as long as the connection is out.
                loan.stack().path(paths.frames);
            }
        }
    }

    /** A virtual thread is also parked while it waits for a socket, so its state tells nothing. */
    private static boolean isBlockedInJvm(@Nullable Thread thread) {
        // Thread.isVirtual is newer than the JDK that we compile for.
        return thread != null
                && thread.getState() != Thread.State.RUNNABLE
                && !thread.getClass().getName().endsWith("VirtualThread");
    }

    /** One for each context, and another whenever a gap there has lasted four times as long. Empty otherwise. */
    private List<String> stackInGap(Sighting seen, int context, long now) {
        if (now - gapStacksSince > BETWEEN_GAP_STACKS) {
            gapStacksSince = now;
            gapStacks.clear();
        }
        Long earlier = gapStacks.get(context);
        Thread thread = seen.thread();
        boolean due = earlier == null ? gapStacks.size() < MAX_GAP_STACKS : now - seen.since() >= 4 * earlier;
        if (thread == null || (seen.loan() != null && seen.loan().threadMovedOn()) || !due) {
            return List.of();
        }
        gapStacks.put(context, (Long) (now - seen.since()));
        return tables.paths.intern(paths.frames.pathOf(thread.getStackTrace()));
    }

    /** The gaps that are going on now. */
    void reportGaps(long now, Findings draft) {
        for (Sighting seen : connections.lookAtBusy(now)) {
            if (seen.state().equals(Activity.IDLE_IN_TRANSACTION)) {
                reportGap(seen, now, List.of(), draft);
            }
        }
    }

    private static void reportGap(Sighting seen, long now, List<String> inside, Findings to) {
        StatementHandle statement = seen.statement();
        if (statement != null) {
            to.idled(new Place(statement, seen.endpointName(), seen.lastUse()), now - seen.since(), inside);
        }
    }

    void clear() {
        gapStacks.clear();
    }
}
