package io.jdbcstat.aggregate;

import io.jdbcstat.event.Database;
import io.jdbcstat.event.Sighting;
import io.jdbcstat.event.StatementHandle;
import io.jdbcstat.event.queue.Channel;
import io.jdbcstat.event.queue.Clock;
import io.jdbcstat.event.queue.Status;
import io.jdbcstat.record.probe.state.ConnectionTable;
import io.jdbcstat.record.probe.state.ThreadTable;
import io.jdbcstat.stack.CallSiteChooser;
import io.jdbcstat.stack.CallStack;
import io.jdbcstat.stack.Frames;
import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.CallPath;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Describes the connections and the waiting borrowers. Any thread but an application's may ask. */
final class ActivityView {
    private static final int MAX_STACK_FRAMES = 256;
    private static final int OUTER_FRAMES = 32;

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
        long now = clock.nanoTime();
        CallSiteChooser chooser = paths.chooser();
        List<Activity> activity = new ArrayList<>();
        for (Sighting seen : status.policy.off ? List.<Sighting>of() : connections.look(threads, now, true)) {
            activity.add(describe(seen, now, chooser, withStacks ? seen.thread() : null, List.of()));
        }
        return List.copyOf(activity);
    }

    /**
     * For what a thread noted down a moment ago. Only a thread that is still at the same work gets its stack.
     *
     * @param ownPath of the thread that noted it, which waited then
     */
    List<Activity> describeEarlier(List<Sighting> sightings, boolean withStacks, List<String> ownPath) {
        long now = clock.nanoTime();
        CallSiteChooser chooser = paths.chooser();
        List<Sighting> current = withStacks ? connections.look(threads, now, true) : List.of();
        Sighting longestWaiter = sightings.stream()
                .filter(seen -> seen.state().equals(Activity.WAITING))
                .min(Comparator.comparingLong(Sighting::since))
                .orElse(null);
        List<Activity> activity = new ArrayList<>();
        for (Sighting seen : sightings) {
            Sighting still = current.stream()
                    .filter(later -> isSameWork(seen, later))
                    .findFirst()
                    .orElse(null);
            List<String> known = seen.equals(longestWaiter) ? ownPath : List.of();
            Sighting shown = still != null && still.since() == seen.since() ? still : seen;
            activity.add(describe(shown, now, chooser, still == null ? null : still.thread(), known));
        }
        return List.copyOf(activity);
    }

    private static boolean isSameWork(Sighting seen, Sighting later) {
        return seen.thread() != null
                && seen.thread().equals(later.thread())
                && (seen.borrowedAt() != null
                        ? seen.borrowedAt().equals(later.borrowedAt())
                        : seen.since() == later.since());
    }

    /** The path of the connection's last execution; empty if unknown. */
    List<String> lastUse(Sighting seen) {
        return seen.statement() == null ? List.of() : paths.of(seen.context());
    }

    /** @param knownPath of a waiter, for when its stack is not taken */
    private Activity describe(
            Sighting seen, long now, CallSiteChooser chooser, @Nullable Thread stackOf, List<String> knownPath) {
        StackTraceElement[] stack = stackOf == null ? new StackTraceElement[0] : stackOf.getStackTrace();
        Database database = seen.database();
        StatementHandle statement = seen.ending() == null ? seen.statement() : null;
        Double transactionAge = age(seen.transactionSince(), now);
        CallStack borrowStack = seen.borrowStack();
        List<String> borrowPath = borrowStack != null
                ? borrowStack.path(paths.frames)
                : seen.state().equals(Activity.WAITING) && stack.length > 0 ? paths.frames.pathOf(stack) : knownPath;
        double age = Math.max(0, now - seen.since()) / 1e6;
        return new Activity(
                seen.state(),
                // A skipped statement leaves a coarse time, which may lie before the start of its transaction.
                transactionAge == null ? age : Math.min(age, transactionAge),
                database == null ? null : database.label,
                database == null ? null : database.user,
                statement == null ? null : statement.queryId,
                statement == null ? seen.ending() : statement.text,
                seen.threadName(),
                transactionAge,
                seen.pool() == null ? null : seen.pool().name,
                age(seen.borrowedAt(), now),
                chooser.siteOf(borrowPath),
                stack.length == 0 ? knownPath : render(stack),
                seen.endpoint() == null ? null : seen.endpoint().name,
                seen.serverPid(),
                seen.borrowedAt() == null ? null : chooser.siteOf(lastUse(seen)));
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
