package io.jdbcstat.stats.analysis;

import io.jdbcstat.stats.CallSite;
import io.jdbcstat.stats.EndpointStatement;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** History keeps the main line of each statement in each endpoint. This makes the statements' call sites of those. */
public final class MainLines {

    private MainLines() {}

    public static Snapshot addedTo(Snapshot period) {
        Map<StatementKey, List<CallSite>> sites = new HashMap<>();
        for (EndpointStats endpoint : period.endpoints()) {
            for (EndpointStatement part : endpoint.byStatement()) {
                String line = part.callSite();
                if (line != null) {
                    sites.computeIfAbsent(part.key(), key -> new ArrayList<>())
                            .add(new CallSite(line, part.calls(), part.totalExecTime(), 0, List.of(), 0));
                }
            }
        }
        return period.withStatements(period.statements().stream()
                .map(row -> {
                    List<CallSite> own = sites.get(row.key());
                    return own == null ? row : row.withCallers(Sums.sites(own.stream()), List.of());
                })
                .toList());
    }
}
