package io.jdbcstat.stats.analysis;

import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.Incident;
import io.jdbcstat.stats.Incident.Side;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.Write;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The one definition of trouble: what in a JVM's activity is an incident. The agent keeps what this finds, and the
 * terminal, the report and the metrics show it. An id here names the cause, and so is the same at the next look.
 */
public final class Troubles {
    public static final long WAITING_MS = 1000;
    public static final long RUNNING_MS = 2000;
    public static final long IDLE_MS = 5000;

    /** A pool that has lent nothing may only be starting. */
    private static final long WAITING_FOR_FIRST_MS = 5000;

    /** With no holder in sight, a statement must also take this many times its median. */
    private static final int TIMES_USUAL = 10;

    private static final int CALLS_FOR_USUAL = 3;

    /** A read is more often slow than blocked, so one that has no median yet is given longer. */
    private static final long NEW_READ_MS = 10_000;

    private final List<Activity> oldestFirst;
    private final Instant at;

    public Troubles(List<Activity> activity, Instant at) {
        this.oldestFirst = activity.stream()
                .sorted(Comparator.comparingDouble(entry -> -entry.age()))
                .toList();
        this.at = at;
    }

    /** Those at the moment of a snapshot. */
    public static List<Incident> in(Snapshot snapshot) {
        Map<StatementKey, StatementStats> rows = new HashMap<>();
        snapshot.statements().forEach(row -> rows.put(row.key(), row));
        return new Troubles(snapshot.activity(), snapshot.info().takenAt()).find(rows::get);
    }

    /** Each lists all its holders and waiters, the oldest first. */
    public List<Incident> find(Function<StatementKey, @Nullable StatementStats> rows) {
        List<Incident> found = new ArrayList<>(blocked(rows));
        oldestFirst.stream()
                .map(Activity::pool)
                .filter(Objects::nonNull)
                .distinct()
                .sorted()
                .filter(this::isExhausted)
                .forEach(pool -> found.add(exhausted(pool, 0, 0)));
        inState(Activity.IDLE_IN_TRANSACTION, IDLE_MS).stream()
                .collect(Collectors.groupingBy(Troubles::workOf, LinkedHashMap::new, Collectors.toList()))
                .forEach((work, idle) ->
                        found.add(incident(Incident.IDLE_IN_TRANSACTION, work, idle.get(0), null, idle, List.of())));
        return found;
    }

    private List<Incident> blocked(Function<StatementKey, @Nullable StatementStats> rows) {
        List<Activity> stuck = inState(Activity.EXECUTING, RUNNING_MS);
        Suspects suspects = new Suspects(stuck.isEmpty() ? List.of() : oldestFirst);
        IdentityHashMap<Activity, List<Activity>> holders = firstInLine(stuck, suspects);
        Map<StatementKey, Double> patience = new HashMap<>();
        Map<List<?>, List<Activity>> byCause = new LinkedHashMap<>();
        for (Activity waiter : stuck) {
            List<Activity> own = holders.get(waiter);
            if (own != null) {
                add(byCause, workOf(own.get(0)), waiter);
            } else if (waiter.age()
                    >= patience.computeIfAbsent(waiter.key(), key -> patience(rows.apply(key), waiter, suspects))) {
                add(byCause, Arrays.asList(waiter.db()), waiter);
            }
        }
        List<Incident> found = new ArrayList<>();
        byCause.forEach((cause, waiters) -> {
            boolean likely = holders.containsKey(waiters.get(0));
            List<Activity> held = waiters.stream()
                    .flatMap(waiter -> (likely
                                    ? holders.getOrDefault(waiter, List.of())
                                    : suspects.onOtherTables(waiter))
                            .stream())
                    .distinct()
                    .toList();
            String evidence = likely ? Incident.SAME_TABLE : held.isEmpty() ? null : Incident.OLDER_TRANSACTION;
            found.add(incident(Incident.BLOCKED, cause, waiters.get(0), evidence, held, waiters));
        });
        return found;
    }

    private static void add(Map<List<?>, List<Activity>> byCause, List<?> cause, Activity waiter) {
        byCause.computeIfAbsent(cause, first -> new ArrayList<>()).add(waiter);
    }

