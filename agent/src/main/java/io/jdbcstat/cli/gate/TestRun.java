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
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Adds up the snapshots of one run's JVMs, and keeps none of them.
 *
 * <p>Counts are only ever summed or maximised, so the result does not depend on the order of the tests or on how they
 * were shared among JVMs and databases. That is why an endpoint's statement in two databases takes the higher count: a
 * sum would grow with each JVM that makes up a name for its database.
 */
public final class TestRun {
    private static final String TEST_KIND = "test";
    private static final String TASK_KIND = "task";

    /** A statement in one database, in any order of its columns. */
    private record Sent(
            Statement.Key statement, String db, @Nullable String user, boolean toplevel) {}

    private final Normaliser normaliser = new Normaliser();
    private final Counts byScope = new Counts();
    private final Counts whole = new Counts();
    private final Overlaps overlaps = new Overlaps();
    private final Set<String> testsInSeveralSnapshots = new HashSet<>();
    private final Map<Scope, Long> executions = new HashMap<>();
    private final boolean ofOneCommand;
    private final int lostJvms;

    /** For files that the user names, some of which may be left from an earlier run. */
    public TestRun() {
        this(false, 0);
    }

    private TestRun(boolean ofOneCommand, int lostJvms) {
        this.ofOneCommand = ofOneCommand;
        this.lostJvms = lostJvms;
    }

    /** {@code lostJvms}: how many of the command's JVMs wrote no snapshot. */
    public static TestRun ofOneCommand(int lostJvms) {
        return new TestRun(true, lostJvms);
    }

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
            if (isCompared(endpoint)) {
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

    /** How much a background task has done by the end of a run depends on time. */
    static boolean isCompared(EndpointStats endpoint) {
        // A minute with very many endpoints makes the row <other>, though the table has lost none.
        boolean emptyOther = endpoint.name().equals(EndpointStats.OTHER)
                && endpoint.requests() == 0
                && endpoint.byStatement().isEmpty();
        return !emptyOther
                && !endpoint.name().equals(EndpointStats.NONE)
                && !endpoint.kind().equals(TASK_KIND);
    }

    private Scope add(EndpointStats endpoint, Map<StatementKey, Statement> statements) {
        boolean test = endpoint.kind().equals(TEST_KIND);
        Scope scope = new Scope(test ? Scope.Kind.TEST : Scope.Kind.ENDPOINT, endpoint.name());
        if (test && byScope.has(scope)) {
            testsInSeveralSnapshots.add(scope.name());
        }
        byScope.add(scope);
        Map<Sent, Use> uses = new HashMap<>();
        for (EndpointStatement part : endpoint.byStatement()) {
            Use use = Use.of(part, test);
            executions.merge(scope, Math.round(part.calls()), Long::sum);
            if (use.count() > 0) {
                StatementKey key = part.key();
                Statement statement = Objects.requireNonNull(statements.get(key));
                Use inDatabase =
                        uses.merge(new Sent(statement.key(), key.db(), key.user(), key.toplevel()), use, Use::plus);
                byScope.add(scope, statement, test ? use : inDatabase, test ? Use::plus : Use::orMore);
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
        return countsWithFixtures().withoutFixtures();
    }

    Counts countsWithFixtures() {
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

    int lostJvms() {
        return lostJvms;
    }

    /** A sentence on how much of this run a comparison with that baseline rests on. */
    public String coverage(Counts baseline) {
        List<Scope> tests = byScope.scopes().stream()
                .filter(scope -> scope.kind() == Scope.Kind.TEST)
                .toList();
        ToLongFunction<Scope> inFixtures = scope -> baseline.ofVersion1 ? 0 : byScope.total(scope, Use::inFixtures);
        long withSql = tests.stream()
                .filter(test -> byScope.total(test) > inFixtures.applyAsLong(test))
                .count();
        Map<String, Long> left = new LinkedHashMap<>();
        if (!baseline.has(Scope.RUN)) {
            left.put("outside tests and requests", whole.total(Scope.RUN) - executionsIn(scope -> true));
            left.put(
                    "in fixtures",
                    tests.stream().filter(baseline::has).mapToLong(inFixtures).sum());
            left.put("in new tests and endpoints", executionsIn(scope -> !baseline.has(scope)));
            left.values().removeIf(count -> count <= 0);
        }
        long all = left.values().stream().mapToLong(Long::longValue).sum();
        StringJoiner where = new StringJoiner(", ", ": ", ".").setEmptyValue(".");
        left.forEach((place, count) -> where.add(count + " " + place));
        return withSql + " of " + Phrases.plural(tests.size(), "test") + " sent SQL; "
                + Phrases.plural(all, "execution") + (all == 1 ? " was" : " were") + " not compared" + where;
    }

    private long executionsIn(Predicate<Scope> wanted) {
        return executions.entrySet().stream()
                .filter(entry -> wanted.test(entry.getKey()))
                .mapToLong(Map.Entry::getValue)
                .sum();
    }

    /** What may explain a surprise, a sentence or two for each. */
    public List<String> remarks() {
        List<String> remarks = new ArrayList<>();
        if (!testsInSeveralSnapshots.isEmpty()) {
            remarks.add("The counts of " + Phrases.plural(testsInSeveralSnapshots.size(), "test")
                    + " were added up from several snapshots."
                    + (ofOneCommand ? "" : " If some of those are left from an earlier run, delete them."));
        }
        if (lostJvms > 0) {
            remarks.add(Phrases.plural(lostJvms, "JVM") + " wrote no snapshot, so any SQL there was not seen.");
        }
        return remarks;
    }
}
