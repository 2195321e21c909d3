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
import io.jdbcstat.stack.CallSiteChooser;
import io.jdbcstat.stack.CallStack;
import io.jdbcstat.stats.BorrowTimeout;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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

    /** By pool: who held its connections when that was last noted down. Timeouts in between are laid to the same. */
    private final Long2ObjectHashMap<Wait> holders = new Long2ObjectHashMap<>();

    @Nullable
    BorrowTimeout lastTimeout;

    PoolIntake(Tables tables, Paths paths, Findings findings, ActivityView activity) {
        this.tables = tables;
        this.paths = paths;
        this.findings = findings;
        this.activity = activity;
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
        Wait last = holders.get(pool.key);
        if (!borrow.sightings.isEmpty()) {
            boolean withStacks = borrow.sightings.size() <= MAX_ENTRIES_WITH_STACKS;
            lastTimeout = new BorrowTimeout(
                    Instant.ofEpochMilli(tables.nowMs),
                    pool.name,
                    activity.describe(borrow.sightings, withStacks, borrow.waiter, paths.of(borrow.stack)),
                    null);
        }
        if (last == null || !borrow.sightings.isEmpty()) {
            last = holdersOf(pool, borrow.sightings);
            if (holders.size() >= MAX_POOLS_WITH_HOLDERS) {
                holders.clear();
            }
            holders.put(pool.key, last);
        }
        findings.borrowed(new Wait(pool.name, nanos, true, last.holder(), last.holders()));
    }

    /** Names the line that holds most of the connections, and of those the one that has held longest. */
    @SuppressWarnings("ReferenceEquality")
    private Wait holdersOf(Pool pool, List<Sighting> sightings) {
        CallSiteChooser chooser = paths.chooser();
        Map<String, List<Sighting>> bySite = new LinkedHashMap<>();
        sightings.stream()
                .filter(seen -> seen.pool() == pool && seen.loan() != null)
                .sorted(Comparator.comparingLong(
                        seen -> Objects.requireNonNull(seen.loan()).since()))
                .forEach(seen -> bySite.computeIfAbsent(siteOf(seen, chooser), site -> new ArrayList<>())
                        .add(seen));
        List<Map.Entry<String, List<Sighting>>> ranked = new ArrayList<>(bySite.entrySet());
        ranked.sort(Comparator.comparingInt(site -> -site.getValue().size()));
        if (ranked.isEmpty()) {
            return new Wait(
                    pool.name, 0, true, new Place(StatementHandle.unknown(Database.UNKNOWN), null, List.of()), "");
        }
        List<String> words = ranked.stream()
                .limit(SITES_NAMED)
                .map(site -> site.getValue().size() + " " + wordsFor(site.getKey(), site.getValue()))
                .toList();
        Sighting main = ranked.get(0).getValue().get(0);
        StatementHandle statement = Objects.requireNonNullElse(
                main.statement(),
                StatementHandle.unknown(Objects.requireNonNullElse(main.database(), Database.UNKNOWN)));
        Place place = new Place(statement, main.endpointName(), tables.paths.intern(List.copyOf(pathOf(main))));
        String more = ranked.size() > SITES_NAMED ? ", and others." : ".";
        return new Wait(pool.name, 0, true, place, "Connections were held: " + String.join(", ", words) + more);
    }

    private String siteOf(Sighting holder, CallSiteChooser chooser) {
        return Objects.requireNonNullElse(chooser.siteOf(pathOf(holder)), "");
    }

    /** Of the line that borrowed it, else of the line that last used it; empty if neither is known. */
    private List<String> pathOf(Sighting holder) {
        List<String> borrowed = paths.ofBorrow(holder);
        return borrowed.isEmpty() ? holder.lastUse() : borrowed;
    }

    private String wordsFor(String site, List<Sighting> holders) {
        if (site.isEmpty()) {
            return "from an unknown line";
        }
        long borrowed =
                holders.stream().filter(seen -> !paths.ofBorrow(seen).isEmpty()).count();
        return (borrowed == 0 ? "last used" : borrowed == holders.size() ? "borrowed" : "borrowed or last used")
                + " at " + site;
    }

    void clear() {
        holders.clear();
        lastTimeout = null;
    }
}
