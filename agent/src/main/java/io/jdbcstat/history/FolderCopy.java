package io.jdbcstat.history;

import io.jdbcstat.stats.Span;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/**
 * Copies an archive to a folder, and keeps that folder within its bounds. What a full disk refuses is still in the
 * archive, and is written at a later call. It belongs to one thread.
 */
public final class FolderCopy {
    private static final String DRAFT_ENDING = ".tmp";
    private static final Duration DRAFT_ABANDONED_AFTER = Duration.ofHours(1);

    /** Other JVMs fill the folder too, which only a listing shows. */
    private static final Duration BETWEEN_LISTINGS = Duration.ofMinutes(10);

    private final Path folder;
    private final Duration keep;
    private final long maxBytes;

    /** How many bytes of each of the archive's volumes are safe in the folder. */
    private final Map<Volume, Integer> written = new HashMap<>();

    private Instant listedAt = Instant.MIN;
    private long folderBytes;

    public FolderCopy(Path folder, Duration keep, long maxBytes) {
        this.folder = folder;
        this.keep = keep;
        this.maxBytes = maxBytes;
    }

    /** Writes what is new. Ages are counted back from {@code now}. */
    public void update(Archive archive, Instant now) throws IOException {
        Map<Volume, byte[]> volumes = archive.volumes();
        written.keySet().retainAll(volumes.keySet());
        try {
            for (Map.Entry<Volume, byte[]> volume : volumes.entrySet()) {
                write(volume.getKey(), volume.getValue());
            }
        } finally {
            if (folderBytes > maxBytes || !Span.of(listedAt, BETWEEN_LISTINGS).contains(now)) {
                tidy(now);
            }
        }
    }

    private void write(Volume volume, byte[] bytes) throws IOException {
        int safe = written.getOrDefault(volume, 0);
        if (safe == bytes.length) {
            return;
        }
        Path file = folder.resolve(volume.fileName());
        if (safe > 0 && Files.exists(file) && Files.size(file) >= safe) {
            // Over the torn end that a failed write may have left.
            write(file, bytes, safe);
        } else {
            Path draft = folder.resolve(volume.fileName() + DRAFT_ENDING);
            try {
                write(draft, bytes, 0);
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        }
        written.put(volume, bytes.length);
        folderBytes += bytes.length - safe;
    }

    /** Not through a channel, which an interrupt would close. */
    private static void write(Path file, byte[] bytes, int from) throws IOException {
        try (RandomAccessFile out = new RandomAccessFile(file.toFile(), "rw")) {
            out.seek(from);
            out.write(bytes, from, bytes.length - from);
            out.setLength(bytes.length);
            out.getFD().sync();
        }
    }

    /** Files that are not ours count towards the size, and stay. */
    private void tidy(Instant now) throws IOException {
        Map<Volume, Long> sizes = new HashMap<>();
        long otherBytes = 0;
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
            for (Path path : files) {
                // Unlike Files, this gives 0 for one that another JVM has just removed.
                File file = path.toFile();
                Volume volume = Volume.named(file.getName());
                if (volume != null) {
                    sizes.put(volume, file.length());
                } else if (isAbandonedDraft(file, now)) {
                    Files.deleteIfExists(path);
                } else if (file.isFile()) {
                    otherBytes += file.length();
                }
            }
        } catch (DirectoryIteratorException e) {
            throw e.getCause();
        }
        listedAt = now;
        // With room for what comes before the next listing.
        for (Volume volume : Retention.outdated(sizes, now, keep, maxBytes - maxBytes / 20 - otherBytes)) {
            Files.deleteIfExists(folder.resolve(volume.fileName()));
            sizes.remove(volume);
        }
        folderBytes =
                otherBytes + sizes.values().stream().mapToLong(Long::longValue).sum();
    }

    private static boolean isAbandonedDraft(File file, Instant now) {
        String name = file.getName();
        return name.endsWith(DRAFT_ENDING)
                && Volume.named(name.substring(0, name.length() - DRAFT_ENDING.length())) != null
                && Instant.ofEpochMilli(file.lastModified())
                        .plus(DRAFT_ABANDONED_AFTER)
                        .isBefore(now);
    }
}
