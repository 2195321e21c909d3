package io.jdbcstat.backport;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;

/** A process as Linux's {@code /proc} shows it. On other systems nothing is known of it, and it counts as alive. */
record ProcHandle(@Override long pid) implements Handle, Handle.Info {
    private static final Path SELF = Path.of("/proc/self");
    static final boolean HAS_PROC = Files.isSymbolicLink(SELF);

    /** Of the fields of {@code stat} that follow the command's name. */
    private static final int START_FIELD = 19;

    private static final long MILLIS_IN_TICK = 10;
    private static final long POLL_NANOS = 50_000_000;

    static long ownPid() {
        try {
            return Long.parseLong(Files.readSymbolicLink(SELF).toString());
        } catch (IOException noProc) {
            // Second choice, since this looks up the host's name.
            String name = ManagementFactory.getRuntimeMXBean().getName();
            return Long.parseLong(name.substring(0, name.indexOf('@')));
        }
    }

    @Override
    public boolean isAlive() {
        return !HAS_PROC || Files.exists(folder());
    }

    @Override
    public Info info() {
        return this;
    }

    @Override
    public Optional<String> command() {
        try {
            return Optional.of(Files.readSymbolicLink(folder().resolve("exe")).toString());
        } catch (IOException goneOrHidden) {
            return Optional.empty();
        }
    }

    @Override
    public Optional<String> user() {
        try {
            return Optional.of(Files.getOwner(folder()).getName());
        } catch (IOException gone) {
            return Optional.empty();
        }
    }

    @Override
    public Optional<Instant> startInstant() {
        try {
            String stat = Files.readString(folder().resolve("stat"), ISO_8859_1);
            long ticks =
                    Long.parseLong(stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1)[START_FIELD]);
            return Files.readAllLines(Path.of("/proc/stat")).stream()
                    .filter(line -> line.startsWith("btime "))
                    .map(line -> Instant.ofEpochSecond(Long.parseLong(line.substring("btime ".length()))))
                    .map(boot -> boot.plusMillis(ticks * MILLIS_IN_TICK))
                    .findFirst();
        } catch (IOException gone) {
            return Optional.empty();
        }
    }

    @Override
    public boolean destroy() {
        try {
            new ProcessBuilder("sh", "-c", "kill " + pid).start();
            return true;
        } catch (IOException noShell) {
            return false;
        }
    }

    @Override
    public CompletableFuture<Handle> onExit() {
        return CompletableFuture.supplyAsync(
                () -> {
                    while (isAlive()) {
                        LockSupport.parkNanos(POLL_NANOS);
                    }
                    return this;
                },
                task -> Executors.defaultThreadFactory().newThread(task).start());
    }

    private Path folder() {
        return Path.of("/proc/" + pid);
    }
}
