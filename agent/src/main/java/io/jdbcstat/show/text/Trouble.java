package io.jdbcstat.show.text;

import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.BorrowTimeout;
import io.jdbcstat.stats.Incident;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.analysis.IncidentList;
import io.jdbcstat.stats.analysis.Period;
import io.jdbcstat.stats.analysis.Troubles;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** What holds up one JVM's requests, and who causes it, in a few lines. None when all is well. */
public final class Trouble {
    /** What is over stays in view for this long, also when the period is shorter. */
    private static final Duration RECENT = Duration.ofMinutes(1);

    private static final int TOLD_AT_ONCE = 3;

    private Trouble() {}

    /** For one of the workload's JVMs: what goes on now, and then what was over within the period. */
    public static List<String> of(Snapshot jvm, Workload workload, int width) {
        Instant recently = jvm.info().takenAt().minus(RECENT);
        Instant from = recently.isBefore(workload.period().start())
                ? recently
                : workload.period().start();
        List<Incident> now = Troubles.in(jvm);
        List<IncidentStory> told = IncidentStory.ofAll(now);
        List<String> lines = new ArrayList<>();
        for (IncidentStory trouble : told.subList(0, Math.min(TOLD_AT_ONCE, told.size()))) {
            boolean serverTells = trouble.incident().kind().equals(Incident.BLOCKED)
                    && workload.remarks().blocking() != null;
            lines.addAll(IncidentText.brief(workload.classes(), trouble, !serverTells, width));
        }
        if (told.size() > TOLD_AT_ONCE) {
            lines.add("and " + (told.size() - TOLD_AT_ONCE) + " more now");
        }
        lines.addAll(lastTimeout(jvm, workload, now, from, width));
        lines.addAll(earlier(jvm, now, from));
        return lines;
    }

    /** A line that names the period's worst incident, if it has any. */
    static List<String> incidents(Period period) {
        return earlier(period.snapshot(), List.of(), period.start());
    }

    private static List<String> lastTimeout(
            Snapshot jvm, Workload workload, List<Incident> now, Instant from, int width) {
        BorrowTimeout timeout = jvm.lastBorrowTimeout();
        if (timeout == null
                || timeout.at().isBefore(from)
                || now.stream()
                        .anyMatch(trouble -> trouble.kind().equals(Incident.POOL_EXHAUSTED)
                                && timeout.pool().equals(trouble.pool()))) {
            return List.of();
        }
        Incident then = new Troubles(timeout.activity(), timeout.at()).exhausted(timeout.pool(), 1, 0);
        List<String> lines = IncidentText.brief(workload.classes(), IncidentStory.of(then, List.of()), true, width);
        lines.set(
                0,
                "Pool " + timeout.pool() + " timed out " + Phrases.ago(timeout.at(), jvm)
                        + (timeout.source() == null ? "" : " in " + timeout.source()));
        return lines;
    }

    private static List<String> earlier(Snapshot jvm, List<Incident> now, Instant from) {
        List<Incident> all = IncidentList.in(jvm);
        List<Incident> kept = all.stream()
                .filter(incident -> !incident.lastSeen().isBefore(from) && (incident.end() != null || now.isEmpty()))
                .sorted(IncidentList.WORST_FIRST)
                .toList();
        if (kept.isEmpty()) {
            return List.of();
        }
        IncidentStory worst = IncidentStory.of(kept.get(0), all);
        return List.of((kept.size() == 1 ? "1 incident, at " : kept.size() + " incidents, the worst at ")
                + Phrases.clock(worst.incident().start()) + ": " + worst.title() + " " + worst.length()
                + "; see jdbcstat incidents");
    }

    /** Such as " in GET /orders", or failing that " on thread-1". */
    static String whose(ClassNames classes, Activity entry) {
        if (entry.endpoint() != null) {
            return " in " + classes.endpoint(entry.endpoint());
        }
        return entry.thread() == null ? "" : " on " + entry.thread();
    }
}
