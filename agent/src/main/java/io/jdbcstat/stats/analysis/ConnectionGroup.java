package io.jdbcstat.stats.analysis;

import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.Incident;
import io.jdbcstat.stats.Write;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Connections, or threads that wait for one, that are in one state at one line. Every view and finding groups them so.
 *
 * @param count more than the members, where an incident lists only some
 * @param remark a line that a caller adds about them
 */
public record ConnectionGroup(
        List<Activity> members, long count, @Nullable String remark) {

    /** In the order in which they are listed. Entries with different remarks, or frames outside libraries, stay apart. */
    public static List<ConnectionGroup> of(
            List<Activity> entries, Predicate<String> isLibrary, Function<Activity, @Nullable String> remarks) {
        // The thread of a leaked connection has gone on to anything.
        return grouped(entries, entry -> isIdle(entry) ? null : place(entry.stack(), isLibrary), remarks);
    }

    private static List<ConnectionGroup> grouped(
            List<Activity> entries,
            Function<Activity, @Nullable List<String>> places,
            Function<Activity, @Nullable String> remarks) {
        Map<List<?>, List<Activity>> alike = new LinkedHashMap<>();
        for (Activity entry : ordered(entries)) {
            List<?> key = Arrays.asList(likeness(entry), places.apply(entry), remarks.apply(entry));
            alike.computeIfAbsent(key, first -> new ArrayList<>()).add(entry);
        }
        return alike.values().stream()
                .map(members -> new ConnectionGroup(members, members.size(), remarks.apply(members.get(0))))
                .toList();
    }

    /** The groups on one side of an incident. */
    public static List<ConnectionGroup> largestFirst(Incident.Side side) {
        IdentityHashMap<Activity, Long> counts = new IdentityHashMap<>();
        side.listed().forEach(party -> counts.merge(party.entry(), party.count(), Long::sum));
        return grouped(side.entries(), entry -> null, entry -> null).stream()
                .map(group -> new ConnectionGroup(
                        group.members,
                        group.members.stream()
                                .mapToLong(entry -> counts.getOrDefault(entry, 1L))
                                .sum(),
                        null))
                .sorted(Comparator.comparingLong(group -> -group.count))
                .toList();
    }

    private static List<?> likeness(Activity entry) {
        if (entry.isFree()) {
            // What it did last is of no interest.
            return Arrays.asList(entry.db(), entry.pool());
        }
        // A running statement says as much as its line, which only some may know.
        boolean byLine = entry.site() != null && !entry.isRunning();
        return Arrays.asList(
                entry.db(),
                entry.pool(),
                entry.user(),
                entry.state(),
                byLine ? entry.site() : entry.query(),
                byLine && !entry.state().equals(Activity.WAITING) ? null : entry.endpoint(),
                entry.isRunning()
                        ? null
                        : entry.writes().stream().map(Write::queryId).toList());
    }

    /** The lines of its members, each once. */
    public List<String> sites() {
        return each(Activity::site);
    }

    /** The values of a field that its members have, each once. */
    public <T> List<T> each(Function<Activity, @Nullable T> field) {
        return members.stream().map(field).filter(Objects::nonNull).distinct().toList();
    }

    /** The longest of these times; null if no member has one. */
    public @Nullable Double longest(Function<Activity, @Nullable Double> time) {
        return each(time).stream().max(Double::compare).orElse(null);
    }

    public String state() {
        return stateOf(first());
    }

    public Activity first() {
        return members.get(0);
    }

    /** Those who wait for a pool, then holders, then free connections; in each part the oldest first. */
    public static List<Activity> ordered(List<Activity> entries) {
        return entries.stream()
                .sorted(Comparator.comparing(Activity::isFree)
                        .thenComparing(entry -> !entry.state().equals(Activity.WAITING))
                        .thenComparingDouble(entry -> -busyFor(entry)))
                .toList();
    }

    public static boolean isIdle(Activity entry) {
        return entry.state().equals(Activity.IDLE);
    }

    /** A connection that is borrowed and unused may be a leak, so it must not read like a free one. */
    public static String stateOf(Activity entry) {
        if (isIdle(entry) && !entry.isFree()) {
            return "held but idle";
        }
        return entry.state().equals(Activity.WAITING) ? "waiting for pool" : entry.state();
    }

    private static double busyFor(Activity entry) {
        return Math.max(
                Objects.requireNonNullElse(entry.heldFor(), entry.age()),
                Objects.requireNonNullElse(entry.transactionAge(), entry.age()));
    }

    /** What tells two threads' places apart. A thread that runs only libraries has nothing but their frames. */
    private static List<String> place(List<String> frames, Predicate<String> isLibrary) {
        List<String> own = frames.stream().filter(isLibrary.negate()).toList();
        return own.isEmpty() ? frames : own;
    }
}
