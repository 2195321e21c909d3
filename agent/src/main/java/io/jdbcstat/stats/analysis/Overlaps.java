package io.jdbcstat.stats.analysis;

import io.jdbcstat.stats.Info;
import io.jdbcstat.stats.Run;
import io.jdbcstat.stats.Snapshot;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the snapshots whose counts are already in others: a JVM's earlier ones, and those of the runs that it restored.
 * It keeps only each snapshot's {@link Info}.
 */
public final class Overlaps {
    /** Less than any restart takes, and more than two readings of the clocks disagree by. */
    private static final long LEAST_DOWNTIME_MS = 50;

    /** The snapshot named {@code whole} includes counts of the one named {@code part}. */
    public record Overlap(String part, String whole) {}

    /** One JVM's statistics in one snapshot. */
    private record Part(int snapshot, Info info, boolean ofPeriod) {
        List<Object> jvm() {
            return List.of(info.host(), info.pid());
        }
    }

    /** The order of one run's snapshots. The wall clock may be set back, but the time observed only grows. */
    private static final Comparator<Part> IN_RUN =
            Comparator.<Part>comparingLong(part -> part.info.observedMs()).thenComparing(part -> part.info.takenAt());

    private final List<String> names = new ArrayList<>();
    private final List<Part> parts = new ArrayList<>();
    private final Map<Run, Part> latestOfRun = new HashMap<>();
    private final Map<Run, Part> restorers = new HashMap<>();
    private final Map<Instant, Part> mostRestarted = new HashMap<>();

    public void add(String name, Snapshot snapshot) {
        for (Info info : snapshot.jvms()) {
            Part part = new Part(names.size(), info, snapshot.coverage() != null);
            Run run = Run.of(info);
            parts.add(part);
            latestOfRun.merge(run, part, BinaryOperator.maxBy(IN_RUN));
            mostRestarted.merge(info.statsReset(), part, (a, b) -> downtimeMs(b) > downtimeMs(a) ? b : a);
            // In a container, a restarted JVM may have the host and the process id of the one before.
            info.restoredRuns().stream()
                    .filter(restored -> !restored.equals(run))
                    .forEach(restored -> restorers.put(restored, part));
        }
        names.add(name);
    }

    public List<Overlap> all() {
        List<Overlap> all = new ArrayList<>();
        for (Part part : parts) {
            Part whole = including(part);
            if (whole != null) {
                all.add(new Overlap(names.get(part.snapshot), names.get(whole.snapshot)));
            }
        }
        all.addAll(crossings());
        return all;
    }

    /** A period can share some time with another snapshot of its JVM, though neither includes the other. */
    private List<Overlap> crossings() {
        Map<List<Object>, List<Part>> byJvm = parts.stream().collect(Collectors.groupingBy(Part::jvm));
        List<Overlap> all = new ArrayList<>();
        for (Part period : parts) {
            for (Part other : period.ofPeriod ? byJvm.getOrDefault(period.jvm(), List.of()) : List.<Part>of()) {
                if (other.snapshot != period.snapshot && other.info.span().overlaps(period.info.span())) {
                    all.add(new Overlap(names.get(other.snapshot), names.get(period.snapshot)));
                }
            }
        }
        return all;
    }

    /** The snapshots that hold something that no other includes, in the order of their adding. */
    public List<String> latest() {
        return parts.stream()
                .filter(part -> including(part) == null)
                .map(Part::snapshot)
                .distinct()
                .map(names::get)
                .toList();
    }

    private @Nullable Part including(Part part) {
        Run run = Run.of(part.info);
        return Stream.of(latestOfRun.get(run), restorers.get(run), restartOf(part))
                .filter(whole -> whole != null && whole.snapshot != part.snapshot)
                .findFirst()
                .orElse(null);
    }

    /**
     * For files that list no restored runs, and for runs too far back to be listed. A restore keeps the start of the
     * counting and adds downtime. JVMs that were merely reset in the same millisecond have no downtime.
     */
    private @Nullable Part restartOf(Part part) {
        Part last = mostRestarted.getOrDefault(part.info.statsReset(), part);
        // Periods of history begin together because they were asked to.
        boolean restarted = !part.ofPeriod
                && !last.ofPeriod
                && !Run.of(last.info).equals(Run.of(part.info))
                && last.info.takenAt().isAfter(part.info.takenAt())
                && downtimeMs(last) - downtimeMs(part) >= LEAST_DOWNTIME_MS;
        // A clock that was fast looks like downtime too.
        boolean provenEarlier = part.info.restoredRuns().contains(Run.of(last.info))
                || (!part.info.restoredRuns().isEmpty() && last.info.observedMs() < part.info.observedMs());
        return restarted && !provenEarlier ? last : null;
    }

    private static long downtimeMs(Part part) {
        return Duration.between(part.info.statsReset(), part.info.takenAt()).toMillis() - part.info.observedMs();
    }
}
