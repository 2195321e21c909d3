package io.jdbcstat.show.text;

import io.jdbcstat.sql.Locking;
import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.Incident;
import io.jdbcstat.stats.Write;
import io.jdbcstat.stats.analysis.ConnectionGroup;
import io.jdbcstat.stats.analysis.IncidentList;
import io.jdbcstat.stats.analysis.Suspects;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What the terminal and the report say of an incident.
 *
 * @param caveat what the agent could not see; null if nothing
 */
public record IncidentStory(
        Incident incident,
        String title,
        List<Part> waiters,
        List<Part> holders,
        @Nullable String caveat) {
    private static final String LOCKED = "locked";
    private static final Duration SAME_END = Duration.ofSeconds(1);

    /** A group of connections or threads, after words such as "likely held by". */
    public record Part(String role, ConnectionGroup group, List<Step> steps) {}

    /** A statement of theirs, or with no statement the line at which their thread stood. */
    public record Step(
            String label,
            @Nullable Long queryId,
            @Nullable String query,
            @Nullable String site) {
        boolean tookLock() {
            return label.equals(LOCKED);
        }
    }

    /** An idle transaction that blocked others until its end has no story but theirs. */
    public static List<IncidentStory> ofAll(List<Incident> incidents) {
        return incidents.stream()
                .filter(one -> incidents.stream().noneMatch(other -> isHolderOf(other, one)))
                .map(one -> of(one, incidents))
                .toList();
    }

    private static boolean isHolderOf(Incident blocked, Incident idle) {
        return blocked.kind().equals(Incident.BLOCKED)
                && idle.kind().equals(Incident.IDLE_IN_TRANSACTION)
                && Objects.equals(blocked.source(), idle.source())
                && Duration.between(blocked.lastSeen(), idle.lastSeen()).abs().compareTo(SAME_END) <= 0
                && holdersOf(blocked).containsAll(holdersOf(idle));
    }

    private static List<List<?>> holdersOf(Incident incident) {
        return incident.holders().entries().stream()
                .<List<?>>map(holder -> Arrays.asList(holder.thread(), holder.serverPid(), holder.queryId()))
                .toList();
    }

    /** @param others among which a holder in another JVM is looked for */
    static IncidentStory of(Incident incident, List<Incident> others) {
        Incident elsewhere = IncidentList.heldElsewhere(incident, others);
        boolean likely = elsewhere != null || Incident.SAME_TABLE.equals(incident.evidence());
        boolean blocked = incident.kind().equals(Incident.BLOCKED);
        String role = !blocked ? "held by" : likely ? "likely held by" : "perhaps held by";
        List<Activity> blockedOnes = blocked ? incident.waiters().entries() : List.of();
        boolean ofPool = incident.kind().equals(Incident.POOL_EXHAUSTED);
        String caveat = null;
        if (elsewhere != null) {
            caveat = "The holder was in " + Objects.requireNonNullElse(elsewhere.source(), "another JVM") + ".";
        } else if (blocked && !likely) {
            caveat = "No transaction of this JVM had locked its tables: another client had, or it was just slow.";
        } else if (blocked && incident.holders().entries().stream().allMatch(Activity::isExecuting)) {
            caveat = "That holder may itself have waited for another client.";
        }
        return new IncidentStory(
                incident,
                titleOf(incident, likely),
                parts("waiting", incident.waiters(), IncidentStory::lastStepOf),
                parts(
                        role,
                        (elsewhere == null ? incident : elsewhere).holders(),
                        holder -> ofPool ? lastStepOf(holder) : stepsOf(holder, blockedOnes)),
                caveat);
    }

    private static String titleOf(Incident incident, boolean likely) {
        return switch (incident.kind()) {
            case Incident.BLOCKED -> likely ? "Blocked" : "Blocked or slow";
            case Incident.IDLE_IN_TRANSACTION -> "Idle in transaction";
            case Incident.POOL_EXHAUSTED ->
                "Pool " + incident.pool()
                        + (incident.waiters().count() + incident.timeouts() == 0
                                ? " with no free connection"
                                : incident.holders().count() == 0 ? " giving no connection" : " exhausted");
            default -> incident.kind();
        };
    }

    private static List<Part> parts(String role, Incident.Side side, Function<Activity, List<Step>> steps) {
        return ConnectionGroup.largestFirst(side).stream()
                .map(group -> new Part(role, group, steps.apply(group.first())))
                .toList();
    }

    /** For those whose locks do not matter. */
    private static List<Step> lastStepOf(Activity entry) {
        List<Step> steps = stepsOf(entry, List.of());
        return steps.subList(Math.max(0, steps.size() - 1), steps.size());
    }

    /** Its transaction's writes, and what it has done since. {@code blocked}: those whose tables it may have locked. */
    private static List<Step> stepsOf(Activity entry, List<Activity> blocked) {
        List<Step> steps = new ArrayList<>(writesOf(entry, blocked));
        if (entry.isRunning()) {
            steps.add(new Step("runs", entry.queryId(), entry.query(), null));
        } else if (entry.query() != null
                && entry.writes().stream().noneMatch(write -> write.query().equals(entry.query()))) {
            steps.add(new Step("last ran", entry.queryId(), entry.query(), entry.lastUsedSite()));
        }
        if (entry.stack().size() == 1) {
            steps.add(new Step("its thread stood", null, null, entry.stack().get(0)));
        }
        return steps;
    }

    static List<Step> writesOf(Activity entry, List<Activity> blocked) {
        Suspects suspects = new Suspects(List.of());
        List<Step> steps = new ArrayList<>();
        for (Write write : entry.writes()) {
            boolean locked = blocked.stream().anyMatch(waiter -> suspects.holdsUp(write.query(), waiter));
            steps.add(
                    write.equals(Write.OTHERS)
                            ? new Step("and wrote with more statements", null, null, null)
                            : new Step(
                                    locked ? LOCKED : labelOf(write),
                                    write.queryId(),
                                    write.query(),
                                    write.callSite()));
        }
        return steps;
    }

    static String labelOf(Write write) {
        return write.query().startsWith("select ") && Locking.locksWhatItReads(write.query())
                ? "read and locked"
                : "wrote";
    }

    /** Such as "for 30s", with what is known of its end. */
    public String length() {
        String length = Units.duration(incident.duration());
        return switch (incident.status()) {
            case OPEN -> "for " + length + " so far";
            case ENDED -> "for " + length;
            case CUT_SHORT -> "for at least " + length;
        };
    }

    /** How many took part; empty where that says nothing. */
    public String counts() {
        List<String> counts = new ArrayList<>();
        if (incident.waiters().count() > 0) {
            counts.add(incident.waiters().count() + " waiting");
        }
        if (incident.kind().equals(Incident.POOL_EXHAUSTED)
                && incident.holders().count() > 0) {
            counts.add(Phrases.plural(incident.holders().count(), "connection") + " out");
        }
        if (incident.timeouts() > 0) {
            counts.add(Phrases.plural(incident.timeouts(), "timeout"));
        }
        return String.join(", ", counts);
    }
}
