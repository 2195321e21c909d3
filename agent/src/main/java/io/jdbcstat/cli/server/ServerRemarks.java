package io.jdbcstat.cli.server;

import io.jdbcstat.show.text.Page;
import io.jdbcstat.show.text.Remarks;
import io.jdbcstat.show.text.TextTable;
import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.analysis.PeriodRow;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A server's view, as {@code dump} and {@code top} show it. */
public record ServerRemarks(ServerView server) implements Remarks {
    @Override
    public void columns(TextTable<PeriodRow> table) {
        StatsText.addColumns(table, server);
    }

    @Override
    public List<String> legend(Predicate<String> hasColumn) {
        return StatsText.legend(server, hasColumn);
    }

    @Override
    public List<String> detail(PeriodRow row) {
        return StatsText.detail(row, server);
    }

    @Override
    public @Nullable List<String> blocking() {
        String headline = BlockingText.headline(server);
        if (headline != null) {
            return List.of(headline);
        }
        return server.wasAsked() && server.problems().isEmpty() ? List.of() : null;
    }

    @Override
    public void chains(Page page) {
        BlockingText.chains(page, server);
    }

    @Override
    public void connections(Page page, List<Activity> entries) {
        BlockingText.connections(page, entries, server);
    }
}
