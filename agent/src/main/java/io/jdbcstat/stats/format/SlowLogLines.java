package io.jdbcstat.stats.format;

import io.jdbcstat.stats.SlowExecution;
import java.io.IOException;
import java.io.StringWriter;
import java.time.Instant;

/** The two kinds of line in the slow log, each a JSON object with its line break. */
public final class SlowLogLines {
    private SlowLogLines() {}

    public static String execution(SlowExecution slow) throws IOException {
        StringWriter line = new StringWriter();
        try (JsonOutput out = new JsonOutput(line, false)) {
            out.object(slow.example(), example -> {
                out.columns(Columns.SLOW_EXAMPLE, example);
                out.columns(Columns.KEY, slow.key());
                out.field("query", slow.query());
                out.values("stack", example.stack());
            });
        }
        return line + "\n";
    }

    /** Stands for slow executions that got no line. */
    public static String lost(Instant at, long count) {
        return "{\"at\":\"" + at + "\",\"lost\":" + count + "}\n";
    }
}
