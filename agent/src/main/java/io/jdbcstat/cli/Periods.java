package io.jdbcstat.cli;

import io.jdbcstat.show.text.DataColumns;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.analysis.Period;
import io.jdbcstat.stats.format.Columns;
import io.jdbcstat.stats.format.JsonOutput;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** What {@code --last} means to the commands that take it. */
final class Periods {
    private Periods() {}

    static Period lastOrWhole(String source, Snapshot snapshot, @Nullable Duration last) {
        if (last == null) {
            return Period.whole(snapshot);
        }
        if (snapshot.windows().isEmpty() && !snapshot.statements().isEmpty()) {
            throw new CommandException(source + " holds no recent minutes; leave out --last");
        }
        return Period.last(snapshot, last);
    }

    static void write(JsonOutput json, Period period) throws IOException {
        json.object("info", period.snapshot().info(), info -> json.columns(Columns.INFO, info));
        json.object("period", period, span -> json.columns(DataColumns.PERIOD, span));
    }
}
