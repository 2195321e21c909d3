package io.jdbcstat.cli;

import io.jdbcstat.cli.server.PlanText;
import io.jdbcstat.cli.server.PlannableSql;
import io.jdbcstat.cli.server.Server;
import io.jdbcstat.cli.server.ServerException;
import io.jdbcstat.cli.source.Source;
import io.jdbcstat.stats.Snapshot;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "explain",
        description = "Print PostgreSQL's generic plan of a statement, without running it.",
        footer = {"  jdbcstat explain 4242 5f0c2a9be41d7730 --server jdbc:postgresql://db/shop"})
final class ExplainCommand extends BaseCommand {
    private record Sighting(long queryId, String query, String db) {}

    @Parameters(index = "0", paramLabel = "SOURCE", description = Main.SOURCE)
    private String source = "";

    @Parameters(index = "1", paramLabel = "QUERYID", description = "The statement's queryid, or its first digits.")
    private String queryId = "";

    @Mixin
    private ServerOption serverOption = new ServerOption();

    @Override
    public Integer call() {
        try (Server server = serverOption.open()) {
            if (server == null) {
                throw new CommandException("the plan comes from the server; add --server JDBC-URL");
            }
            Snapshot snapshot = Source.read(source);
            List<Sighting> found = find(snapshot);
            PlannableSql sql = PlannableSql.of(found.get(0).query);
            Set<String> dbs = found.stream().map(Sighting::db).collect(Collectors.toCollection(TreeSet::new));
            print(PlanText.lines(server.explain(sql, dbs, snapshot), width()));
        } catch (ServerException refused) {
            throw new CommandException(refused.line(), refused);
        }
        return SUCCESS;
    }

    /** A statement whose first execution still runs has no row yet. */
    private List<Sighting> find(Snapshot snapshot) {
        String digits = queryId.strip().toLowerCase(Locale.ROOT);
        if (!digits.matches("[0-9a-f]{1,16}")) {
            throw new CommandException(queryId + " is no queryid; give the hex digits that dump --detail shows");
        }
        List<Sighting> found = new ArrayList<>();
        snapshot.statements()
                .forEach(row -> found.add(
                        new Sighting(row.key().queryId(), row.query(), row.key().db())));
        snapshot.activity().forEach(entry -> {
            if (entry.queryId() != null && entry.query() != null && entry.db() != null) {
                found.add(new Sighting(entry.queryId(), entry.query(), entry.db()));
            }
        });
        found.removeIf(each -> !HexFormat.of().toHexDigits(each.queryId).startsWith(digits));
        if (found.isEmpty()) {
            throw new CommandException(source + " has no statement " + digits + "; dump --detail shows each queryid");
        }
        if (found.stream().map(Sighting::queryId).distinct().count() > 1) {
            throw new CommandException("several queryids begin with " + digits + "; give more digits");
        }
        return found;
    }
}
