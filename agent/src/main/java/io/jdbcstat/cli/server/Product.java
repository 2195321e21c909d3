package io.jdbcstat.cli.server;

import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementStats;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One database, as its kind of server is asked about it. A {@link ServerException} costs that part alone, and so does
 * an {@link SQLException} unless the session is lost.
 */
public interface Product {
    /** The database, as a {@code db} label. */
    String label();

    /** The prompt gives null if nobody can be asked for a password. */
    ReadOnlySession connect(Supplier<@Nullable String> passwordPrompt) throws ServerException;

    Backends backends(ReadOnlySession session) throws SQLException;

    StatementTotals statements(ReadOnlySession session, List<StatementStats> rows) throws SQLException, ServerException;

    GenericPlan plan(ReadOnlySession session, SeenStatement statement) throws SQLException, ServerException;

    /** The {@code statements} are the weightiest first, and each piece of advice keeps that order. */
    Verdicts advise(ReadOnlySession session, List<SeenStatement> statements, Snapshot snapshot) throws SQLException;
}
