package io.jdbcstat.stats.format;

import io.jdbcstat.stats.Snapshot;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;

/** The snapshot format, which docs/snapshots.md describes. What is written reads back equal. */
public final class SnapshotJson {
    /** Raised only by a change that an older release would misread; added fields are ignored. */
    static final int FORMAT = 1;

    private static final long MAX_BYTES = 512L << 20;

    private SnapshotJson() {}

    /** Writes one line with its line break, flushes, and leaves {@code out} open. */
    public static void write(Snapshot snapshot, Writer out) throws IOException {
        write(snapshot, ExtraFields.NONE, out);
    }

    public static void write(Snapshot snapshot, ExtraFields extra, Writer out) throws IOException {
        try (JsonOutput json = new JsonOutput(out, false)) {
            json.object(snapshot, whole -> new SnapshotWriter(json).snapshot(whole, extra));
        }
        out.write('\n');
        out.flush();
    }

    /**
     * Reads to the end of {@code in}, and leaves it open.
     *
     * @throws BadSnapshotException if the content is at fault; any other IOException is the stream's
     */
    public static Snapshot read(InputStream in) throws IOException {
        SnapshotReader reader = new SnapshotReader(JsonInput.ANY_SIZE);
        JsonInput.sections(in, MAX_BYTES, JsonInput.ANY_SIZE, reader::section);
        return reader.take();
    }

    /** Like {@link #read(InputStream)}; a file past the size limit is refused unread. */
    public static Snapshot read(Path file) throws IOException {
        JsonInput.checkSize(Files.size(file), MAX_BYTES);
        try (InputStream in = Files.newInputStream(file)) {
            return read(in);
        }
    }
}
