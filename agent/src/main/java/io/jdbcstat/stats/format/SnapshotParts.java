package io.jdbcstat.stats.format;

import io.jdbcstat.stats.Info;
import io.jdbcstat.stats.Snapshot;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Reads a snapshot file of any size in bounded memory, as smaller snapshots that add up to it. The statements come
 * before whatever refers to them. Activity and sources, which are no statistics of the table, are left out.
 *
 * <p>The file is read up to four times. Its frames come last but every part needs them, and a damaged file must be
 * known as such before any part of it is counted.
 */
public final class SnapshotParts {
    private static final Set<String> IN_EVERY_PART = Set.of("info", "frames");
    private static final Set<String> LEFT_OUT = Set.of("activity", "sources");

    private final FileChannel file;
    private final long partBytes;
    private final SnapshotReader reader;
    private final Consumer<Snapshot> parts;
    private boolean fitsOnePart = true;
    private boolean delivered;

    private SnapshotParts(FileChannel file, long partBytes, Consumer<Snapshot> parts) {
        this.file = file;
        this.partBytes = partBytes;
        this.parts = parts;
        reader = new SnapshotReader(partBytes);
    }

    /**
     * Reads a file in parts.
     *
     * @param partBytes about how much heap a part may take; reading takes up to four times that
     * @throws IOException only before the first part; a {@link BadSnapshotException} if the content is at fault
     * @throws IllegalStateException if a single entry is larger than a part, or the file fails after the first part
     */
    public static void read(Path file, long partBytes, Consumer<Snapshot> parts) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            new SnapshotParts(channel, partBytes, parts).read();
        }
    }

    private void read() throws IOException {
        pass(IN_EVERY_PART::contains);
        reader.onOverflow(part -> fitsOnePart = false);
        pass(SnapshotParts::isCounted);
        Snapshot last = reader.take();
        if (fitsOnePart) {
            deliver(last);
            return;
        }
        reader.onOverflow(this::deliver);
        try {
            pass("statements"::equals);
            deliver(reader.take());
            pass(name -> isCounted(name) && !name.equals("statements"));
            deliver(reader.take());
        } catch (IOException e) {
            throw new IllegalStateException("it changed or failed while it was read", e);
        }
    }

    private static boolean isCounted(String section) {
        return !IN_EVERY_PART.contains(section) && !LEFT_OUT.contains(section);
    }

    private void pass(Predicate<String> wanted) throws IOException {
        JsonInput.sections(Channels.newInputStream(file.position(0)), JsonInput.ANY_SIZE, partBytes, (json, name) -> {
            if (wanted.test(name)) {
                reader.section(json, name);
            } else {
                json.skipValue();
            }
        });
    }

    private void deliver(Snapshot part) {
        parts.accept(delivered ? part.withInfo(withoutCounts(part.info())) : part);
        delivered = true;
    }

    private static Info withoutCounts(Info info) {
        return new Info(
                info.takenAt(),
                0,
                info.host(),
                info.pid(),
                info.label(),
                info.agentVersion(),
                info.normaliserVersion(),
                info.sampleRate(),
                info.track(),
                info.statsReset(),
                0,
                0,
                0,
                0,
                info.drivers());
    }
}
