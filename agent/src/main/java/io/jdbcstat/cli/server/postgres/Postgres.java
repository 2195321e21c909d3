package io.jdbcstat.cli.server.postgres;

import io.jdbcstat.cli.server.Backends;
import io.jdbcstat.cli.server.GenericPlan;
import io.jdbcstat.cli.server.Product;
import io.jdbcstat.cli.server.ReadOnlySession;
import io.jdbcstat.cli.server.SeenStatement;
import io.jdbcstat.cli.server.ServerException;
import io.jdbcstat.cli.server.StatementTotals;
import io.jdbcstat.cli.server.Verdicts;
import io.jdbcstat.cli.server.advice.Advisor;
import io.jdbcstat.cli.server.plan.Planner;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementStats;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A database of PostgreSQL, through the driver in our jar. */
public final class Postgres implements Product {
    /**
     * Every setting ends with its transaction, so a pooler's next client inherits nothing. The third timeout frees our
     * locks if the command is suspended, and under this path no function of a user's can pass for the catalog's.
     */
    private static final String BEGIN =
            """
            set transaction read only;
            set local statement_timeout = '%1$ds';
            set local lock_timeout = '%2$ds';
            set local idle_in_transaction_session_timeout = '30s';
            set local search_path = pg_catalog, pg_temp""".formatted(ReadOnlySession.STATEMENT_TIMEOUT_SECONDS, ReadOnlySession.LOCK_TIMEOUT_SECONDS);

    private final ServerUrl url;
    private final Login login;
    private final StatStatements statStatements = new StatStatements();

    /** Throws if the URL is malformed. */
    public Postgres(String url) throws ServerException {
        this.url = ServerUrl.parse(url);
        this.login = new Login(this.url);
    }

    @Override
    public String label() {
        return url.label();
    }

    @Override
    public ReadOnlySession connect(Supplier<@Nullable String> passwordPrompt) throws ServerException {
        return new ReadOnlySession(login.connect(passwordPrompt), BEGIN);
    }

    @Override
    public Backends backends(ReadOnlySession session) throws SQLException {
        return PgActivity.read(session);
    }

    @Override
    public StatementTotals statements(ReadOnlySession session, List<StatementStats> rows)
            throws SQLException, ServerException {
        return statStatements.read(session, rows);
    }

    @Override
    public GenericPlan plan(ReadOnlySession session, SeenStatement statement) throws SQLException, ServerException {
        return new Planner(session, url.searchPath()).plans(statement).get(0).shown();
    }

    @Override
    public Verdicts advise(ReadOnlySession session, List<SeenStatement> statements, Snapshot snapshot)
            throws SQLException {
        return new Advisor(new Planner(session, url.searchPath()), snapshot).advise(statements);
    }
}
