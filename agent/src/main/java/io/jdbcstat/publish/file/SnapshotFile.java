package io.jdbcstat.publish.file;

import io.jdbcstat.show.report.HtmlReport;
import io.jdbcstat.show.text.TextDump;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.format.CsvDump;
import io.jdbcstat.stats.format.ExtraFields;
import io.jdbcstat.stats.format.SnapshotJson;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;

/** A snapshot in a file, in the format that the file's name asks for. */
public final class SnapshotFile {
    private SnapshotFile() {}

    /** Fails as {@link #write} would, as far as that can be told without writing. */
    public static void checkWritable(Path file) throws IOException {
        WholeFile.checkWritable(file);
    }

    /** Replaces the file as a whole. A name with no known ending gets JSON. */
    public static void write(Snapshot snapshot, Path file) throws IOException {
        write(snapshot, ExtraFields.NONE, file);
    }

    /** JSON and HTML also get the extra fields. */
    public static void write(Snapshot snapshot, ExtraFields extra, Path file) throws IOException {
        String name = file.toString().toLowerCase(Locale.ROOT);
        WholeFile.write(file, out -> {
            switch (name.substring(name.lastIndexOf('.') + 1)) {
                case "txt" -> TextDump.write(snapshot, out);
                case "csv" -> CsvDump.write(TextDump.byTotalTime(snapshot.statements()), out);
                case "html" -> HtmlReport.write(snapshot, extra, out);
                default -> SnapshotJson.write(snapshot, extra, out);
            }
        });
    }
}
