package io.jdbcstat.cli.server.mysql;

import io.jdbcstat.cli.server.Backends;
import io.jdbcstat.cli.server.GenericPlan;
import io.jdbcstat.cli.server.Product;
import io.jdbcstat.cli.server.ReadOnlySession;
import io.jdbcstat.cli.server.SeenStatement;
import io.jdbcstat.cli.server.ServerException;
import io.jdbcstat.cli.server.StatementTotals;
import io.jdbcstat.cli.server.Verdicts;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementStats;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A database of MySQL or MariaDB, through a driver that the user names. Nothing from a snapshot is sent to it. */
public final class MySql implements Product {
    private final MySqlLogin login;
    private final Digests digests = new Digests();

    /** Throws if the URL is malformed. */
    public MySql(String url, @Nullable Path driverJar) throws ServerException {
        this.login = new MySqlLogin(url.strip(), driverJar);
    }

    public static boolean isNamedBy(String url) {
        return url.strip().toLowerCase(Locale.ROOT).matches("(?s)jdbc:(mysql|mariadb):.*");
    }

    @Override
    public String label() {
        return login.label();
    }

    @Override
    public ReadOnlySession connect(Supplier<@Nullable String> passwordPrompt) throws ServerException {
        return new ReadOnlySession(login.connect(passwordPrompt), "start transaction read only");
    }

    @Override
    public Backends backends(ReadOnlySession session) throws SQLException {
        return new ProcessList(Queries.on(session)).read(login.database());
    }

    @Override
    public StatementTotals statements(ReadOnlySession session, List<StatementStats> rows)
            throws SQLException, ServerException {
        return digests.read(Queries.on(session), login.database(), rows);
    }

    @Override
    public GenericPlan plan(ReadOnlySession session, SeenStatement statement) throws ServerException {
        throw new ServerException("MySQL and MariaDB have no honest plan without the values, which jdbcstat never"
                + " keeps; run EXPLAIN with real values yourself, and see advise for the rows that it examines");
    }

    @Override
    public Verdicts advise(ReadOnlySession session, List<SeenStatement> statements, Snapshot snapshot) {
        return ExaminedRows.judge(statements);
    }
}
