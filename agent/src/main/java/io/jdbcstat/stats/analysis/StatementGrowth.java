package io.jdbcstat.stats.analysis;

import io.jdbcstat.stats.EndpointStatement;
import io.jdbcstat.stats.StatementKey;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A statement that an endpoint's requests send more or less often than they did. */
public record StatementGrowth(String query, double callsPerRequestBefore, double callsPerRequestAfter) {
    public double added() {
        return callsPerRequestAfter - callsPerRequestBefore;
    }

    /**
     * Those that changed by more than noise, the largest growth first. Statements are paired by their text, since two
     * deployments seldom share a database address.
     *
     * @param texts by {@code queryid}
     */
    static List<StatementGrowth> of(
            PeriodEndpoint before,
            Map<Long, EndpointStatement> olds,
            PeriodEndpoint after,
            Map<Long, EndpointStatement> news,
            Map<Long, String> texts) {
        Map<Long, EndpointStatement> all = new LinkedHashMap<>(olds);
        all.putAll(news);
        all.remove(StatementKey.OTHER.queryId());
        List<StatementGrowth> changed = new ArrayList<>();
        all.forEach((id, known) -> {
            EndpointStatement a = partOf(before, olds, known, after);
            EndpointStatement b = partOf(after, news, known, before);
            Change calls = Noise.callsPerRequest(before, a.calls(), a.maxCalls(), after, b.calls(), b.maxCalls());
            if (!calls.noise()) {
                changed.add(new StatementGrowth(
                        texts.getOrDefault(id, StatementKey.UNKNOWN_QUERY), calls.before(), calls.after()));
            }
        });
        return Heaviest.of(changed, StatementGrowth::added, changed.size());
    }

    /** A statement that only the other side names may be inside {@code <other>} here, as far as that has room. */
    private static EndpointStatement partOf(
            PeriodEndpoint side,
            Map<Long, EndpointStatement> parts,
            EndpointStatement known,
            PeriodEndpoint otherSide) {
        EndpointStatement own = parts.get(known.key().queryId());
        if (own != null) {
            return own;
        }
        EndpointStatement rest = parts.get(StatementKey.OTHER.queryId());
        double unchanged = known.calls() * (double) side.requests() / (double) otherSide.requests();
        return SentCalls.withCalls(known, rest == null ? 0 : Math.min(rest.calls(), unchanged));
    }
}
