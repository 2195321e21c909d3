package io.jdbcstat.cli.gate;

import io.jdbcstat.show.text.Phrases;
import io.jdbcstat.sql.Normaliser;
import io.jdbcstat.stats.EndpointStatement;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Finding;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.analysis.Overlaps;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Adds up the snapshots of one run's JVMs, and keeps none of them.
 *
 * <p>Counts are only ever summed or maximised, so the result does not depend on the order of the tests or on how they
 * were shared among JVMs and databases. That is why an endpoint's statement in two databases takes the higher count: a
 * sum would grow with each JVM that makes up a name for its database.
 */
public final class TestRun {
    private static final String TEST_KIND = "test";

    private final Normaliser normaliser = new Normaliser();
    private final Counts byScope = new Counts();
    private final Counts whole = new Counts();
    private final Overlaps overlaps = new Overlaps();
    private final Set<String> testsInSeveralSnapshots = new HashSet<>();

    /** Adds a snapshot, or throws {@link GateException} if its counts are not whole. */
    public void add(String source, Snapshot snapshot) {
        String loss = Losses.of(snapshot);
        if (loss != null) {
            throw new GateException(source + ": " + loss);
        }
        overlaps.add(source, snapshot);
        Map<StatementKey, Statement> statements = new HashMap<>();
        for (StatementStats row : snapshot.statements()) {
            Statement statement =
                    Statement.of(row.key().db(), row.query(), row.key().queryId(), normaliser);
            statements.put(row.key(), statement);
            if (row.calls() > 0) {
                whole.add(Scope.RUN, statement, Use.of(row.calls(), row.mainCallSite()), Use::plus);
            }
        }
        Map<String, Scope> scopes = new HashMap<>();
        for (EndpointStats endpoint : snapshot.endpoints()) {
            if (!endpoint.name().equals(EndpointStats.NONE)) {
                scopes.put(endpoint.name(), add(endpoint, statements));
            }
        }
        for (Finding finding : snapshot.findings()) {
            // Outside a request, a pause ends a loop, so even these findings depend on time.
            Scope scope = scopes.get(finding.endpoint());
            Statement statement = statements.get(finding.key());
            if (scope != null
                    && statement != null
                    && Use.COMPARED_FINDINGS.contains(finding.kind())
                    // A request that has not ended has findings, but no counts yet.
                    && byScope.use(scope, statement).count() > 0) {
                byScope.add(scope, statement, Use.ofFinding(finding.kind(), finding.callSite()), Use::plus);
            }
        }
    }

    private Scope add(EndpointStats endpoint, Map<StatementKey, Statement> statements) {
        boolean test = endpoint.kind().equals(TEST_KIND);
        Scope scope = new Scope(test ? Scope.Kind.TEST : Scope.Kind.ENDPOINT, endpoint.name());
        if (test && byScope.has(scope)) {
            testsInSeveralSnapshots.add(scope.name());
        }
        byScope.add(scope);
        for (EndpointStatement part : endpoint.byStatement()) {
            long count = test ? Math.round(part.calls()) : part.maxCalls();
            if (count > 0) {
                Statement statement = Objects.requireNonNull(statements.get(part.key()));
                byScope.add(scope, statement, Use.of(count, part.callSite()), test ? Use::plus : Use::orMore);
            }
        }
        return scope;
    }

    /**
     * By test and endpoint if the run has any, and else for the whole run.
     *
     * @throws GateException if the snapshots do not make one run with SQL in it
     */
    public Counts counts() {
        Counts all = wholeCounts();
        return byScope.isEmpty() ? all : byScope;
    }

    Counts wholeCounts() {
        List<Overlaps.Overlap> twice = overlaps.all();
        if (!twice.isEmpty()) {
            throw new GateException(twice.get(0).whole() + " already holds the calls of "
                    + twice.get(0).part() + "; give one snapshot of each JVM");
        }
        if (whole.isEmpty()) {
            throw new GateException("the run is empty: no statement was recorded;"
                    + " see that tests with SQL ran, in the JVM that has the agent");
        }
        return whole;
    }

    /** What may explain a surprise, a sentence or two for each. */
    public List<String> remarks() {
        if (testsInSeveralSnapshots.isEmpty()) {
            return List.of();
        }
        return List.of("The counts of " + Phrases.plural(testsInSeveralSnapshots.size(), "test")
                + " were added up from several snapshots. If some of those are left from an earlier run, delete them.");
    }
}
