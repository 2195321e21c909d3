package io.jdbcstat.aggregate;

import io.jdbcstat.aggregate.findings.Findings;
import io.jdbcstat.aggregate.findings.Place;
import io.jdbcstat.aggregate.findings.Wait;
import io.jdbcstat.aggregate.table.PoolRow;
import io.jdbcstat.aggregate.table.Tables;
import io.jdbcstat.event.BorrowDetail;
import io.jdbcstat.event.Context;
import io.jdbcstat.event.Database;
import io.jdbcstat.event.Event;
import io.jdbcstat.event.Pool;
import io.jdbcstat.event.Sighting;
import io.jdbcstat.event.StatementHandle;
import io.jdbcstat.stack.CallStack;
import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.BorrowTimeout;
import io.jdbcstat.stats.Incident;
import io.jdbcstat.stats.analysis.ConnectionGroup;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** Adds borrows and returns to their pools' rows, and keeps what was open at the last timeout. */
final class PoolIntake {
    /** A list with more entries goes without stacks, each of which pauses the JVM. */
    private static final int MAX_ENTRIES_WITH_STACKS = 64;

    private static final int MAX_POOLS_WITH_HOLDERS = 64;
    private static final int SITES_NAMED = 3;

    private final Tables tables;
    private final Paths paths;
    private final Findings findings;
    private final ActivityView activity;
    private final IncidentWatcher incidents;

    /** By pool: who held its connections when that was last noted down. Timeouts in between are laid to the same. */
    private final Long2ObjectHashMap<Wait> holders = new Long2ObjectHashMap<>();

    @Nullable
    BorrowTimeout lastTimeout;

    PoolIntake(Tables tables, Paths paths, Findings findings, ActivityView activity, IncidentWatcher incidents) {
        this.tables = tables;
        this.paths = paths;
        this.findings = findings;
        this.activity = activity;
        this.incidents = incidents;
    }

    void borrowed(long header, Context context, @Nullable BorrowDetail detail, long nanos, Timeline timeline) {
        Pool pool = context.pool();
        pool.noteSample();
        tables.pool(pool).addWait(header, nanos);
        if (detail == null) {
            return;
        }
        if (detail.stack != null) {
            paths.learn(context, detail.stack);
        }
        if (detail.heldAfter != null) {
            timeline.borrowedAgain(
                    new Wait(pool.name, nanos, false, new Place(detail.heldAfter, null, context.path), ""));
        }
        if (Event.is(header, Event.TIMED_OUT)) {
            timedOut(pool, detail, nanos);
        }
    }

    /** {@code stack}: of the borrow. */
    void returned(Context context, @Nullable CallStack stack, double weight, long nanos, boolean inRequest) {
        PoolRow row = tables.pool(context.pool());
        row.addHold(nanos, weight);
        if (row.callers.add(context, weight, nanos, paths.of(stack), stack == null ? 0 : stack.weight)) {
            row.callers.steer(context, inRequest);
        }
    }

    private void timedOut(Pool pool, BorrowDetail borrow, long nanos) {
        boolean withStacks = !borrow.sightings.isEmpty() && borrow.sightings.size() <= MAX_ENTRIES_WITH_STACKS;
        List<Activity> then = activity.describe(borrow.sightings, withStacks, borrow.waiter, paths.of(borrow.stack));
        Incident incident = incidents.timedOut(pool.name, nanos, then);
        Wait last = holders.get(pool.key);
        if (!then.isEmpty()) {
            lastTimeout = new BorrowTimeout(Instant.ofEpochMilli(tables.nowMs), pool.name, then, null);
        }
        if (last == null || !then.isEmpty()) {
            List<ConnectionGroup> groups = ConnectionGroup.largestFirst(incident.holders());
            Place place = groups.isEmpty()
                    ? new Place(StatementHandle.unknown(Database.UNKNOWN), null, List.of())
                    : placeOf(groups.get(0), then, borrow.sightings);
            last = new Wait(pool.name, 0, true, place, wordsFor(groups));
            if (holders.size() >= MAX_POOLS_WITH_HOLDERS) {
                holders.clear();
            }
            holders.put(pool.key, last);
        }
        findings.borrowed(new Wait(pool.name, nanos, true, last.holder(), last.holders()));
    }

    /** That of the member that has held longest. */
    private Place placeOf(ConnectionGroup group, List<Activity> entries, List<Sighting> sightings) {
        Sighting main = sightings.get(entries.indexOf(group.first()));
        List<List<String>> known =
                new ArrayList<>(List.of(new Peers(sightings, paths).borrowPathOf(main), main.lastUse()));
        main.writes().forEach(write -> known.add(write.path));
        List<String> path = known.stream()
                .filter(one -> Objects.equals(
                        paths.chooser().siteOf(one), group.first().site()))
                .findFirst()
                .orElse(List.of());
        StatementHandle statement = Objects.requireNonNullElse(
                main.statement(),
                StatementHandle.unknown(Objects.requireNonNullElse(main.database(), Database.UNKNOWN)));
        return new Place(statement, main.endpointName(), tables.paths.intern(List.copyOf(path)));
    }

    private static String wordsFor(List<ConnectionGroup> groups) {
        String named = groups.stream()
                .limit(SITES_NAMED)
                .map(group -> group.count() + " " + group.state() + " at "
                        + group.sites().stream().findFirst().orElse("an unknown line"))
                .collect(Collectors.joining(", "));
        return groups.isEmpty()
                ? ""
                : "Its connections: " + named + (groups.size() > SITES_NAMED ? ", and others." : ".");
    }

    void clear() {
        holders.clear();
        lastTimeout = null;
    }
}
