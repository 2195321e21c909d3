package io.jdbcstat.aggregate.incidents;

import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.Incident;
import io.jdbcstat.stats.Incident.Status;
import io.jdbcstat.stats.analysis.IncidentList;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.UnaryOperator;

/**
 * Makes incidents of the troubles that each look finds. One cause is one incident for as long as looks keep finding it,
 * and its holders and waiters are those of its worst look. Lengths are by the monotonic clock.
 */
public final class IncidentLog {
    private static final long MILLIS = 1_000_000;
    private static final int MAX_FOLLOWED = 32;

    /** Waiters that give up and are replaced leave short breaks in what is one incident. */
    private static final long BREAK_MS = 2000;

    /** An ended one can go on only if a wait began within the break, and such a wait is trouble by now. */
    private static final long FOLLOWED_AFTER_END = 15_000 * MILLIS;

    private static final long CLOCK_STEP_MS = 1000;

    /** An incident that is open, or has only just ended. */
    private static final class Followed {
        final long id = ThreadLocalRandom.current().nextLong();
        final long startedAt;
        long seenAt;
        long timeouts;
        double worst = -1;
        Incident told;

        Followed(Incident trouble, long now) {
            startedAt = now - (long) (trouble.duration() * MILLIS);
            told = trouble;
        }

        boolean isOpen() {
            return told.status() == Status.OPEN;
        }

        void tell(Incident parties, Status status, Instant at, long now) {
            seenAt = now;
            Instant start = at.minusMillis((now - startedAt) / MILLIS);
            boolean clockStepped = Math.abs(start.toEpochMilli() - told.start().toEpochMilli()) > CLOCK_STEP_MS;
            told = new Incident(
                    id,
                    parties.kind(),
                    clockStepped ? start : told.start(),
                    at,
                    status,
                    null,
                    parties.db(),
                    parties.pool(),
                    parties.evidence(),
                    timeouts,
                    parties.holders(),
                    parties.waiters());
        }
    }

    /** By the id of the cause. */
    private final Map<Long, Followed> followed = new HashMap<>();

    private Set<Long> causesAtLastLook = Set.of();
    private List<Incident> past = List.of();

    public boolean hasOpen() {
        return !followed.isEmpty() && followed.values().stream().anyMatch(Followed::isOpen);
    }

    /** Whether the last look found nothing, and nothing is open. */
    public boolean isQuiet() {
        return causesAtLastLook.isEmpty() && !hasOpen();
    }

    /**
     * A cause must be found twice in a row: after a pause of the whole JVM, everything looks stuck for a moment.
     *
     * @param toKeep makes of a trouble what is kept of it, which may cost stacks
     */
    public void looked(List<Incident> troubles, UnaryOperator<Incident> toKeep, Instant at, long now) {
        Set<Long> causes = new HashSet<>();
        for (Incident trouble : troubles) {
            causes.add(trouble.id());
            Followed known = followed.get(trouble.id());
            if (causesAtLastLook.contains(trouble.id()) || (known != null && known.isOpen())) {
                saw(trouble, toKeep, now);
            }
        }
        causesAtLastLook = causes;
        for (Long cause : List.copyOf(followed.keySet())) {
            Followed known = followed.get(cause);
            if (known != null && known.isOpen() && !causes.contains(cause)) {
                known.tell(known.told, Status.ENDED, at, now);
            } else if (known != null && now - known.seenAt > FOLLOWED_AFTER_END) {
                letGo(cause);
            }
        }
    }

    /** For a trouble that is certain. */
    public void saw(Incident trouble, UnaryOperator<Incident> toKeep, long now) {
        Followed known = followed.get(trouble.id());
        if (known != null && !known.isOpen() && now - known.seenAt > (trouble.duration() + BREAK_MS) * MILLIS) {
            letGo(trouble.id());
            known = null;
        }
        if (known == null) {
            if (!hasRoomFor(trouble)) {
                return;
            }
            known = new Followed(trouble, now);
            followed.put(trouble.id(), known);
        }
        known.timeouts += trouble.timeouts();
        double weight = weightOf(trouble);
        boolean worse = weight >= known.worst && !(weight < 2 * known.worst && isLettingGo(trouble, known.told));
        known.worst = worse ? weight : known.worst;
        known.tell(worse ? toKeep.apply(trouble) : known.told, Status.OPEN, trouble.lastSeen(), now);
    }

    /** The last look has the longest waits, but may find the holders in their commit, which tells nothing of the cause. */
    private static boolean isLettingGo(Incident trouble, Incident told) {
        return trouble.waiters().count() <= told.waiters().count()
                && ages(trouble.holders()) < ages(told.holders()) / 2;
    }

    /** Idle transactions, which can be many and last for ever, leave half the room to the others. */
    private boolean hasRoomFor(Incident trouble) {
        long open = followed.values().stream().filter(Followed::isOpen).count();
        return open < (trouble.kind().equals(Incident.IDLE_IN_TRANSACTION) ? MAX_FOLLOWED / 2 : MAX_FOLLOWED);
    }

    /** The time that its waiters have lost. The holders' counts for little, but decides where nobody waits. */
    private static double weightOf(Incident trouble) {
        return ages(trouble.waiters()) + ages(trouble.holders()) / 1e9;
    }

    private static double ages(Incident.Side side) {
        return side.entries().stream().mapToDouble(Activity::age).sum();
    }

    private void letGo(Long cause) {
        Followed known = followed.remove(cause);
        if (known != null) {
            restore(List.of(known.told));
        }
    }

    /** Nobody is looking any more, so the ends of the open ones will not be seen. */
    public void cutShort() {
        causesAtLastLook = Set.of();
        for (Long cause : List.copyOf(followed.keySet())) {
            letGo(cause);
        }
    }

    /** Adds incidents that nobody follows, such as an earlier run's. */
    public void restore(List<Incident> incidents) {
        List<Incident> all = new ArrayList<>(past);
        incidents.forEach(incident -> all.add(incident.cutShort()));
        past = IncidentList.of(all);
    }

    /** Those that are open, or were at that instant or later. */
    public List<Incident> since(Instant from) {
        List<Incident> all = new ArrayList<>(past);
        followed.values().forEach(known -> all.add(known.told));
        all.removeIf(incident ->
                incident.status() != Status.OPEN && incident.lastSeen().isBefore(from));
        return IncidentList.of(all);
    }

    public long bytes() {
        return since(Instant.MIN).stream().mapToLong(IncidentList::chars).sum();
    }
}
