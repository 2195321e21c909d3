package io.jdbcstat.cli.server;

import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The database that {@code --server} names. It connects again after a failure. */
public final class Server implements AutoCloseable {
    /** What a command wants joined. */
    public enum Part {
        ACTIVITY,
        STATEMENTS,
        /** Of the ten costliest statements. It needs {@link #STATEMENTS}, as does the next. */
        PLANS,
        /** For the first snapshot. */
        ADVICE
    }

    /** A plan, and what would improve it. */
    public record Explanation(GenericPlan plan, Consultation consultation) {}

    private static final int PLANS = 10;

    /** A silent server makes each attempt wait for its timeout, which must not slow every frame of {@code top}. */
    private static final Duration RETRY_AFTER = Duration.ofSeconds(15);

    private final Product product;
    private final Reach reach;

    private @Nullable ReadOnlySession session;
    private String lastFailure = "";
    private Instant retryAt = Instant.MIN;

    private Server(Product product, List<String> sameAs) {
        this.product = product;
        this.reach = new Reach(product.label(), sameAs);
    }

    /**
     * Connects at once, so that a prompt comes before any output. A failure to connect is told by the first reading.
     *
     * @param sameAs {@code db} labels under which the application reaches this database
     * @param passwordPrompt gives null if nobody can be asked
     */
    public static Server open(Product product, List<String> sameAs, Supplier<@Nullable String> passwordPrompt) {
        Server server = new Server(product, sameAs);
        server.connect(passwordPrompt);
        return server;
    }

    /** Never fails: what cannot be read is left out, and named in the view's problems. */
    public ServerView read(List<Snapshot> snapshots, Part... parts) {
        Set<Part> wanted = Set.of(parts);
        Set<String> problems = new LinkedHashSet<>();
        ServerActivity activity = ServerActivity.NONE;
        ServerStatements statements = ServerStatements.NONE;
        Map<StatementKey, GenericPlan> plans = Map.of();
        Consultation consultation = null;
        try {
            ReadOnlySession open = session();
            Backends backends = open.inTransaction(() -> product.backends(open));
            Set<String> reached = reached(snapshots, backends, problems);
            List<StatementStats> rows = rowsIn(reached, snapshots);
            if (wanted.contains(Part.ACTIVITY)) {
                activity = ServerActivity.join(snapshots, reached, backends, problems::add);
            }
            if (wanted.contains(Part.STATEMENTS) && !reached.isEmpty()) {
                statements = statements(open, rows, problems);
            }
            if (wanted.contains(Part.PLANS)) {
                plans = plans(open, rows, statements);
            }
            if (wanted.contains(Part.ADVICE) && !reached.isEmpty()) {
                Snapshot snapshot = snapshots.get(0);
                consultation = consult(open, seen(Consultation.costliest(rows, snapshot), statements), snapshot);
            }
        } catch (SQLException failure) {
            problems.add(noteFailure(failure));
        } catch (ServerException failure) {
            problems.add(failure.line());
        }
        return new ServerView(product.label(), activity, statements, plans, consultation, List.copyOf(problems));
    }

    /**
     * Plans a statement, if the snapshot has it in this database.
     *
     * @param sightings the statement's rows, and its executions that are still running
     */
    public Explanation explain(Map<StatementKey, String> sightings, Snapshot snapshot) throws ServerException {
        try {
            ReadOnlySession open = session();
            Set<String> reached = reach.in(List.of(snapshot), open.inTransaction(() -> product.backends(open)));
            StatementKey here = sightings.keySet().stream()
                    .filter(key -> reached.contains(key.db()))
                    .findFirst()
                    .orElseThrow(() -> ranElsewhere(sightings.keySet()));
            List<StatementStats> rows = rowsIn(reached, List.of(snapshot));
            // A plan says so itself if it could not be checked against the server's figures.
            ServerStatements statements = statements(open, rows, new LinkedHashSet<>());
            SeenStatement statement = rows.stream()
                    .filter(row -> sightings.containsKey(row.key()))
                    .max(Comparator.comparingDouble(row -> row.exec().total()))
                    .map(row -> SeenStatement.of(row, statements))
                    .orElseGet(() -> new SeenStatement(here, sightings.getOrDefault(here, ""), List.of(), null, null));
            return new Explanation(product.plan(open, statement), consult(open, List.of(statement), snapshot));
        } catch (SQLException failure) {
            throw new ServerException(noteFailure(failure), failure);
        }
    }

