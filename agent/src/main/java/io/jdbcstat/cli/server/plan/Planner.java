package io.jdbcstat.cli.server.plan;

import io.jdbcstat.cli.server.ReadOnlySession;
import io.jdbcstat.cli.server.SeenStatement;
import io.jdbcstat.cli.server.ServerException;
import io.jdbcstat.stats.Binding;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Gets a statement's generic plan as the application would: with its types, its settings and, where row security
 * makes that matter, its role. It words any refusal for the user, so an {@code SQLException} means that the connection
 * is lost.
 */
public final class Planner {
    private static final String NO_RIGHT = "42501";
    private static final String NO_TYPE = "42P18";
    private static final String LOCKED = "55P03";
    private static final Pattern PARAMETER = Pattern.compile("\\$(\\d{1,5})");

    /** A plan with supposed indexes, and the places among those of the ones that it uses. */
    public record Trial(double cost, List<Integer> used) {}

    private final ReadOnlySession session;
    private final @Nullable String givenPath;
    private final Catalog catalog;
    private final Explainer explainer;
    private final Map<List<String>, Surroundings> surroundings = new HashMap<>();

    /** The {@code givenPath} overrules the search path of the application's role. */
    public Planner(ReadOnlySession session, @Nullable String givenPath) {
        this.session = session;
        this.givenPath = givenPath;
        this.catalog = new Catalog(session);
        this.explainer = new Explainer(session);
    }

    public Catalog catalog() {
        return catalog;
    }

    /** One for each way in which it is bound and can be planned, the costliest first. There is at least one. */
    public List<Planned> plans(SeenStatement statement) throws SQLException, ServerException {
        List<Planned> plans = new ArrayList<>();
        ServerException refusal = null;
        for (Binding binding : statement.bindings().isEmpty() ? List.of(new Binding("", null)) : statement.bindings()) {
            PlannableSql sql = PlannableSql.of(statement.query(), binding.types(), statement.rowsPerCall());
            try {
                plans.add(asItsRoleIfNeeded(plan(statement, sql, binding.callSite(), surroundingsOf(statement))));
            } catch (SQLException failure) {
                refusal = refusal(failure, sql);
            }
        }
        if (plans.isEmpty() && refusal != null) {
            throw refusal;
        }
        plans.sort(Comparator.comparingDouble(plan -> -plan.root().cost()));
        return plans;
    }

    /** The plan of a changed statement in the same surroundings. */
    public Planned replan(Planned before, PlannableSql sql) throws SQLException, ServerException {
        try {
            return plan(before.statement(), sql, before.boundAt(), before.surroundings());
        } catch (SQLException failure) {
            throw refusal(failure, sql);
        }
    }

    /** Plans it again as if those indexes existed. */
    public Trial suppose(Planned plan, String hypopgSchema, List<String> ddl) throws SQLException, ServerException {
        try {
            Explainer.Output output = explainer.explain(
                    plan.sql(), plan.types(), plan.surroundings(), new Explainer.Hypothesis(hypopgSchema, ddl));
            PlanNode root = PlanNode.read(session, output.json(), catalog);
            return new Trial(
                    root.cost(),
                    output.supposed().stream()
                            .filter(root::uses)
                            .map(output.supposed()::indexOf)
                            .toList());
        } catch (SQLException failure) {
            throw refusal(failure, plan.sql());
        }
    }

    public static boolean waitedForLock(ServerException refusal) {
        return refusal.getCause() instanceof SQLException failure && LOCKED.equals(failure.getSQLState());
    }

    /** Words a failure of the catalog or of planning, unless the connection is lost. */
    private ServerException refusal(SQLException failure, PlannableSql sql) throws SQLException {
        if (session.isLost()) {
            throw failure;
        }
        return new ServerException(describe(failure, sql), failure);
    }

    private Surroundings surroundingsOf(SeenStatement statement) throws SQLException {
        List<String> roles = Arrays.asList(statement.key().user(), statement.role());
        Surroundings found = surroundings.get(roles);
        if (found == null) {
            found = Surroundings.read(session, statement.key().user(), statement.role(), givenPath);
            surroundings.put(roles, found);
        }
        return found;
    }

