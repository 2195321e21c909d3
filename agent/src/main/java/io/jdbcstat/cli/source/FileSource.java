package io.jdbcstat.cli.source;

import io.jdbcstat.common.log.Reason;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.format.BadSnapshotException;
import io.jdbcstat.stats.format.SnapshotJson;
import io.jdbcstat.stats.migration.Migration;
import java.io.File;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A snapshot file, or standard input. */
final class FileSource implements Source {
    private static final String STANDARD_INPUT = "-";

    private final String name;

    /** Standard input can be read only once. */
    private @Nullable Snapshot read;

    FileSource(String name) {
        this.name = name;
    }

    static boolean isFolder(String name) {
        return !name.equals(STANDARD_INPUT) && new File(name).isDirectory();
    }

    @Override
    public Snapshot snapshot() {
        if (read == null) {
            read = read();
        }
        return read;
    }

    @Override
    public Instant present() {
        return snapshot().info().takenAt();
    }

    private Snapshot read() {
        try {
            if (name.equals(STANDARD_INPUT)) {
                return Migration.of(SnapshotJson.read(System.in));
            }
            return Migration.of(SnapshotJson.read(Path.of(name)));
        } catch (BadSnapshotException e) {
            throw new SourceException(name + ": " + e.getMessage(), e);
        } catch (IOException e) {
            throw unreadable(Reason.of(e), e);
        } catch (InvalidPathException e) {
            throw unreadable(e.getReason(), e);
        }
    }

    @Override
    public boolean live() {
        return false;
    }

    private SourceException unreadable(String reason, Exception cause) {
        return new SourceException(
                "cannot read " + name + ": " + reason
                        + "; give a readable snapshot file, a process id, an http:// address or a service:jmx: URL",
                cause);
    }
}
