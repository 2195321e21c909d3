package io.jdbcstat.stats.analysis;

import io.jdbcstat.stats.Activity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Connections, or threads that wait for one, that are doing the same thing in the same place.
 *
 * @param remark a line that a caller adds about them
 */
public record ConnectionGroup(
        List<Activity> members, @Nullable String remark) {
    /** A line of the application, and what was done there, such as "borrowed at". */
    public record Site(String words, String frame) {}

    /** In the order in which they are listed. Entries with different remarks, or frames outside libraries, stay apart. */
    public static List<ConnectionGroup> of(
            List<Activity> entries, Predicate<String> isLibrary, Function<Activity, @Nullable String> remarks) {
        Map<List<?>, ConnectionGroup> groups = new LinkedHashMap<>();
        for (Activity entry : ordered(entries)) {
            String remark = remarks.apply(entry);
            // What a free connection did last is of no interest.
            List<?> likeness = isFree(entry)
                    ? Arrays.asList(entry.db(), remark)
                    : Arrays.asList(
                            entry.db(),
                            remark,
                            entry.state(),
                            entry.pool(),
                            entry.user(),
                            entry.query(),
                            entry.endpoint(),
                            // Only some borrows have a site, which must not split those that run one statement.
                            entry.state().equals(Activity.EXECUTING) ? null : frameOf(entry),
                            place(entry.stack(), isLibrary));
            groups.computeIfAbsent(likeness, first -> new ConnectionGroup(new ArrayList<>(), remark))
                    .members
                    .add(entry);
        }
        return List.copyOf(groups.values());
    }

    /** Where it was borrowed, or else last used. */
    public static @Nullable String frameOf(Activity entry) {
        return entry.borrowSite() != null ? entry.borrowSite() : entry.lastUsedSite();
    }

    /** Each line once, though only some borrows have a stack. */
    public static List<Site> sitesOf(List<Activity> entries) {
        Map<String, String> words = new LinkedHashMap<>();
        for (Activity entry : entries) {
            String frame = frameOf(entry);
            if (frame != null) {
                String did = entry.borrowSite() == null
                        ? "last used at"
                        : entry.state().equals(Activity.WAITING) ? "asks at" : "borrowed at";
                words.merge(frame, did, (one, other) -> one.equals(other) ? one : "borrowed or last used at");
            }
        }
        return words.entrySet().stream()
                .map(site -> new Site(site.getValue(), site.getKey()))
                .toList();
    }

    public List<Site> sites() {
        return sitesOf(members);
    }

    public String state() {
        return stateOf(first());
    }

    public Activity first() {
        return members.get(0);
    }

    /** Holders, then those who wait for them, then free connections; in each part the oldest first. */
    public static List<Activity> ordered(List<Activity> entries) {
        return entries.stream()
                .sorted(Comparator.comparing(ConnectionGroup::isFree)
                        .thenComparing(entry -> entry.state().equals(Activity.WAITING))
                        .thenComparingDouble(entry -> -busyFor(entry)))
                .toList();
    }

    public static boolean isIdle(Activity entry) {
        return entry.state().equals(Activity.IDLE);
    }

    /** Idle, and not borrowed. */
    public static boolean isFree(Activity entry) {
        return isIdle(entry) && entry.heldFor() == null;
    }

    /** A connection that is borrowed and unused may be a leak, so it must not read like a free one. */
    public static String stateOf(Activity entry) {
        if (isIdle(entry) && !isFree(entry)) {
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
