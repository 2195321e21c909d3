package io.jdbcstat.cli.server.plan;

import io.jdbcstat.cli.server.ReadOnlySession;
import io.jdbcstat.cli.server.SqlToken;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** The tables that a statement's names can mean, and what the search path and row security make of them. */
final class TableNames {
    /** The last column is true where the policies that hold for us may not be those of the application's role. */
    private static final String NAMESAKES = """
            select relname, nspname, c.oid::regclass::text, has_schema_privilege(n.oid, 'usage'),
              coalesce(has_schema_privilege(r.oid, n.oid, 'usage'), true),
              relrowsecurity and r.rolname is distinct from current_user and (row_security_active(c.oid) or not coalesce(
                r.rolsuper or r.rolbypassrls or (pg_has_role(r.oid, relowner, 'usage') and not relforcerowsecurity), false))
            from pg_class c join pg_namespace n on n.oid = relnamespace left join pg_roles r on r.rolname = ?
            where relname = any(?) and relkind in ('r', 'p', 'v', 'm', 'f') and relpersistence <> 't'
              and nspname not in ('pg_catalog', 'information_schema')
            order by 1, 2""";

    private record Namesake(
            String name,
            String schema,
            String quoted,
            boolean isOpenToUs,
            boolean isOpenToIt,
            boolean hasOtherPolicies) {}

    private final Surroundings surroundings;
    private final Set<String> qualified = new HashSet<>();
    private final Set<String> scanned = new HashSet<>();
    private final List<Namesake> namesakes;

    TableNames(ReadOnlySession session, Surroundings surroundings, PlannableSql sql, PlanNode plan)
            throws SQLException {
        this.surroundings = surroundings;
        // A table that row security hides is in no plan, and one after a comma is only there.
        Set<String> names = new HashSet<>();
        plan.all().map(PlanNode::table).filter(Objects::nonNull).forEach(table -> {
            names.add(table.bareName());
            scanned.add(table.name());
        });
        EditedSql text = new EditedSql(sql.text());
        for (int i = 0; i < text.size(); i++) {
            if (text.at(i - 1).is("from", "join", "update", "into", "using", "only")) {
                boolean hasSchema = text.at(i + 1).is(".");
                SqlToken name = text.at(hasSchema ? i + 2 : i);
                names.add(Condition.unquoted(name.text()));
                if (hasSchema) {
                    qualified.add(Condition.unquoted(text.at(i).text()) + "." + Condition.unquoted(name.text()));
                }
            }
        }
        namesakes = session.queryAlone(
                NAMESAKES,
                row -> new Namesake(
                        row.getString(1),
                        row.getString(2),
                        row.getString(3),
                        row.getBoolean(4),
                        row.getBoolean(5),
                        row.getBoolean(6)),
                Objects.toString(surroundings.role(), ""),
                names.toArray(String[]::new));
    }

    /** The tables whose policies are others for us than for the application. */
    List<String> withOtherPolicies() {
        return namesakes.stream()
                .filter(table -> table.hasOtherPolicies
                        && (scanned.contains(table.quoted)
                                || isQualified(table)
                                || meantBy(table.name).contains(table)))
                .map(Namesake::quoted)
                .toList();
    }

    List<Caution> cautions() {
        List<Caution> cautions = new ArrayList<>();
        String role = Objects.requireNonNullElse(surroundings.role(), "the application's role");
        List<String> secured = withOtherPolicies();
        if (!secured.isEmpty()) {
            cautions.add(
                    surroundings.hasItsRole()
                            ? new Caution("Row security applies, so this plan was made as " + role + ".", false)
                            : new Caution(
                                    "Row security on " + String.join(", ", secured) + " can change the plan, and this"
                                            + " one was not made as " + role + ". Make the role of --server a member"
                                            + " of that one, or connect as it.",
                                    true));
        }
        for (String name : namesakes.stream().map(Namesake::name).distinct().toList()) {
            List<Namesake> all =
                    namesakes.stream().filter(table -> table.name.equals(name)).toList();
            if (all.size() > 1 && all.stream().noneMatch(this::isQualified)) {
                meantBy(name).forEach(meant -> addPathCaution(cautions, meant, all));
            }
        }
        return cautions;
    }

    private void addPathCaution(List<Caution> cautions, Namesake meant, List<Namesake> all) {
        if (!meant.isOpenToUs) {
            cautions.add(new Caution(
                    "This is the plan of another table: the application's search path leads to " + meant.quoted
                            + ", whose schema the role of --server may not use. GRANT it USAGE on that schema, and"
                            + " SELECT on its tables.",
                    true));
        } else if (!surroundings.pathIsGiven()) {
            cautions.add(new Caution(
                    "The search path decides which table " + meant.name + " is. This plan is for " + meant.quoted
                            + "; if the application sets a path that leads to "
                            + all.stream()
                                    .filter(other -> !other.equals(meant))
                                    .limit(1)
                                    .map(Namesake::quoted)
                                    .collect(Collectors.joining())
                            + (all.size() > 2 ? " or another" : "") + ", add the same currentSchema= to --server.",
                    false));
        }
    }

    /** The one that the application's search path finds, if any. */
    private List<Namesake> meantBy(String name) {
        List<String> path = surroundings.path();
        return namesakes.stream()
                .filter(table -> table.name.equals(name) && table.isOpenToIt && path.contains(table.schema))
                .sorted(Comparator.comparingInt(table -> path.indexOf(table.schema)))
                .limit(1)
                .toList();
    }

    private boolean isQualified(Namesake table) {
        return qualified.contains(table.schema + "." + table.name);
    }
}
