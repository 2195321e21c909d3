package io.jdbcstat.publish.file;

import static io.jdbcstat.publish.file.WholeFile.beside;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import io.jdbcstat.aggregate.control.Controls;
import io.jdbcstat.aggregate.control.LentSnapshot;
import io.jdbcstat.stats.format.BadSnapshotException;
import io.jdbcstat.stats.format.SnapshotJson;
import io.jdbcstat.stats.format.SnapshotParts;
import io.jdbcstat.stats.migration.Migration;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileLock;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The file behind {@code save}, which several JVMs may be given, as in a rolling restart. The invariant: every count on
 * disk is in exactly one of these files, and a file is replaced only by a table that includes it.
 *
 * <ul>
 *   <li>{@code FILE} belongs to the JVM that holds the owner's lock.
 *   <li>{@code FILE.spare-N} is where another JVM saves meanwhile. It becomes the owner when that lock is free.
 *   <li>{@code FILE.taken-X} is a spare file whose JVM is gone, or is now the owner. The owner adds it to its table.
 *   <li>{@code FILE.next} is complete, and includes {@code FILE} and every taken file. Its appearance is the commit;
 *       whoever finds it deletes the taken files and renames it, so a crash at any point counts nothing twice.
 * </ul>
 *
 * <p>Having each JVM add its gains to one file was rejected: resets and evictions make a gain hard to define.
 */
final class SavedFile implements Closeable {
    private static final String SPARE = ".spare-";
    private static final String TAKEN = ".taken-";
    private static final String DRAFT = ".tmp";

    /** A file is restored in parts that a small heap can spare, and that the aggregator takes in within its time. */
    private static final long PART_BYTES = Math.min(Runtime.getRuntime().maxMemory() / 16, 32 << 20);

    private final Path file;
    private final Path next;
    private final SaveLocks locks;
    private final Controls controls;
    private final Consumer<String> warnings;

    /** The files whose counts are in the live table, or that had none. */
    private final Set<Path> included = new HashSet<>();

    private boolean owner;
    private @Nullable FileLock spareLock;
    private int spareNumber;
    private boolean givenUp;

    SavedFile(Path named, Controls controls, Consumer<String> warnings) throws IOException {
        if (WholeFile.isStream(named)) {
            throw new IOException("it is not a regular file");
        }
        file = WholeFile.followLink(named).toAbsolutePath();
        next = beside(file, ".next");
        locks = new SaveLocks(beside(file, ".lock"));
        this.controls = controls;
        this.warnings = warnings;
    }

    /** Adds to the live table whatever no running JVM accounts for. */
    void restore() throws IOException {
        if (givenUp) {
            return;
        }
        owner = owner || locks.tryOwner() != null;
        if (!owner) {
            claimSpare();
            include(spare(spareNumber));
            return;
        }
        completeCommit();
        takeSpares();
        include(file);
        for (Path taken : takenFiles()) {
            include(taken);
        }
    }

    void save() throws IOException {
        restore();
        if (givenUp) {
            return;
        }
        Path own = owner ? file : spare(spareNumber);
        WholeFile.write(owner ? next : own, beside(own, DRAFT), file, out -> {
            try (LentSnapshot loan = controls.lend()) {
                SnapshotJson.write(loan.snapshot(), out);
            }
        });
        if (owner) {
            completeCommit();
        }
    }

    /** Saves, and leaves the file to the other JVMs. */
    void saveLast() throws IOException {
        try {
            locks.awaitTurn();
            save();
        } finally {
            close();
        }
    }

    @Override
    public void close() throws IOException {
        locks.close();
    }

    private void claimSpare() throws IOException {
        while (spareLock == null) {
            spareLock = locks.trySpare(++spareNumber);
            if (spareLock != null) {
                warnings.accept("another JVM is using it, so this one saves to "
                        + spare(spareNumber).getFileName() + "; the counts are added up when either exits");
            }
        }
    }

    private void takeSpares() throws IOException {
        if (spareLock != null) {
            take(spare(spareNumber));
            spareLock.release();
            spareLock = null;
        }
        for (Path found : siblings(SPARE, "[1-9][0-9]{0,8}(\\.tmp)?")) {
            String name = found.toString();
            int number =
                    Integer.parseInt(name.substring(name.lastIndexOf('-') + 1).replace(DRAFT, ""));
            try (FileLock free = locks.trySpare(number)) {
                if (free != null) {
                    Files.deleteIfExists(beside(spare(number), DRAFT));
                    take(spare(number));
                }
            }
        }
    }

    private void take(Path spare) throws IOException {
        Path taken = beside(file, TAKEN + WholeFile.uniqueName());
        if (Files.exists(spare)) {
            Files.move(spare, taken, ATOMIC_MOVE);
        }
        if (included.remove(spare)) {
            included.add(taken);
        }
    }

    private void include(Path saved) throws IOException {
        if (givenUp || included.contains(saved)) {
            return;
        }
        try {
            // Not exists(), which also says no when it cannot tell.
            if (!Files.notExists(saved)) {
                addToTable(saved);
            }
        } catch (BadSnapshotException bad) {
            Path aside = beside(saved, ".bad-" + System.currentTimeMillis());
            Files.move(saved, aside);
            warnings.accept("set aside as " + aside.getFileName() + " and not restored: " + bad.getMessage());
        }
        included.add(saved);
    }

    private void addToTable(Path saved) throws IOException {
        try {
            Migration migration = new Migration();
            SnapshotParts.read(saved, PART_BYTES, part -> {
                if (Migration.isNewer(part.info())) {
                    throw new IllegalStateException("a newer jdbcstat saved it, with normaliser_version "
                            + part.info().normaliserVersion());
                }
                controls.restore(migration.apply(part));
            });
        } catch (RuntimeException | Error failure) {
            // Nobody knows whether the rows arrived: saving might lose them, and retrying double them or fill the heap.
            givenUp = true;
            String reason = failure instanceof IllegalStateException
                    ? failure.getMessage()
                    : failure.getClass().getName();
            warnings.accept("not restored, so it stays as it is and this run is not saved: " + reason);
        }
    }

    private void completeCommit() throws IOException {
        if (Files.exists(next)) {
            for (Path taken : takenFiles()) {
                Files.delete(taken);
                included.remove(taken);
            }
            Files.move(next, file, ATOMIC_MOVE);
        }
    }

    private Path spare(int number) {
        return beside(file, SPARE + number);
    }

    private List<Path> takenFiles() throws IOException {
        return siblings(TAKEN, "[0-9a-f]+");
    }

    private List<Path> siblings(String suffix, String ending) throws IOException {
        Pattern name = Pattern.compile(Pattern.quote(file.getFileName() + suffix) + ending);
        List<Path> found = new ArrayList<>();
        try (DirectoryStream<Path> folder = Files.newDirectoryStream(file.resolveSibling(""))) {
            for (Path entry : folder) {
                if (name.matcher(entry.getFileName().toString()).matches()) {
                    found.add(entry);
                }
            }
        }
        return found;
    }
}
