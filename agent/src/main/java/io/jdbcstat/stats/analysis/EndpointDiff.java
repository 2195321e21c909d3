package io.jdbcstat.stats.analysis;

import io.jdbcstat.stats.Figure;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One endpoint in two periods. Its SQL is its traffic times what a request sends, and the two are judged apart. A figure
 * is 0 on a side where the endpoint did not run.
 *
 * @param sqlTime milliseconds of pool wait, execute, fetch and commit for each second observed
 * @param requests for each second observed
 * @param changes empty when every figure is within the noise
 * @param statements those that a request sends more or less often, the largest growth first
 */
public record EndpointDiff(
        String name,
        @Nullable PeriodEndpoint before,
        @Nullable PeriodEndpoint after,
        Change sqlTime,
        Change requests,
        Change statementsPerRequest,
        Change meanTime,
        Set<EndpointChange> changes,
        List<StatementGrowth> statements) {
    /** The share of a change that the statements named for it may miss or exceed. */
    private static final double MOST_UNEXPLAINED = 0.25;

    /** By their worst change, and then by added SQL time. Empty if a side knows no endpoints, as an older file does. */
    static List<EndpointDiff> of(Period before, Period after) {
        if (before.snapshot().endpoints().isEmpty()
                || after.snapshot().endpoints().isEmpty()) {
            return List.of();
        }
        Map<Long, String> texts = new HashMap<>();
        Stream.of(before, after)
                .flatMap(period -> period.snapshot().statements().stream())
                .forEach(row -> texts.put(row.key().queryId(), row.query()));
        Map<String, PeriodEndpoint> unpaired = Sums.index(before.endpoints(), PeriodEndpoint::name);
        SentCalls sentBefore = new SentCalls(before);
        SentCalls sentAfter = new SentCalls(after);
        List<EndpointDiff> diffs = new ArrayList<>();
        for (PeriodEndpoint now : after.endpoints()) {
            PeriodEndpoint old = unpaired.remove(now.name());
            if (old == null) {
                diffs.add(alone(after, now, true));
            } else {
                List<StatementGrowth> growths =
                        Stream.of(old, now).allMatch(side -> side.requests() > 0 && !side.lacksStatements())
                                ? StatementGrowth.of(old, sentBefore.of(old), now, sentAfter.of(now), texts)
                                : List.of();
                diffs.add(paired(before, old, after, now, growths));
            }
        }
        unpaired.values().forEach(old -> diffs.add(alone(before, old, false)));
        diffs.sort(Comparator.comparing(
                        EndpointDiff::worstChange, Comparator.nullsLast(Comparator.<EndpointChange>naturalOrder()))
                .thenComparingDouble(diff -> -diff.sqlTime.added()));
        return List.copyOf(diffs);
    }

    public boolean exact() {
        return (before == null || before.exact()) && (after == null || after.exact());
    }

    /** Whether the figures of {@link #statements} are estimates that {@link SentCalls} worked out. */
    public boolean statementsWorkedOut() {
        return !keptStatements(before, after);
    }

    /** Whether its requests send more or fewer statements, and a period does not tell which. */
    public boolean lacksCause() {
        return before != null
                && after != null
                && !statementsPerRequest.noise()
                && (before.lacksStatements()
                        || after.lacksStatements()
                        || (statementsWorkedOut() && statements.isEmpty()));
    }

    private @Nullable EndpointChange worstChange() {
        return changes.isEmpty() ? null : Collections.min(changes);
    }

    private static EndpointDiff alone(Period period, PeriodEndpoint row, boolean isNew) {
        DoubleFunction<Change> change = value -> new Change(isNew ? 0 : value, isNew ? value : 0, true);
        return new EndpointDiff(
                row.name(),
                isNew ? null : row,
                isNew ? row : null,
                change.apply(period.perSecond(row.totalSqlTime())),
                change.apply(period.perSecond((double) row.requests())),
                change.apply(row.statementsPerRequest()),
                change.apply(row.meanRequestTime()),
                Set.of(isNew ? EndpointChange.NEW : EndpointChange.GONE),
                List.of());
    }

    private static EndpointDiff paired(
            Period before, PeriodEndpoint a, Period after, PeriodEndpoint b, List<StatementGrowth> growths) {
        boolean hasRequests = a.requests() > 0 && b.requests() > 0;
        Change traffic = Noise.traffic(before, a, after, b);
        // Calls that were only worked out may explain a change, but never prove one.
        boolean kept = keptStatements(a, b);
        Change chatter = hasRequests
                ? Noise.callsPerRequest(
                                a,
                                a.totals().get(Figure.CALLS),
                                a.endpoint().maxStatements(),
                                b,
                                b.totals().get(Figure.CALLS),
                                b.endpoint().maxStatements())
                        .carriedBy(kept ? added(growths) : 0)
                : new Change(a.statementsPerRequest(), b.statementsPerRequest(), false);
        Change meanTime =
                hasRequests ? Noise.requestTime(a, b) : new Change(a.meanRequestTime(), b.meanRequestTime(), false);
        Set<EndpointChange> changes = EnumSet.noneOf(EndpointChange.class);
        note(changes, traffic, EndpointChange.MORE_TRAFFIC, EndpointChange.LESS_TRAFFIC);
        note(changes, chatter, EndpointChange.CHATTIER, EndpointChange.LEANER);
        Change sqlTime = Noise.sqlTimeRate(before, a, after, b).explainedBy(traffic, chatter);
        if (sqlTime.added() > 0 && Noise.hangs(a, b)) {
            changes.add(EndpointChange.SLOWER);
        } else {
            note(changes, meanTime, EndpointChange.SLOWER, EndpointChange.FASTER);
        }
        return new EndpointDiff(
                b.name(),
                a,
                b,
                sqlTime,
                new Change(
                        before.perSecond((double) a.requests()),
                        after.perSecond((double) b.requests()),
                        traffic.significant()),
                chatter,
                meanTime,
                Collections.unmodifiableSet(changes),
                kept ? growths : explaining(chatter, growths));
    }

    /** Worked-out calls may be another endpoint's, so they are named only if they add up to the counted change. */
    private static List<StatementGrowth> explaining(Change chatter, List<StatementGrowth> growths) {
        List<StatementGrowth> alike = growths.stream()
                .filter(growth -> growth.added() * chatter.added() > 0)
                .toList();
        boolean addUp = Math.abs(added(alike) - chatter.added()) <= MOST_UNEXPLAINED * Math.abs(chatter.added());
        return addUp && !chatter.noise() ? alike : List.of();
    }

    private static double added(List<StatementGrowth> growths) {
        return growths.stream().mapToDouble(StatementGrowth::added).sum();
    }

    private static boolean keptStatements(@Nullable PeriodEndpoint a, @Nullable PeriodEndpoint b) {
        return (a == null || a.byStatement() != null) && (b == null || b.byStatement() != null);
    }

    private static void note(Set<EndpointChange> changes, Change figure, EndpointChange up, EndpointChange down) {
        if (!figure.noise()) {
            changes.add(figure.added() > 0 ? up : down);
        }
    }
}