    /**
     * For each waiter that has any, the suspects that wait for nobody themselves, or else those that its suspects wait
     * for. Waiters that only suspect each other have none: the server would have ended such a deadlock.
     */
    private static IdentityHashMap<Activity, List<Activity>> firstInLine(List<Activity> stuck, Suspects suspects) {
        IdentityHashMap<Activity, List<Activity>> direct = new IdentityHashMap<>();
        stuck.forEach(waiter -> direct.put(waiter, suspects.onSameTable(waiter)));
        IdentityHashMap<Activity, List<Activity>> first = new IdentityHashMap<>();
        for (Activity waiter : stuck) {
            List<Activity> free = Objects.requireNonNull(direct.get(waiter)).stream()
                    .filter(holder -> direct.getOrDefault(holder, List.of()).isEmpty())
                    .toList();
            if (!free.isEmpty()) {
                first.put(waiter, free);
            }
        }
        for (Activity waiter : stuck) {
            Objects.requireNonNull(direct.get(waiter)).stream()
                    .map(first::get)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .ifPresent(further -> first.putIfAbsent(waiter, further));
        }
        return first;
    }

    /** How long a statement may run before it is trouble, when nothing in this JVM seems to hold it up. */
    private static double patience(@Nullable StatementStats row, Activity waiter, Suspects suspects) {
        if (row != null && row.execHistogram().totalCount() >= CALLS_FOR_USUAL) {
            return TIMES_USUAL * row.execHistogram().percentile(0.5);
        }
        return waiter.queryId() == null || suspects.mayLock(waiter) ? 0 : NEW_READ_MS;
    }

    private boolean isExhausted(String pool) {
        List<Activity> holders = holdersOf(pool);
        List<Activity> waiters = waitersOf(pool);
        if (!waiters.isEmpty() && waiters.get(0).age() >= (holders.isEmpty() ? WAITING_FOR_FIRST_MS : WAITING_MS)) {
            return true;
        }
        // Nobody uses or returns them, and none is free. A single one is often held on purpose.
        return holders.size() > 1
                && holders.stream().allMatch(holder -> !holder.isRunning() && holder.age() >= IDLE_MS)
                && oldestFirst.stream().noneMatch(entry -> entry.isFree() && pool.equals(entry.pool()));
    }

    /** A borrow that times out is trouble however short its wait. */
    public Incident exhausted(String pool, long timeouts, double waitedMs) {
        List<Activity> holders = holdersOf(pool);
        List<Activity> waiters = waitersOf(pool);
        double age =
                timeouts > 0 ? waitedMs : (waiters.isEmpty() ? holders.get(holders.size() - 1) : waiters.get(0)).age();
        return new Incident(
                idOf(Incident.POOL_EXHAUSTED, List.of(pool)),
                Incident.POOL_EXHAUSTED,
                at.minusMillis((long) age),
                at,
                Incident.Status.OPEN,
                null,
                holders.isEmpty() ? null : holders.get(0).db(),
                pool,
                null,
                timeouts,
                Side.of(holders),
                Side.of(waiters));
    }

    private Incident incident(
            String kind,
            List<?> cause,
            Activity oldest,
            @Nullable String evidence,
            List<Activity> holders,
            List<Activity> waiters) {
        return new Incident(
                idOf(kind, cause),
                kind,
                at.minusMillis((long) oldest.age()),
                at,
                Incident.Status.OPEN,
                null,
                oldest.db(),
                oldest.pool(),
                evidence,
                0,
                Side.of(holders),
                Side.of(waiters));
    }

    /** What a holder is known by while it goes from statement to statement, and before its lines are known. */
    private static List<?> workOf(Activity holder) {
        return Arrays.asList(
                holder.db(),
                holder.endpoint(),
                holder.writes().stream().map(Write::query).findFirst().orElse(holder.query()));
    }

    private static long idOf(String kind, List<?> cause) {
        return (long) kind.hashCode() << Integer.SIZE | Integer.toUnsignedLong(cause.hashCode());
    }

    private List<Activity> holdersOf(String pool) {
        return oldestFirst.stream()
                .filter(entry -> pool.equals(entry.pool()) && entry.heldFor() != null)
                .toList();
    }

    private List<Activity> waitersOf(String pool) {
        return inState(Activity.WAITING, 0).stream()
                .filter(entry -> pool.equals(entry.pool()))
                .toList();
    }

    private List<Activity> inState(String state, double leastAge) {
        return oldestFirst.stream()
                .filter(entry -> entry.state().equals(state) && entry.age() >= leastAge)
                .toList();
    }
}
