package io.jdbcstat.cli.source;

import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.Span;
import io.jdbcstat.stats.analysis.Cut;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Locale;

/** Where snapshots come from. Every method reports a failure as a {@link SourceException}. */
public interface Source extends AutoCloseable {
    /** Opens a process id, a JMX URL, an agent's HTTP address, a snapshot file, a folder, or {@code -} for standard input. */
    static Source open(String name) {
        SourceException.requireName(name);
        if (Agents.isPid(name) || Agents.isJmxUrl(name)) {
            return Agents.connect(name);
        }
        String lower = name.toLowerCase(Locale.ROOT);
        if (lower.startsWith("http://") || lower.startsWith("https://")) {
            return new HttpSource(name);
        }
        if (FileSource.isFolder(name)) {
            return new FolderSource(Path.of(name));
        }
        return new FileSource(name);
    }

    /** One that always gives this. */
    static Source of(Snapshot snapshot) {
        return new Source() {
            @Override
            public Snapshot snapshot() {
                return snapshot;
            }

            @Override
            public boolean live() {
                return false;
            }
        };
    }

    static Snapshot read(String name) {
        try (Source source = open(name)) {
            return source.snapshot();
        }
    }

    Snapshot snapshot();

    /** The snapshot of a period. */
    default Snapshot period(Span span) {
        return Cut.of(snapshot(), span);
    }

    /** The snapshot, with as many windows and incidents as a report shows. */
    default Snapshot withHistory() {
        return snapshot();
    }

    /** What {@code --last} counts back from. */
    default Instant present() {
        return Instant.now();
    }

    /** Whether its snapshot has the last minutes in full. */
    default boolean hasMinutes() {
        return true;
    }

    /** A snapshot whose activity has the stacks of its threads. */
    default Snapshot snapshotWithStacks() {
        throw new SourceException(
                "stacks are taken on request over JMX, and are in no snapshot; give a process id or a JMX URL");
    }

    /** False for a file, which tells of the past. */
    default boolean live() {
        return true;
    }

    @Override
    default void close() {}
}
