package io.jdbcstat.stats;

import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * One minute of the wall clock, or a longer step of history.
 *
 * @param observedMs the part of it that was watched; of many JVMs, the sum of theirs
 * @param statements the rows that were active in it; each but {@code <other>} is also in the snapshot's statements
 * @param endpoints those that were active in it; each but {@code <other>} is also in the snapshot's endpoints
 * @param peakLoad the connections at work in the busiest minute of any one JVM; 0 if it is a minute itself
 * @param timeByJvm the time of all {@link Work} by {@link Info#jvmName}; empty for a single JVM
 */
public record Window(
        Instant start,
        long lengthMs,
        long observedMs,
        List<WindowRow> statements,
        List<WindowEndpoint> endpoints,
        double peakLoad,
        Map<String, Double> timeByJvm) {
    public static final long MINUTE_MS = 60_000;

    /** How far back a snapshot's own minutes reach. */
    public static final Duration RECENT = Duration.ofMinutes(15);

    /** A minute of one JVM. */
    public Window(Instant start, long observedMs, List<WindowRow> statements, List<WindowEndpoint> endpoints) {
        this(start, MINUTE_MS, observedMs, statements, endpoints, 0, Map.of());
    }

    public Span span() {
        return Span.of(start, Duration.ofMillis(lengthMs));
    }

    /** The time of all {@link Work} in it. */
    public double timeSpent() {
        return endpoints.stream()
                .mapToDouble(gain -> Work.allSpentIn(gain.totals()))
                .sum();
    }

    /** Whether some rows are only in {@code <other>}, so that one which is absent may still have run. */
    public boolean folded() {
        return statements.stream().anyMatch(row -> row.key().equals(StatementKey.OTHER))
                || endpoints.stream().anyMatch(gain -> gain.name().equals(EndpointStats.OTHER));
    }

    /** The same time with other rows. Those of one name are added up. */
    public Window withRows(Stream<WindowRow> rows, Stream<WindowEndpoint> gains) {
        Map<StatementKey, WindowRow> byKey = new LinkedHashMap<>();
        rows.forEach(row -> byKey.merge(row.key(), row, WindowRow::plus));
        Map<String, WindowEndpoint> byName = new LinkedHashMap<>();
        gains.forEach(gain -> byName.merge(gain.name(), gain, WindowEndpoint::plus));
        return new Window(
                start,
                lengthMs,
                observedMs,
                List.copyOf(byKey.values()),
                List.copyOf(byName.values()),
                peakLoad,
                timeByJvm);
    }

    /** The other rows go into {@code <other>}. A nested statement's time is already in its outer one's, so it just goes. */
    public Window naming(Predicate<StatementKey> statement, Predicate<String> endpoint) {
        return withRows(
                statements.stream()
                        .filter(row -> row.key().toplevel() || statement.test(row.key()))
                        .map(row -> statement.test(row.key()) ? row : row.as(StatementKey.OTHER)),
                endpoints.stream().map(gain -> endpoint.test(gain.name()) ? gain : gain.as(EndpointStats.OTHER)));
    }

    /** Of one or more. The sum has the start and the length of the first. */
    public static Window sum(List<Window> parts) {
        Map<String, Double> byJvm = new LinkedHashMap<>();
        parts.forEach(part -> part.timeByJvm.forEach((jvm, time) -> byJvm.merge(jvm, time, Double::sum)));
        return new Window(
                        parts.get(0).start,
                        parts.get(0).lengthMs,
                        parts.stream().mapToLong(Window::observedMs).sum(),
                        List.of(),
                        List.of(),
                        parts.stream().mapToDouble(Window::peakLoad).max().orElse(0),
                        byJvm)
                .withRows(
                        parts.stream().flatMap(part -> part.statements.stream()),
                        parts.stream().flatMap(part -> part.endpoints.stream()));
    }
}
