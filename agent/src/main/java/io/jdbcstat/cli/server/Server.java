package io.jdbcstat.cli.server;

import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The PostgreSQL database that {@code --server} names. It connects again after a failure. */
public final class Server implements AutoCloseable {
    /** What a command wants joined. */
    public enum Part {
        ACTIVITY,
        STATEMENTS,
        /** Of the ten costliest statements. */
        PLANS
    }

    private static final int PLANS = 10;

    /** A silent server makes each attempt wait for its timeout, which must not slow every frame of {@code top}. */
    private static final Duration RETRY_AFTER = Duration.ofSeconds(15);

    private final String label;
    private final Login login;
    private final Reach reach;
    private final StatStatements statStatements = new StatStatements();

    private @Nullable ReadOnlySession session;
    private String lastFailure = "";
    private Instant retryAt = Instant.MIN;

    private Server(ServerUrl url, List<String> sameAs) {
        this.label = url.label();
        this.login = new Login(url);
        this.reach = new Reach(label, sameAs);
    }

    /**
     * Connects at once, so that a prompt comes before any output. A failure to connect is told by the first reading.
     *
     * @param sameAs {@code db} labels under which the application reaches this database
     * @param passwordPrompt gives null if nobody can be asked
     * @throws ServerException if the URL is malformed
     */
    public static Server open(String url, List<String> sameAs, Supplier<@Nullable String> passwordPrompt)
            throws ServerException {
        Server server = new Server(ServerUrl.parse(url), sameAs);
        server.connect(passwordPrompt);
        return server;
    }

    /** Never fails: what cannot be read is left out, and named in the view's problems. */
    public ServerView read(List<Snapshot> snapshots, Part... parts) {
        Set<Part> wanted = Set.of(parts);
        List<String> problems = new ArrayList<>();
        ServerActivity activity = ServerActivity.NONE;
        ServerStatements statements = ServerStatements.NONE;
        Map<StatementKey, GenericPlan> plans = new HashMap<>();
        try {
            ReadOnlySession open = session();
            Backends backends = open.inTransaction(() -> Backends.read(open));
            Set<String> reached = reached(snapshots, backends, problems);
            List<StatementStats> rows = snapshots.stream()
                    .flatMap(snapshot -> snapshot.statements().stream())
                    .filter(row -> reached.contains(row.key().db()))
                    .toList();
            if (wanted.contains(Part.ACTIVITY)) {
                activity = ServerActivity.join(snapshots, reached, backends, problems::add);
            }
            if (wanted.contains(Part.STATEMENTS) && !reached.isEmpty()) {
                statements = statements(open, rows, problems);
            }
            if (wanted.contains(Part.PLANS)) {
                addPlans(new Planner(open), rows, plans);
            }
        } catch (SQLException failure) {
            problems.add(noteFailure(failure));
        } catch (ServerException failure) {
            problems.add(failure.line());
        }
        return new ServerView(label, activity, statements, Map.copyOf(plans), List.copyOf(problems));
    }

    /** Plans a statement, if one of the {@code dbs} in which the snapshot has it is this database. */
    public GenericPlan explain(PlannableSql sql, Set<String> dbs, Snapshot snapshot) throws ServerException {
        try {
            ReadOnlySession open = session();
            Set<String> reached = reach.in(List.of(snapshot), open.inTransaction(() -> Backends.read(open)));
            if (dbs.stream().noneMatch(reached::contains)) {
                throw new ServerException("that statement ran in " + String.join(", ", dbs) + ", and not in " + label
                        + "; give its database to --server");
            }
            return new Planner(open).plan(sql);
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

    /** With nothing to join, the server's own lock waits are still worth showing. */
    private Set<String> reached(List<Snapshot> snapshots, Backends backends, List<String> problems) {
        try {
            return reach.in(snapshots, backends);
        } catch (ServerException noneIsReached) {
            problems.add(noneIsReached.line());
            return Set.of();
        }
    }

    private ServerStatements statements(ReadOnlySession open, List<StatementStats> rows, List<String> problems)
            throws SQLException {
        try {
            StatStatements.Reading reading = open.inTransaction(() -> statStatements.read(open));
            if (reading.someAreHidden() && !problems.contains(Backends.NEEDS_MONITOR)) {
                problems.add(Backends.NEEDS_MONITOR);
            }
            return ServerStatements.join(rows, reading);
        } catch (ServerException failure) {
            problems.add(failure.line());
        } catch (SQLException failure) {
            if (open.isLost()) {
                throw failure;
            }
            problems.add("cannot read pg_stat_statements: " + ReadOnlySession.reason(failure)
                    + "; check that this role can select from it in psql");
        }
        return ServerStatements.NONE;
    }

    private static void addPlans(Planner planner, List<StatementStats> rows, Map<StatementKey, GenericPlan> plans)
            throws SQLException {
        List<StatementStats> costliest = rows.stream()
                .sorted(Comparator.comparingDouble(row -> -row.exec().total()))
                .limit(PLANS)
                .toList();
        for (StatementStats row : costliest) {
            try {
                plans.put(row.key(), planner.plan(PlannableSql.of(row.query())));
            } catch (ServerException refused) {
                plans.put(row.key(), GenericPlan.refused(refused.line()));
            }
        }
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
            session = new ReadOnlySession(login.connect(passwordPrompt));
        } catch (ServerException failure) {
            pause(failure.line());
        }
    }

    /** Returns the line that tells the user. */
    private String noteFailure(SQLException failure) {
        if (session != null && !session.isLost()) {
            return "cannot read pg_stat_activity: " + ReadOnlySession.reason(failure)
                    + "; check that this role can select from it in psql";
        }
        pause(label + " stopped answering; check that it is up, and try again");
        return lastFailure;
    }

    private void pause(String why) {
        session = null;
        lastFailure = why;
        retryAt = Instant.now().plus(RETRY_AFTER);
    }
}
