package io.jdbcstat.cli;

import io.jdbcstat.show.text.CoverageText;
import io.jdbcstat.show.text.DataColumns;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.analysis.Period;
import io.jdbcstat.stats.format.Columns;
import io.jdbcstat.stats.format.JsonOutput;
import java.io.IOException;
import java.io.PrintWriter;

/** How the commands' data says which period it is of. */
final class Periods {
    private Periods() {}

    static void write(JsonOutput json, Period period) throws IOException {
        json.object("info", period.snapshot().info(), info -> json.columns(Columns.INFO, info));
        json.object("period", period, span -> {
            json.columns(DataColumns.PERIOD, span);
            json.values("warnings", CoverageText.warnings(period.snapshot()));
        });
    }

    /** For a format that has no place to say what the period lacks. */
    static void warn(PrintWriter err, Snapshot snapshot) {
        CoverageText.warnings(snapshot).forEach(line -> Main.warn(err, "warning: " + line));
    }
}