    private Planned asItsRoleIfNeeded(Planned asWeAre) throws SQLException, ServerException {
        if (!asWeAre.surroundings().mayBecome()
                || new TableNames(session, asWeAre.surroundings(), asWeAre.sql(), asWeAre.root())
                        .withOtherPolicies()
                        .isEmpty()) {
            return asWeAre;
        }
        try {
            return plan(
                    asWeAre.statement(),
                    asWeAre.sql(),
                    asWeAre.boundAt(),
                    asWeAre.surroundings().asItsRole());
        } catch (SQLException failure) {
            if (session.isLost()) {
                throw failure;
            }
            // A policy may need a setting that only the application makes. The first plan says that it lacks them.
            return asWeAre;
        }
    }

    private Planned plan(SeenStatement statement, PlannableSql first, @Nullable String boundAt, Surroundings where)
            throws SQLException, ServerException {
        PlannableSql sql = first;
        while (true) {
            List<String> types = new ArrayList<>();
            for (Value parameter : sql.parameters()) {
                types.add(catalog.typeName(parameter.type()));
            }
            Explainer.Output output;
            try {
                output = explainer.explain(sql, types, where, null);
            } catch (SQLException failure) {
                sql = mended(sql, failure);
                continue;
            }
            PlanNode root = PlanNode.read(session, output.json(), catalog);
            Fit fit = new Fit(root, statement);
            List<Caution> cautions = new ArrayList<>(new TableNames(session, where, sql, root).cautions());
            cautions.addAll(fit.cautions());
            if (!sql.typesAreKnown() && !types.isEmpty()) {
                cautions.add(new Caution(
                        "The snapshot does not say with which types the application binds, so the server has guessed"
                                + " them. A wrong type can change the plan.",
                        false));
            }
            cautions.sort(Comparator.comparing(caution -> !caution.forbidsAdvice()));
            return new Planned(
                    statement, sql, boundAt, where, types, output.lines(), root, cautions, fit.scanIsConfirmed());
        }
    }

    /** A statement that may not fail in the same way; if there is none, it throws the failure. */
    private static PlannableSql mended(PlannableSql sql, SQLException failure) throws SQLException, ServerException {
        PlannableSql query = NO_RIGHT.equals(failure.getSQLState()) ? sql.asQuery() : null;
        if (query != null) {
            return query;
        }
        // Where nothing gives a string its type, as in concat('a', b), a literal is text and a parameter an error.
        Matcher parameter = PARAMETER.matcher(ReadOnlySession.reason(failure));
        if (NO_TYPE.equals(failure.getSQLState()) && parameter.find()) {
            int number = Integer.parseInt(parameter.group(1));
            if (number >= 1
                    && number <= sql.parameters().size()
                    && !sql.parameters().get(number - 1).hasType()) {
                return sql.withType(number, "text");
            }
        }
        throw failure;
    }

    private static String describe(SQLException failure, PlannableSql sql) {
        String reason = ReadOnlySession.reason(failure);
        return switch (String.valueOf(failure.getSQLState())) {
            // Indeterminate, ambiguous and mismatched types, and the operators and functions that they then miss.
            case NO_TYPE, "42P08", "42725", "42804", "42883" ->
                "the server cannot work out the type of a parameter, or lacks a function (" + reason + "); "
                        + (sql.typesAreKnown() ? "" : "take a snapshot that has its parameter_types, or ")
                        + "run EXPLAIN with real values yourself";
            case NO_RIGHT -> reason + "; planning needs the right to read, so GRANT SELECT to this role";
            case "42P01", "3F000" ->
                reason + "; if the application sets a search path, add the same currentSchema= to --server, and GRANT"
                        + " USAGE on that schema to this role";
            case LOCKED ->
                "planning waited " + ReadOnlySession.LOCK_TIMEOUT_SECONDS
                        + " s for a table's lock and gave up; see who holds it with activity --server";
            case "57014" ->
                "planning took over " + ReadOnlySession.STATEMENT_TIMEOUT_SECONDS + " s and was stopped; run EXPLAIN"
                        + " yourself";
            default ->
                "the server cannot plan our text, in which every literal is a parameter (" + reason
                        + "); run EXPLAIN with real values yourself";
        };
    }
}
