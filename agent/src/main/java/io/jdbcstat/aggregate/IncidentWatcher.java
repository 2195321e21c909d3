package io.jdbcstat.aggregate;

import io.jdbcstat.aggregate.incidents.IncidentLog;
import io.jdbcstat.aggregate.table.StatementRow;
import io.jdbcstat.aggregate.table.Tables;
import io.jdbcstat.event.Context;
import io.jdbcstat.event.Keys;
import io.jdbcstat.event.Sighting;
import io.jdbcstat.event.queue.Channel;
import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.Incident;
import io.jdbcstat.stats.Incident.Party;
import io.jdbcstat.stats.Incident.Side;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.analysis.IncidentList;
import io.jdbcstat.stats.analysis.Troubles;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Looks for {@link Troubles}, and gives them to the log. While all is calm it only compares the ages of the busy
 * connections, and once a second asks whether a thread waits for a pool.
 */
final class IncidentWatcher {
    private static final long MILLIS = 1_000_000;
    private static final long BETWEEN_LOOKS = 200 * MILLIS;
    private static final long BETWEEN_CALM_LOOKS = 900 * MILLIS;

    /** Another thread's stack pauses the whole JVM, so only so many are taken in a minute. */
    private static final int MAX_STACKS = 64;

    private static final long STACKS_KEPT_FOR = 60_000 * MILLIS;

    final IncidentLog log = new IncidentLog();

    private final Channel channel;
    private final ActivityView activity;
    private final Tables tables;
    private final Paths paths;

    /** Where a thread stood, for all that do the same work. */
    private final Map<List<?>, List<String>> stacks = new HashMap<>();

    private volatile boolean exiting;
    private long stacksSince;
    private long lookedAt;
    private long lookedWidelyAt;

    IncidentWatcher(Channel channel, ActivityView activity, Tables tables, Paths paths) {
        this.channel = channel;
        this.activity = activity;
        this.tables = tables;
        this.paths = paths;
    }

    /** The incidents that are open, or were at that instant or later. */
    List<Incident> since(Instant from) {
        return log.since(from).stream()
                .map(incident -> exiting ? incident.cutShort() : incident)
                .toList();
    }

    /** What is told from now on is the JVM's last word. Any thread may call this. */
    void beginExit() {
        exiting = true;
    }

    void look(List<Sighting> busy, long now) {
        if (lookedAt != 0 && now - lookedAt < BETWEEN_LOOKS) {
            return;
        }
        lookedAt = now;
        if (mayHaveTrouble(busy, now) || !log.isQuiet()) {
            lookClosely(now);
        }
    }

    /** So that a reader, or the JVM's exit, finds ended what has just ended. */
    void catchUp(long now) {
        if (log.hasOpen()) {
            lookClosely(now);
        }
    }

    private void lookClosely(long now) {
        List<Sighting> sightings = activity.look(now);
        List<Activity> entries = activity.describe(sightings, false, null, List.of());
        IdentityHashMap<Activity, Sighting> seen = new IdentityHashMap<>();
        for (int i = 0; i < entries.size(); i++) {
            seen.put(entries.get(i), sightings.get(i));
        }
        Instant at = Instant.ofEpochMilli(tables.nowMs);
        List<Incident> troubles = new Troubles(entries, at)
                .find(this::rowOf).stream()
                        .filter(trouble -> !isIgnored(trouble, seen))
                        .toList();
        log.looked(troubles, trouble -> toKeep(trouble, seen, now), at, now);
    }

    /** A statement that the settings leave out has no median, and may be long on purpose. */
    private boolean isIgnored(Incident trouble, IdentityHashMap<Activity, Sighting> seen) {
        return trouble.kind().equals(Incident.BLOCKED)
                && !Incident.SAME_TABLE.equals(trouble.evidence())
                && trouble.waiters().entries().stream().map(seen::get).allMatch(this::isIgnored);
    }

    private boolean isIgnored(@Nullable Sighting waiter) {
        Context context = waiter != null && waiter.isInStatement() ? waiter.context() : null;
        return context != null && channel.status().policy.mutes(context);
    }

