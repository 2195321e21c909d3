package io.jdbcstat.stats.analysis;

import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.Coverage;
import io.jdbcstat.stats.Incident;
import io.jdbcstat.stats.Incident.Party;
import io.jdbcstat.stats.Incident.Side;
import io.jdbcstat.stats.Incident.Status;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.Span;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps lists of incidents, and each incident in them, to a bounded size. */
public final class IncidentList {
    public static final int MAX = 100;

    /** Or a list that is full of worse ones would never show what has just happened. */
    private static final int LATEST_KEPT = 10;

    private static final long MAX_CHARS = 1_000_000;
    private static final int ENTRY_CHARS = 400;
    private static final int MAX_LISTED = 8;

    /** A running JVM tells of an open incident at least once a minute. */
    private static final Duration SILENCE = Duration.ofMinutes(2);

    /** By length and not by the clock, which may have been set back. */
    private static final Comparator<Incident> TOLD_LATER = Comparator.comparingDouble(Incident::duration)
            .thenComparing(incident -> incident.status() != Status.OPEN)
            .thenComparing(incident -> incident.source() != null);

    private static final Comparator<Incident> BY_START =
            Comparator.comparing(Incident::start).thenComparingLong(Incident::id);

    public static final Comparator<Incident> WORST_FIRST =
            Comparator.comparingDouble(Incident::cost).reversed().thenComparing(BY_START);

    private IncidentList() {}

    /** The latest telling of each, oldest first. Past the bound, the few latest and then the worst are kept. */
    public static List<Incident> of(Collection<Incident> tellings) {
        Map<Long, Incident> latest = new HashMap<>();
        tellings.forEach(told -> latest.merge(told.id(), told, BinaryOperator.maxBy(TOLD_LATER)));
        List<Incident> ranked = new ArrayList<>(latest.values());
        ranked.sort(Comparator.comparing(Incident::lastSeen).reversed().thenComparing(WORST_FIRST));
        ranked.subList(Math.min(LATEST_KEPT, ranked.size()), ranked.size()).sort(WORST_FIRST);
        List<Incident> kept = new ArrayList<>();
        long chars = 0;
        for (Incident incident : ranked.subList(0, Math.min(MAX, ranked.size()))) {
            chars += chars(incident);
            if (chars <= MAX_CHARS || kept.size() <= LATEST_KEPT) {
                kept.add(incident);
            }
        }
        kept.sort(BY_START);
        return List.copyOf(kept);
    }

    public static List<Incident> of(List<Incident> some, List<Incident> more) {
        return of(Stream.concat(some.stream(), more.stream()).toList());
    }

    /** A snapshot's, each with the name of its JVM, to stand among those of others. */
    public static List<Incident> named(Snapshot jvm) {
        return jvm.incidents().stream()
                .map(incident -> incident.in(jvm.info().jvmName()))
                .toList();
    }

    /** A snapshot's, as they stand at the end of the time that was asked of it. */
    public static List<Incident> in(Snapshot snapshot) {
        Coverage coverage = snapshot.coverage();
        return asOf(
                snapshot.incidents(),
                coverage == null ? snapshot.info().takenAt() : coverage.asked().to());
    }

    /** As they stand at that time, by which the JVM of an open one may have gone. */
    static List<Incident> asOf(List<Incident> incidents, Instant now) {
        return cutUnlessSeenAfter(now.minus(SILENCE), incidents);
    }

    /** For when their JVMs, if they still ran, would have told of the open ones since. */
    public static List<Incident> cutUnlessSeenAfter(Instant due, List<Incident> incidents) {
        return incidents.stream()
                .map(incident -> incident.lastSeen().isBefore(due) ? incident.cutShort() : incident)
                .toList();
    }

    /** About the length of its JSON. */
    public static long chars(Incident incident) {
        long chars = ENTRY_CHARS;
        for (Activity entry : incident.entries()) {
            chars += ENTRY_CHARS + Objects.requireNonNullElse(entry.query(), "").length();
            chars += entry.writes().stream()
                    .mapToInt(write -> ENTRY_CHARS / 2 + write.query().length())
                    .sum();
        }
        return chars;
    }

    /** A few of them: the first of each of the largest groups, which stands for the rest, and more if there is room. */
    public static Side few(Side all) {
        List<ConnectionGroup> groups = ConnectionGroup.largestFirst(all);
        int room = MAX_LISTED - groups.size();
        List<Party> listed = new ArrayList<>();
        for (ConnectionGroup group : groups.subList(0, Math.min(MAX_LISTED, groups.size()))) {
            int more = Math.max(0, Math.min(room, group.members().size() - 1));
            room -= more;
            listed.add(new Party(group.first(), group.count() - more));
            group.members().subList(1, 1 + more).forEach(entry -> listed.add(new Party(entry, 1)));
        }
        return new Side(List.copyOf(listed), all.count());
    }

    /**
     * For blocked statements with no likely holder in their own JVM: an incident of another JVM whose holders had locked
     * one of their tables before the wait, and kept it meanwhile. Null if there is none.
     */
    public static @Nullable Incident heldElsewhere(Incident blocked, List<Incident> all) {
        if (!blocked.kind().equals(Incident.BLOCKED) || Incident.SAME_TABLE.equals(blocked.evidence())) {
            return null;
        }
        Suspects suspects = new Suspects(List.of());
        return all.stream()
                .filter(other -> other.kind().equals(Incident.IDLE_IN_TRANSACTION)
                        && !Objects.equals(other.source(), blocked.source())
                        && Objects.equals(other.db(), blocked.db())
                        && other.overlaps(new Span(blocked.start(), blocked.lastSeen())))
                .filter(other -> other.holders().entries().stream()
                        .anyMatch(holder -> !began(other, holder).isAfter(blocked.start())
                                && blocked.waiters().entries().stream()
                                        .anyMatch(waiter -> suspects.hasLocked(holder, waiter))))
                .findFirst()
                .orElse(null);
    }

    private static Instant began(Incident idle, Activity holder) {
        double atWork = Objects.requireNonNullElse(holder.transactionAge(), holder.age()) - holder.age();
        return idle.start().minusMillis((long) atWork);
    }
}
