package io.jdbcstat.cli;

import io.jdbcstat.common.log.Reason;
import io.jdbcstat.publish.file.SnapshotFile;
import io.jdbcstat.publish.file.WholeFile;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.format.ExtraFields;
import java.io.IOException;
import java.nio.file.Path;

/** The target of {@code -o}. A wrong path is refused before the work, not after it. */
final class OutputFile {
    private final Path file;

    OutputFile(Path file) {
        this.file = file;
        try {
            SnapshotFile.checkWritable(file);
        } catch (IOException e) {
            throw refusal(e);
        }
    }

    void write(Snapshot snapshot) {
        write(snapshot, ExtraFields.NONE);
    }

    void write(Snapshot snapshot, ExtraFields extra) {
        try {
            SnapshotFile.write(snapshot, extra, file);
        } catch (IOException e) {
            throw refusal(e);
        }
    }

    void writeText(WholeFile.Content content) {
        try {
            WholeFile.write(file, content);
        } catch (IOException e) {
            throw refusal(e);
        }
    }

    @Override
    public String toString() {
        return file.toString();
    }

    private CommandException refusal(IOException cause) {
        return new CommandException("cannot write " + file + ": " + Reason.of(cause) + "; name another file", cause);
    }
}
