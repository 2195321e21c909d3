package io.jdbcstat.stats;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a snapshot comes from, and what the agent lost or spent.
 *
 * @param observedMs time watched since {@code statsReset}, without downtime
 * @param dealloc rows folded into {@code <other>}
 * @param dropped executions whose weight a full queue kept from the table for good
 * @param restoredRuns the latest of the earlier runs whose saved statistics are included
 */
public record Info(
        Instant takenAt,
        long observedMs,
        String host,
        long pid,
        @Nullable String label,
        String agentVersion,
        int normaliserVersion,
        String sampleRate,
        String track,
        Instant statsReset,
        long dealloc,
        long dropped,
        long agentErrors,
        long memoryBytes,
        List<DriverStatus> drivers,
        List<Run> restoredRuns) {

    public Info {
        label = label == null ? null : Credentials.removedFrom(label);
    }

    /** Of statistics that include no earlier run. */
    public Info(
            Instant takenAt,
            long observedMs,
            String host,
            long pid,
            @Nullable String label,
            String agentVersion,
            int normaliserVersion,
            String sampleRate,
            String track,
            Instant statsReset,
            long dealloc,
            long dropped,
            long agentErrors,
            long memoryBytes,
            List<DriverStatus> drivers) {
        this(
                takenAt,
                observedMs,
                host,
                pid,
                label,
                agentVersion,
                normaliserVersion,
                sampleRate,
                track,
                statsReset,
                dealloc,
                dropped,
                agentErrors,
                memoryBytes,
                drivers,
                List.of());
    }

    public Info onHost(String name) {
        return new Info(
                takenAt,
                observedMs,
                name,
                pid,
                label,
                agentVersion,
                normaliserVersion,
                sampleRate,
                track,
                statsReset,
                dealloc,
                dropped,
                agentErrors,
                memoryBytes,
                drivers,
                restoredRuns);
    }

    /** The same JVM in another stretch of time. */
    public Info during(Span span, long watchedMs, long droppedThen) {
        return new Info(
                span.to(),
                watchedMs,
                host,
                pid,
                label,
                agentVersion,
                normaliserVersion,
                sampleRate,
                track,
                span.from(),
                0,
                droppedThen,
                0,
                memoryBytes,
                drivers);
    }

    /** From the start of the counting until it was taken. */
    public Span span() {
        return new Span(statsReset, takenAt);
    }

    /** Tells the JVMs of a fleet apart, which may share a label or a host. */
    public String jvmName() {
        return (label == null || label.equals(host) ? "" : label + " ") + pid + "@" + host;
    }

    /** The setting that keeps the agent from recording, such as "track is none"; null if it records. */
    public @Nullable String whyOff() {
        return sampleRate.equals("0") ? "sample_rate is 0" : track.equals("none") ? "track is none" : null;
    }
}
