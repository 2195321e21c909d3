package io.jdbcstat.backport;

import java.io.File;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import xyz.wagyourtail.jvmdg.version.Adapter;

/** {@link ProcessHandle} on Java 8. JvmDowngrader's finds a process for any id, and looks up the host's name. */
@Adapter("java/lang/ProcessHandle")
public interface Handle {
    @Adapter("java/lang/ProcessHandle$Info")
    interface Info {
        Optional<String> command();

        Optional<String> user();

        Optional<Instant> startInstant();
    }

    static Handle current() {
        return new ProcHandle(ProcHandle.ownPid());
    }

    static Optional<Handle> of(long pid) {
        return Optional.<Handle>of(new ProcHandle(pid)).filter(Handle::isAlive);
    }

    /** Without {@code /proc}, only this user's JVMs. */
    static Stream<Handle> allProcesses() {
        File folder = ProcHandle.HAS_PROC
                ? new File("/proc")
                : new File(System.getProperty("java.io.tmpdir"), "hsperfdata_" + System.getProperty("user.name"));
        return Stream.ofNullable(folder.list())
                .flatMap(Stream::of)
                .filter(name -> name.matches("[0-9]+"))
                .map(name -> new ProcHandle(Long.parseLong(name)));
    }

    long pid();

    boolean isAlive();

    Info info();

    boolean destroy();

    CompletableFuture<Handle> onExit();

    @Override
    boolean equals(Object other);

    @Override
    int hashCode();
}
