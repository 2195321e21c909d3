package io.jdbcstat.cli.server;

import io.jdbcstat.stats.CallSite;
import io.jdbcstat.stats.EndpointStatement;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The advice for one snapshot, ranked by the time that users' requests spent on the statements that it helps. */
public record Consultation(List<Ranked> advice, int judged, List<Verdicts.NotJudged> notJudged) {
    /** By each of the two times, so that a heavy job is looked at too. */
    private static final int STATEMENTS = 50;

    /** Kinds of endpoint for which no user waits. */
    private static final Set<String> BACKGROUND = Set.of("job", "task", "message", EndpointStats.NONE_KIND);

    /**
     * Advice, and whom it helps. Endpoints and lines are the costliest first.
     *
     * @param requestTime the part of {@code totalTime} that was spent in users' requests
     */
    public record Ranked(
            Advice advice, double requestTime, double totalTime, List<String> endpoints, List<String> callSites) {}

    /** The rows that are worth a look, in the order of the ranking. */
    static List<StatementStats> costliest(List<StatementStats> rows, Snapshot snapshot) {
        Map<StatementKey, Double> inRequests = requestTimes(snapshot);
        Comparator<StatementStats> byTotal =
                Comparator.comparingDouble(row -> -row.exec().total());
        Comparator<StatementStats> byRequests = Comparator.<StatementStats>comparingDouble(
                        row -> -inRequests.getOrDefault(row.key(), 0.0))
                .thenComparing(byTotal);
        return Stream.of(byRequests, byTotal)
                .flatMap(order -> rows.stream().sorted(order).limit(STATEMENTS))
                .distinct()
                .sorted(byRequests)
                .toList();
    }

    static Consultation of(Verdicts verdicts, Snapshot snapshot) {
        Map<StatementKey, Double> inRequests = requestTimes(snapshot);
        List<Ranked> ranked = verdicts.advice().stream()
                .map(advice -> rank(advice, snapshot, inRequests))
                .sorted(Comparator.comparingDouble(Ranked::requestTime)
                        .thenComparingDouble(Ranked::totalTime)
                        .reversed())
                .toList();
        return new Consultation(ranked, verdicts.judged(), verdicts.notJudged());
    }

    private static Ranked rank(Advice advice, Snapshot snapshot, Map<StatementKey, Double> inRequests) {
        Set<StatementKey> keys =
                advice.statements().stream().map(SeenStatement::key).collect(Collectors.toSet());
        Map<String, Double> endpoints = new HashMap<>();
        for (EndpointStats endpoint : snapshot.endpoints()) {
            for (EndpointStatement part : endpoint.byStatement()) {
                if (keys.contains(part.key()) && !endpoint.name().equals(EndpointStats.NONE)) {
                    endpoints.merge(endpoint.name(), part.totalExecTime(), Double::sum);
                }
            }
        }
        Map<String, Double> sites = new HashMap<>();
        double totalTime = 0;
        for (StatementStats row : snapshot.statements()) {
            if (keys.contains(row.key())) {
                totalTime += row.exec().total();
                row.callSites().forEach(site -> sites.merge(site.frame(), site.totalExecTime(), Double::sum));
            }
        }
        sites.remove(CallSite.OTHER);
        return new Ranked(
                advice,
                keys.stream()
                        .mapToDouble(key -> inRequests.getOrDefault(key, 0.0))
                        .sum(),
                totalTime,
                costliestFirst(endpoints),
                advice.boundAt() == null ? costliestFirst(sites) : List.of(advice.boundAt()));
    }

    private static Map<StatementKey, Double> requestTimes(Snapshot snapshot) {
        return snapshot.endpoints().stream()
                .filter(endpoint -> !BACKGROUND.contains(endpoint.kind()))
                .flatMap(endpoint -> endpoint.byStatement().stream())
                .collect(Collectors.toMap(EndpointStatement::key, EndpointStatement::totalExecTime, Double::sum));
    }

    private static List<String> costliestFirst(Map<String, Double> times) {
        return times.entrySet().stream()
                .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
                .map(Map.Entry::getKey)
                .toList();
    }
}
