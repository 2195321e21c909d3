package io.jdbcstat.stats.format;

import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.Span;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import org.jspecify.annotations.Nullable;

/** A record of history as one line of JSON: the snapshot of a period, with nothing in it that can be worked out. */
public final class HistoryJson {
    /** Raised only by a change that an older release would misread; added fields are ignored. */
    static final int VERSION = 1;

    private HistoryJson() {}

    /** Flushes, and leaves {@code out} open. */
    public static void write(Snapshot record, Writer out) throws IOException {
        try (JsonOutput json = new JsonOutput(out, true)) {
            json.object(record, new HistoryWriter(json)::record);
        }
        out.write('\n');
        out.flush();
    }

    /** Null if its time is outside {@code wanted}. */
    public static @Nullable Snapshot read(InputStream line, Span wanted) throws IOException {
        HistoryReader reader = new HistoryReader(wanted);
        JsonInput.sections(line, JsonInput.ANY_SIZE, JsonInput.ANY_SIZE, reader::section);
        return reader.result();
    }
}
