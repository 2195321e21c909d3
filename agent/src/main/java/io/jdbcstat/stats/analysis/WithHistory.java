package io.jdbcstat.stats.analysis;

import io.jdbcstat.stats.CallSite;
import io.jdbcstat.stats.Coverage;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Info;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.Span;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.Window;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Gives the snapshot of a whole run the windows and incidents of a longer time. */
public final class WithHistory {
    private WithHistory() {}

    /** Rows that only the period's windows know are added with figures of zero, for the sake of their names. */
    public static Snapshot of(Snapshot run, Snapshot period) {
        // The snapshot's own minutes name every row. Only its first may lack a part, from before a restart or a reset.
        Map<Instant, Window> windows = new TreeMap<>();
        period.windows().forEach(window -> windows.put(window.start(), window));
        for (int i = 0; i < run.windows().size(); i++) {
            Window own = run.windows().get(i);
            Window stored = windows.get(own.start());
            if (stored == null || i > 0 || stored.observedMs() <= own.observedMs()) {
                windows.put(own.start(), period.sources().isEmpty() ? own : ofJvm(own, run.info()));
            }
        }

        Set<Object> named = new HashSet<>();
        for (Window window : windows.values()) {
            window.statements().forEach(row -> named.add(row.key()));
            window.endpoints().forEach(gain -> named.add(gain.name()));
        }
        run.statements().forEach(row -> named.remove(row.key()));
        run.endpoints().forEach(endpoint -> named.remove(endpoint.name()));
        Span never = new Span(run.info().statsReset(), run.info().statsReset());
        Stream<StatementStats> pastRows = period.statements().stream()
                .filter(row -> named.contains(row.key()))
                .map(row -> withoutFigures(row, never));
        Stream<EndpointStats> pastEndpoints = period.endpoints().stream()
                .filter(one -> named.contains(one.name()))
                .map(one -> Gains.emptyEndpoint(one.name(), one.kind(), never));

        Coverage stored = Objects.requireNonNull(period.coverage());
        List<Span> kept = new ArrayList<>(stored.kept());
        kept.addAll(Cut.coverage(run, stored.asked(), run.windows()).kept());
        Span known = kept.stream().reduce(Span::reaching).orElse(never);
        return run.withStatements(
                        Stream.concat(run.statements().stream(), pastRows).toList())
                .withEndpoints(
                        Stream.concat(run.endpoints().stream(), pastEndpoints).toList())
                .withWindows(List.copyOf(windows.values()))
                .withIncidents(IncidentList.of(period.incidents(), run.incidents()))
                .withCoverage(new Coverage(known, false, kept, stored.marks(), stored.unreadable()));
    }

    private static Window ofJvm(Window own, Info jvm) {
        return new Window(
                own.start(),
                own.lengthMs(),
                own.observedMs(),
                own.statements(),
                own.endpoints(),
                0,
                Map.of(jvm.jvmName(), own.timeSpent()));
    }

    private static StatementStats withoutFigures(StatementStats row, Span never) {
        String site = row.mainCallSite();
        return Gains.emptyStatement(row.key(), row.query(), never)
                .withCallers(site == null ? List.of() : List.of(new CallSite(site, 0, 0, 0, List.of(), 0)), List.of());
    }
}
