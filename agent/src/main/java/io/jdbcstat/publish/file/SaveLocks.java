package io.jdbcstat.publish.file;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The locks of the JVMs that share one saved file: bytes of an empty file beside it. The system frees them when a
 * process dies, however it dies. That file is never deleted, since two JVMs could then lock different ones.
 */
final class SaveLocks implements Closeable {
    private static final int TURN = 0;
    private static final int OWNER = 1;
    private static final long TURN_PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(3);
    private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    private final FileChannel channel;

    SaveLocks(Path lockFile) throws IOException {
        channel = FileChannel.open(lockFile, CREATE, WRITE);
    }

    /**
     * Lets JVMs that exit together go one after another, so that the last leaves everything in one file. No count
     * depends on it, so a frozen JVM is not waited for: then this is null.
     */
    @Nullable
    FileLock awaitTurn() throws IOException {
        long start = System.nanoTime();
        FileLock turn = tryLock(TURN);
        while (turn == null && System.nanoTime() - start < TURN_PATIENCE_NANOS) {
            LockSupport.parkNanos(RETRY_NANOS);
            turn = tryLock(TURN);
        }
        return turn;
    }

    /** The right to the file itself; null if another JVM has it. */
    @Nullable
    FileLock tryOwner() throws IOException {
        return tryLock(OWNER);
    }

    /** The right to a spare file, numbered from 1; null if another JVM has it. */
    @Nullable
    FileLock trySpare(int number) throws IOException {
        return tryLock((long) OWNER + number);
    }

    private @Nullable FileLock tryLock(long position) throws IOException {
        try {
            return channel.tryLock(position, 1, false);
        } catch (OverlappingFileLockException heldInThisJvm) {
            return null;
        }
    }

    /** Frees every lock. */
    @Override
    public void close() throws IOException {
        channel.close();
    }
}
