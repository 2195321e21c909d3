package io.jdbcstat.cli.source;

import io.jdbcstat.common.log.Reason;
import io.jdbcstat.history.HistoryFolder;
import io.jdbcstat.stats.Coverage;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.Span;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A {@code history} folder or a {@code snapshot_dir}. It gives all the JVMs that have written to it. */
final class FolderSource implements Source {
    private final Path folder;

    FolderSource(Path folder) {
        this.folder = folder;
    }

    @Override
    public Snapshot snapshot() {
        return read(null);
    }

    @Override
    public Snapshot period(Span span) {
        // The JVMs write a minute when it has closed, so the open one is not missing.
        Instant written = Instant.now().truncatedTo(ChronoUnit.MINUTES);
        Snapshot period = read(span);
        Coverage known = Objects.requireNonNull(period.coverage());
        Instant end = Collections.max(List.of(written, period.info().takenAt()));
        Span closed = known.asked().within(new Span(Instant.MIN, end));
        return closed.isEmpty()
                ? period
                : period.withCoverage(new Coverage(closed, true, known.kept(), known.marks(), known.unreadable()));
    }

    @Override
    public boolean hasMinutes() {
        return false;
    }

    @Override
    public boolean live() {
        return false;
    }

    private Snapshot read(@Nullable Span span) {
        try {
            HistoryFolder history = new HistoryFolder(folder);
            if (!history.isEmpty()) {
                return history.period(span == null ? Span.ALWAYS : span);
            }
            SnapshotFiles snapshots = new SnapshotFiles(folder);
            if (snapshots.isEmpty()) {
                throw new SourceException(
                        folder + " is a folder with no history and no snapshots; give the agent's history"
                                + " or snapshot_dir, which gets its first file within a minute, or name a snapshot file");
            }
            return span == null ? snapshots.latest() : snapshots.period(span);
        } catch (IOException e) {
            throw new SourceException("cannot read " + folder + ": " + Reason.of(e), e);
        }
    }
}
