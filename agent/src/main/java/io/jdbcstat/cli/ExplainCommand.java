package io.jdbcstat.cli;

import io.jdbcstat.cli.server.AdviceText;
import io.jdbcstat.cli.server.PlanText;
import io.jdbcstat.cli.server.Server;
import io.jdbcstat.cli.server.ServerException;
import io.jdbcstat.cli.source.Source;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementKey;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "explain",
        description = "Print the plan that PostgreSQL gives a statement of the application, without running it.",
        footer = {"  jdbcstat explain 4242 5f0c2a9be41d7730 --server jdbc:postgresql://db/shop"})
final class ExplainCommand extends BaseCommand {
    @Parameters(index = "0", paramLabel = "SOURCE", description = Main.SOURCE)
    private String source = "";

    @Parameters(index = "1", paramLabel = "QUERYID", description = "The statement's queryid, or its first digits.")
    private String queryId = "";

    @Mixin
    private ServerOption serverOption = new ServerOption();

    @Override
    public Integer call() {
        try (Server server = serverOption.require("the plan")) {
            Snapshot snapshot = Source.read(source);
            Server.Explanation explanation = server.explain(find(snapshot), snapshot);
            print(PlanText.lines(explanation.plan(), width()));
            print(AdviceText.brief(explanation.consultation(), width()));
        } catch (ServerException refused) {
            throw new CommandException(refused.line(), refused);
        }
        return SUCCESS;
    }

    /** Its text, under each key that it has. A statement whose first execution still runs has no row yet. */
    private Map<StatementKey, String> find(Snapshot snapshot) {
        String digits = queryId.strip().toLowerCase(Locale.ROOT);
        if (!digits.matches("[0-9a-f]{1,16}")) {
            throw new CommandException(queryId + " is no queryid; give the hex digits that dump --detail shows");
        }
        Map<StatementKey, String> found = new LinkedHashMap<>();
        snapshot.statements().forEach(row -> found.put(row.key(), row.query()));
        snapshot.activity().forEach(entry -> {
            if (entry.queryId() != null && entry.query() != null && entry.db() != null) {
                found.putIfAbsent(entry.key(), entry.query());
            }
        });
        found.keySet().removeIf(key -> !key.hexId().startsWith(digits));
        if (found.isEmpty()) {
            throw new CommandException(source + " has no statement " + digits + "; dump --detail shows each queryid");
        }
        if (found.keySet().stream().map(StatementKey::queryId).distinct().count() > 1) {
            throw new CommandException("several queryids begin with " + digits + "; give more digits");
        }
        return found;
    }
}