    private boolean mayHaveTrouble(List<Sighting> busy, long now) {
        int unusedLoans = 0;
        boolean longLoan = false;
        for (Sighting seen : busy) {
            long ageMs = (now - seen.since()) / MILLIS;
            if ((ageMs >= Troubles.RUNNING_MS && seen.state().equals(Activity.EXECUTING))
                    || (ageMs >= Troubles.IDLE_MS && seen.state().equals(Activity.IDLE_IN_TRANSACTION))) {
                return true;
            }
            Sighting.Lent loan = seen.loan();
            unusedLoans += loan != null && ageMs >= Troubles.IDLE_MS ? 1 : 0;
            longLoan |= loan != null && (now - loan.since()) / MILLIS >= Troubles.WAITING_MS;
        }
        boolean due = lookedWidelyAt == 0 || now - lookedWidelyAt >= BETWEEN_CALM_LOOKS;
        lookedWidelyAt = due ? now : lookedWidelyAt;
        return (due && unusedLoans > 1)
                || ((due || longLoan) && activity.hasWaiter(now - Troubles.WAITING_MS * MILLIS));
    }

    /** Returns the trouble with all its holders. {@code then}: what was open; empty if that was not noted down. */
    Incident timedOut(String pool, long waitedNanos, List<Activity> then) {
        long now = channel.clock().nanoTime();
        Incident trouble = new Troubles(then, Instant.ofEpochMilli(tables.nowMs)).exhausted(pool, 1, waitedNanos / 1e6);
        log.saw(trouble, all -> toKeep(all, new IdentityHashMap<>(), now), now);
        return trouble;
    }

    private @Nullable StatementStats rowOf(StatementKey key) {
        StatementRow row = tables.statements.get(Keys.ofStatement(key));
        return row == null ? null : row.toStats();
    }

    private Incident toKeep(Incident trouble, IdentityHashMap<Activity, Sighting> seen, long now) {
        return trouble.between(placed(trouble.holders(), seen, now), placed(trouble.waiters(), seen, now));
    }

    private Side placed(Side all, IdentityHashMap<Activity, Sighting> seen, long now) {
        return new Side(
                IncidentList.few(all).listed().stream()
                        .map(party -> new Party(placed(party.entry(), seen.get(party.entry()), now), party.count()))
                        .toList(),
                all.count());
    }

    /** With the line at which its thread stands, which no stack of a finished call can tell. */
    private Activity placed(Activity entry, @Nullable Sighting seen, long now) {
        String line = seen == null ? null : paths.chooser().siteOf(pathOf(seen, now));
        if (line == null) {
            return entry.withLines(entry.borrowSite(), entry.lastUsedSite(), List.of());
        }
        if (entry.state().equals(Activity.WAITING)) {
            return entry.withLines(line, null, List.of());
        }
        return entry.isExecuting()
                ? entry.withLines(entry.borrowSite(), line, List.of())
                : entry.withLines(entry.borrowSite(), entry.lastUsedSite(), List.of(line));
    }

    /** Empty if its thread has moved on, or no stack can be afforded. */
    private List<String> pathOf(Sighting seen, long now) {
        Sighting.Lent loan = seen.loan();
        if (seen.thread() == null || (loan != null && loan.threadMovedOn())) {
            return List.of();
        }
        if (now - stacksSince > STACKS_KEPT_FOR) {
            stacksSince = now;
            stacks.clear();
        }
        // Outside a request, only its thread tells what a waiter is about.
        List<?> work = Arrays.asList(
                seen.state(),
                seen.ending(),
                System.identityHashCode(seen.context()),
                seen.endpoint() != null ? seen.endpointName() : seen.threadName());
        List<String> path = stacks.get(work);
        if (path == null && stacks.size() < MAX_STACKS) {
            path = tables.paths.intern(activity.pathNow(seen));
            stacks.put(work, path);
            Context context = seen.context();
            if (context != null && context.path.isEmpty() && seen.isInStatement()) {
                // A statement that hangs at its first call would have no line in any view.
                context.path = path;
            }
        }
        return path == null ? List.of() : path;
    }
}
