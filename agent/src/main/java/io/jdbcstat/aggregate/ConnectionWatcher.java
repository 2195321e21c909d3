package io.jdbcstat.aggregate;

import io.jdbcstat.aggregate.findings.Findings;
import io.jdbcstat.aggregate.findings.Place;
import io.jdbcstat.aggregate.table.StatementRow;
import io.jdbcstat.aggregate.table.Tables;
import io.jdbcstat.event.Pool;
import io.jdbcstat.event.Sighting;
import io.jdbcstat.event.StatementHandle;
import io.jdbcstat.record.probe.state.ConnectionTable;
import io.jdbcstat.stack.CallStack;
import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.WaitProfile;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.agrona.collections.Int2ObjectHashMap;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Looks at every busy connection now and then. It charges the time since the last look to what it finds, takes a stack
 * from inside a long gap in a transaction, and notices a pool that may be leaking.
 */
final class ConnectionWatcher {
    /** With more connections than this, looks are spaced out, so their cost has a bound. */
    private static final int CONNECTIONS_PER_WINDOW = 200;

    /** After a longer absence, what is found says little about the time between. */
    private static final double MAX_CHARGE_MS = 2000;

    private static final int MAX_EARLY_WAITS = 1024;
    private static final long MILLIS = 1_000_000;
    private static final long GAP_WORTH_A_STACK = 60 * MILLIS;

    /** Another thread's stack pauses the whole JVM, so a statement's gaps get one at most this often. */
    private static final long BETWEEN_GAP_STACKS = 60_000 * MILLIS;

    private static final int MAX_GAP_STACKS = 64;
    private static final long LEFT_BEHIND = 100 * MILLIS;
    private static final long HELD_IDLE = 2_000 * MILLIS;

    /** An application may also keep a connection for good, on purpose. */
    private static final long HELD_FOR_GOOD = 300_000 * MILLIS;

    private final ConnectionTable connections;
    private final Tables tables;
    private final Paths paths;
    private final Findings findings;

    /** By statement: waits in a first execution, which makes the row only when it ends. */
    private final Long2ObjectHashMap<WaitProfile> early = new Long2ObjectHashMap<>();

    /** By context: how long the gap had lasted that gave the last stack. */
    private final Int2ObjectHashMap<Long> gapStacks = new Int2ObjectHashMap<>();

    private long gapStacksSince;
    private List<Pool> watched = List.of();
    private int windowsToSkip;
    private double pendingMs;
    private boolean busy;

    ConnectionWatcher(ConnectionTable connections, Tables tables, Paths paths, Findings findings) {
        this.connections = connections;
        this.tables = tables;
        this.paths = paths;
        this.findings = findings;
    }

    /** Whether a connection was running a statement, or inside a transaction, at the last look. */
    boolean sawWork() {
        return busy;
    }

    void windowEnded(double ms, long now) {
        pendingMs += ms;
        if (windowsToSkip-- > 0) {
            return;
        }
        List<Pool> suspects = new ArrayList<>(0);
        busy = false;
        for (Sighting seen : connections.lookAtBusy(now)) {
            busy |= !seen.state().equals(Activity.IDLE);
            charge(seen, Math.min(pendingMs, MAX_CHARGE_MS));
            if (seen.state().equals(Activity.IDLE_IN_TRANSACTION) && now - seen.since() >= GAP_WORTH_A_STACK) {
                reportGap(seen, now, stackInGap(seen, now), findings);
            }
            if (seen.pool() != null && mayHaveLeaked(seen, now) && !suspects.contains(seen.pool())) {
                suspects.add(seen.pool());
            }
        }
        watch(suspects);
        addEarlyWaits();
        pendingMs = 0;
        windowsToSkip = connections.size() / CONNECTIONS_PER_WINDOW;
    }

    private void charge(Sighting seen, double ms) {
        StatementHandle statement = seen.statement();
        WaitProfile waits = switch (seen.state()) {
            case Activity.EXECUTING ->
                isBlockedInJvm(seen.thread()) ? new WaitProfile(0, ms, 0, 0) : new WaitProfile(ms, 0, 0, 0);
            case Activity.FETCHING -> new WaitProfile(0, 0, ms, 0);
            case Activity.IDLE_IN_TRANSACTION -> new WaitProfile(0, 0, 0, ms);
            default -> null;
        };
        if (statement != null && waits != null && seen.ending() == null) {
            if (early.size() >= MAX_EARLY_WAITS) {
                early.clear();
            }
            early.put(statement.key, waits.plus(early.getOrDefault(statement.key, WaitProfile.NONE)));
        }
    }

    /** Moves the waits to those of their statements that have a row by now. */
    void addEarlyWaits() {
        for (Iterator<Map.Entry<Long, WaitProfile>> all = early.entrySet().iterator(); all.hasNext(); ) {
            Map.Entry<Long, WaitProfile> waits = all.next();
            StatementRow row = tables.statements.get(waits.getKey());
            if (row != null) {
                row.addWaits(waits.getValue());
                all.remove();
            }
        }
    }

    /** A virtual thread is also parked while it waits for a socket, so its state tells nothing. */
    private static boolean isBlockedInJvm(@Nullable Thread thread) {
        // Thread.isVirtual is newer than the JDK that we compile for.
        return thread != null
                && !thread.getClass().getName().endsWith("VirtualThread")
                && thread.getState() != Thread.State.RUNNABLE;
    }

    /** One for each context, and another whenever a gap there has lasted four times as long. Empty otherwise. */
    private List<String> stackInGap(Sighting seen, long now) {
        if (now - gapStacksSince > BETWEEN_GAP_STACKS) {
            gapStacksSince = now;
            gapStacks.clear();
        }
        Long earlier = gapStacks.get(seen.context());
        Thread thread = seen.thread();
        boolean due = earlier == null ? gapStacks.size() < MAX_GAP_STACKS : now - seen.since() >= 4 * earlier;
        if (thread == null || seen.threadMovedOn() || !due) {
            return List.of();
        }
        gapStacks.put(seen.context(), (Long) (now - seen.since()));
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

    private void reportGap(Sighting seen, long now, List<String> inside, Findings to) {
        if (seen.statement() != null) {
            String endpoint = seen.endpoint() == null ? null : seen.endpoint().name;
            to.idled(new Place(seen.statement(), endpoint, paths.of(seen.context())), now - seen.since(), inside);
        }
    }

    private boolean mayHaveLeaked(Sighting seen, long now) {
        long idle = now - seen.since();
        CallStack stack = seen.borrowStack();
        if (stack != null && idle >= HELD_IDLE) {
            // Unread, it would keep the application's classes for as long as the connection is out.
            stack.path(paths.frames);
        }
        return !seen.state().equals(Activity.EXECUTING)
                && idle >= (seen.threadMovedOn() ? LEFT_BEHIND : HELD_IDLE)
                && idle < HELD_FOR_GOOD;
    }

    private void watch(List<Pool> suspects) {
        for (Pool pool : watched) {
            pool.watchedForLeaks = suspects.contains(pool);
        }
        for (Pool pool : suspects) {
            pool.watchedForLeaks = true;
        }
        watched = suspects;
    }

    void clear() {
        early.clear();
        gapStacks.clear();
    }
}
