package io.jdbcstat.aggregate;

import io.jdbcstat.aggregate.findings.Findings;
import io.jdbcstat.aggregate.findings.Place;
import io.jdbcstat.aggregate.findings.Wait;
import io.jdbcstat.aggregate.table.Tables;
import io.jdbcstat.event.Borrowed;
import io.jdbcstat.event.Database;
import io.jdbcstat.event.Pool;
import io.jdbcstat.event.Returned;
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

    void record(Borrowed borrow) {
        Pool pool = borrow.pool;
        tables.pool(pool.key, pool.name).add(borrow);
        if (borrow.stack != null) {
            paths.learn(borrow.context, borrow.stack);
        }
        if (borrow.outcome == Borrowed.Outcome.TIMED_OUT) {
            timedOut(borrow);
        }
    }

    void record(Returned returned) {
        CallStack stack = returned.stack;
        tables.pool(returned.pool.key, returned.pool.name)
                .add(returned, paths.of(stack), stack == null ? 0 : Math.max(1, stack.weight));
    }

    private void timedOut(Borrowed borrow) {
        Pool pool = borrow.pool;
        Wait last = holders.get(pool.key);
        if (!borrow.sightings.isEmpty()) {
            boolean withStacks = borrow.sightings.size() <= MAX_ENTRIES_WITH_STACKS;
            lastTimeout = new BorrowTimeout(
                    Instant.ofEpochMilli(tables.nowMs),
                    pool.name,
                    activity.describeEarlier(borrow.sightings, withStacks, paths.of(borrow.stack)),
                    null);
        }
        if (last == null || !borrow.sightings.isEmpty()) {
            last = holdersOf(pool, borrow.sightings);
            if (holders.size() >= MAX_POOLS_WITH_HOLDERS) {
                holders.clear();
            }
            holders.put(pool.key, last);
        }
        findings.borrowed(new Wait(pool.name, borrow.waitNanos, true, last.holder(), last.holders()));
    }

    /** Names the line that holds most of the connections, and of those the one that has held longest. */
    @SuppressWarnings("ReferenceEquality")
    private Wait holdersOf(Pool pool, List<Sighting> sightings) {
        CallSiteChooser chooser = paths.chooser();
        Map<String, List<Sighting>> bySite = new LinkedHashMap<>();
        sightings.stream()
                .filter(seen -> seen.pool() == pool && seen.borrowedAt() != null)
                .sorted(Comparator.comparingLong(seen -> Objects.requireNonNull(seen.borrowedAt())))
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
        StatementHandle statement = main.statement() != null
                ? main.statement()
                : StatementHandle.unknown(Objects.requireNonNullElse(main.database(), Database.UNKNOWN));
        List<String> borrowed = paths.of(main.borrowStack());
        Place place = new Place(
                statement,
                main.endpoint() == null ? null : main.endpoint().name,
                borrowed.isEmpty() ? activity.lastUse(main) : borrowed);
        String more = ranked.size() > SITES_NAMED ? ", and others." : ".";
        return new Wait(pool.name, 0, true, place, "Connections were held: " + String.join(", ", words) + more);
    }

    /** The line that borrowed it, else the line that last used it; empty if neither is known. */
    private String siteOf(Sighting holder, CallSiteChooser chooser) {
        List<String> path = holder.borrowStack() != null ? paths.of(holder.borrowStack()) : activity.lastUse(holder);
        return Objects.requireNonNullElse(chooser.siteOf(path), "");
    }

    private static String wordsFor(String site, List<Sighting> holders) {
        if (site.isEmpty()) {
            return "from an unknown line";
        }
        long borrowed =
                holders.stream().filter(seen -> seen.borrowStack() != null).count();
        return (borrowed == 0 ? "last used" : borrowed == holders.size() ? "borrowed" : "borrowed or last used")
                + " at " + site;
    }

    void clear() {
        holders.clear();
        lastTimeout = null;
    }
}
