package io.jdbcstat.aggregate;

import io.jdbcstat.event.Context;
import io.jdbcstat.event.Database;
import io.jdbcstat.event.Sighting;
import io.jdbcstat.event.StatementHandle;
import io.jdbcstat.event.queue.Channel;
import io.jdbcstat.event.queue.Clock;
import io.jdbcstat.event.queue.Status;
import io.jdbcstat.record.probe.state.Borrow;
import io.jdbcstat.record.probe.state.ConnectionTable;
import io.jdbcstat.record.probe.state.ThreadTable;
import io.jdbcstat.stack.CallSiteChooser;
import io.jdbcstat.stack.Frames;
import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.CallPath;
import io.jdbcstat.stats.Write;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Describes the connections and the waiting borrowers. Any thread but an application's may ask. */
final class ActivityView {
    private static final int MAX_STACK_FRAMES = 256;
    private static final int OUTER_FRAMES = 32;
    private static final StackTraceElement[] NO_STACK = {};

    private final Status status;
    private final Clock clock;
    private final ConnectionTable connections;
    private final ThreadTable threads;
    private final Paths paths;

    ActivityView(Channel channel, ConnectionTable connections, ThreadTable threads, Paths paths) {
        this.status = channel.status();
        this.clock = channel.clock();
        this.connections = connections;
        this.threads = threads;
        this.paths = paths;
    }

    /** Empty while recording is off, since nothing keeps the states true then. */
    List<Activity> now(boolean withStacks) {
        return describe(status.policy.off ? List.of() : look(clock.nanoTime()), withStacks, null, List.of());
    }

    List<Sighting> look(long now) {
        return connections.look(threads, now, true);
    }

    /** Whether a thread has been waiting for a pool since then. */
    boolean hasWaiter(long since) {
        for (Borrow borrow : threads.waitingBorrows()) {
            if (since - borrow.since >= 0) {
                return true;
            }
        }
        return false;
    }

    /** Of a stack of its thread; empty if that has gone on to other work. */
    List<String> pathNow(Sighting seen) {
        Thread thread = seen.thread();
        StackTraceElement[] stack = thread == null ? NO_STACK : thread.getStackTrace();
        boolean still = connections.look(threads, clock.nanoTime(), false).stream()
                .anyMatch(
                        later -> later.since() == seen.since() && Work.of(later).equals(Work.of(seen)));
        return still && stack.length > 0 ? paths.frames.pathOf(stack) : List.of();
    }

    /**
     * Only a thread that is at the same work after its stack was taken gets that stack.
     *
     * @param waiter the thread that noted these down while it waited, if one did
     * @param waiterPath its path then
     */
    List<Activity> describe(
            List<Sighting> sightings, boolean withStacks, @Nullable Thread waiter, List<String> waiterPath) {
        long now = clock.nanoTime();
        Map<Thread, StackTraceElement[]> stacks = new HashMap<>();
        for (Sighting seen : withStacks ? sightings : List.<Sighting>of()) {
            if (seen.thread() != null) {
                stacks.computeIfAbsent(seen.thread(), Thread::getStackTrace);
            }
        }
        Map<Work, Sighting> still = new HashMap<>();
        for (Sighting later : withStacks ? connections.look(threads, now, true) : List.<Sighting>of()) {
            still.put(Work.of(later), later);
        }
        CallSiteChooser chooser = paths.chooser();
        Peers peers = new Peers(sightings, paths);
        List<Activity> activity = new ArrayList<>();
        for (Sighting seen : sightings) {
            Sighting later = still.get(Work.of(seen));
            boolean isWaiter = waiter != null
                    && waiter.equals(seen.thread())
                    && seen.state().equals(Activity.WAITING);
            activity.add(describe(
                    later != null && later.since() == seen.since() ? later : seen,
                    now,
                    chooser,
                    peers,
                    later == null ? NO_STACK : stacks.getOrDefault(seen.thread(), NO_STACK),
                    isWaiter ? waiterPath : List.of()));
        }
        return List.copyOf(activity);
    }

    /** One wait, one loan, or else one connection's use. */
    private record Work(@Nullable Thread thread, boolean waiting, long since) {
        static Work of(Sighting seen) {
            boolean waiting = seen.state().equals(Activity.WAITING);
            return new Work(
                    seen.thread(), waiting, seen.loan() != null ? seen.loan().since() : waiting ? seen.since() : 0);
        }
    }

    /** @param knownPath of a waiter, for when its stack is not taken */
    private Activity describe(
            Sighting seen,
            long now,
            CallSiteChooser chooser,
            Peers peers,
            StackTraceElement[] stack,
            List<String> knownPath) {
        Database database = seen.database();
        StatementHandle statement = seen.ending() == null ? seen.statement() : null;
        Double transactionAge = age(seen.transactionSince(), now);
        Sighting.Lent loan = seen.loan();
        List<String> borrowPath = loan != null
                ? peers.borrowPathOf(seen)
                : seen.state().equals(Activity.WAITING) && stack.length > 0 ? paths.frames.pathOf(stack) : knownPath;
        double age = Math.max(0, now - seen.since()) / 1e6;
        return new Activity(
                seen.state(),
                transactionAge == null ? age : Math.min(age, transactionAge),
                database == null ? null : database.label,
                database == null ? null : database.user,
                statement == null ? null : statement.queryId,
                statement == null ? seen.ending() : statement.text,
                seen.threadName(),
                transactionAge,
                peers.poolOf(seen),
                loan == null ? null : age(loan.since(), now),
                chooser.siteOf(borrowPath),
                stack.length == 0 ? knownPath : render(stack),
                seen.endpointName(),
                seen.serverPid(),
                loan == null && seen.state().equals(Activity.IDLE) ? null : chooser.siteOf(seen.lastUse()),
                writesOf(seen, chooser));
    }

    private static List<Write> writesOf(Sighting seen, CallSiteChooser chooser) {
        Set<Write> writes = new LinkedHashSet<>();
        for (Context write : seen.writes()) {
            StatementHandle statement = write.statement();
            String site = chooser.siteOf(write.path);
            if (site != null || writes.stream().noneMatch(known -> known.queryId() == statement.queryId)) {
                writes.add(new Write(statement.queryId, statement.text, site));
            }
        }
        if (seen.moreWrites()) {
            writes.add(Write.OTHERS);
        }
        return List.copyOf(writes);
    }

    /** A long stack keeps both its ends. */
    private static List<String> render(StackTraceElement[] stack) {
        List<String> frames = new ArrayList<>();
        for (int i = 0; i < stack.length; i++) {
            if (stack.length <= MAX_STACK_FRAMES
                    || i < MAX_STACK_FRAMES - OUTER_FRAMES
                    || i >= stack.length - OUTER_FRAMES) {
                frames.add(Frames.render(stack[i]));
            } else if (i == MAX_STACK_FRAMES - OUTER_FRAMES) {
                frames.add(CallPath.CUT);
            }
        }
        return List.copyOf(frames);
    }

    private static @Nullable Double age(@Nullable Long since, long now) {
        return since == null ? null : Math.max(0, now - since) / 1e6;
    }
}