    @Override
    public void close() {
        if (session != null) {
            session.close();
        }
    }

    private ServerException ranElsewhere(Set<StatementKey> keys) {
        return new ServerException("that statement ran in "
                + keys.stream().map(StatementKey::db).distinct().sorted().collect(Collectors.joining(", "))
                + ", and not in " + product.label() + "; give its database to --server");
    }

    /** With nothing to join, the server's own lock waits are still worth showing. */
    private Set<String> reached(List<Snapshot> snapshots, Backends backends, Collection<String> problems) {
        try {
            return reach.in(snapshots, backends);
        } catch (ServerException noneIsReached) {
            problems.add(noneIsReached.line());
            return Set.of();
        }
    }

    private static List<StatementStats> rowsIn(Set<String> dbs, List<Snapshot> snapshots) {
        return snapshots.stream()
                .flatMap(snapshot -> snapshot.statements().stream())
                .filter(row -> dbs.contains(row.key().db()))
                .toList();
    }

    private ServerStatements statements(ReadOnlySession open, List<StatementStats> rows, Collection<String> problems)
            throws SQLException {
        try {
            StatementTotals totals = open.inTransaction(() -> product.statements(open, rows));
            problems.addAll(totals.problems());
            return new ServerStatements(totals);
        } catch (ServerException failure) {
            problems.add(failure.line());
        } catch (SQLException failure) {
            if (open.isLost()) {
                throw failure;
            }
            problems.add(cannotRead("figures for statements", failure));
        }
        return ServerStatements.NONE;
    }

    private Map<StatementKey, GenericPlan> plans(
            ReadOnlySession open, List<StatementStats> rows, ServerStatements statements) throws SQLException {
        List<StatementStats> costliest = rows.stream()
                .sorted(Comparator.comparingDouble(row -> -row.exec().total()))
                .limit(PLANS)
                .toList();
        Map<StatementKey, GenericPlan> plans = new HashMap<>();
        for (SeenStatement statement : seen(costliest, statements)) {
            try {
                plans.put(statement.key(), product.plan(open, statement));
            } catch (ServerException refused) {
                plans.put(statement.key(), GenericPlan.refused(refused.line()));
            }
        }
        return Map.copyOf(plans);
    }

    private static List<SeenStatement> seen(List<StatementStats> rows, ServerStatements statements) {
        return rows.stream().map(row -> SeenStatement.of(row, statements)).toList();
    }

    private Consultation consult(ReadOnlySession open, List<SeenStatement> statements, Snapshot snapshot)
            throws SQLException {
        return Consultation.of(product.advise(open, statements, snapshot), snapshot);
    }

    private ReadOnlySession session() throws ServerException {
        if (session == null && Instant.now().isAfter(retryAt)) {
            connect(() -> null);
        }
        if (session == null) {
            throw new ServerException(lastFailure);
        }
        return session;
    }

    private void connect(Supplier<@Nullable String> passwordPrompt) {
        try {
            session = product.connect(passwordPrompt);
        } catch (ServerException failure) {
            pause(failure.line());
        }
    }

    /** Returns the line that tells the user. */
    private String noteFailure(SQLException failure) {
        if (session != null && !session.isLost()) {
            return cannotRead("own tables", failure);
        }
        pause(product.label() + " stopped answering; check that it is up, and try again");
        return lastFailure;
    }

    private static String cannotRead(String what, SQLException failure) {
        return "cannot read the server's " + what + ": " + ReadOnlySession.reason(failure)
                + "; check that this user can select from them";
    }

    private void pause(String why) {
        session = null;
        lastFailure = why;
        retryAt = Instant.now().plus(RETRY_AFTER);
    }
}
