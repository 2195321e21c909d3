package io.jdbcstat.testbed;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** A throwaway server on a loopback port. It stops, and its files go, when it is closed or this JVM ends. */
public final class DatabaseServer implements AutoCloseable {
    private static final Duration START_TIMEOUT = Duration.ofMinutes(2);

    /** Stops the server when standard input closes, which happens even if this JVM is killed. */
    private static final String SUPERVISOR = """
            trap '' INT HUP
            folder=$1 signal=$2
            shift 2
            exec 3<&0 4>&1 >"$folder/log" 2>&1
            "$@" &
            server=$!
            (read -r line <&3; kill -s "$signal" "$server") &
            watcher=$!
            wait "$server"
            kill "$watcher" 2>/dev/null
            tail -n 20 "$folder/log" >&4
            rm -rf "$folder"
            """;

    private final Process supervisor;
    private final Database first;
    private final AtomicInteger databases = new AtomicInteger();

    private DatabaseServer(Process supervisor, Database first) {
        this.supervisor = supervisor;
        this.first = first;
    }

    static DatabaseServer start(List<String> command, Path folder, String stopSignal, Database first)
            throws IOException, InterruptedException {
        List<String> supervised = new ArrayList<>(List.of("sh", "-c", SUPERVISOR, "sh", folder.toString(), stopSignal));
        supervised.addAll(command);
        DatabaseServer server = new DatabaseServer(
                new ProcessBuilder(supervised).directory(folder.toFile()).start(), first);
        Runtime.getRuntime().addShutdownHook(new Thread(server::close));
        server.awaitConnection();
        return server;
    }

    static Path newFolder(String product) throws IOException {
        return Files.createTempDirectory("jdbcstat-" + product + "-");
    }

    /** An empty database, so that the server's own statistics for it are those of one test. */
    public Database newDatabase() {
        String name = "db" + databases.incrementAndGet();
        first.execute("create database " + name);
        return new Database(first.subprotocol(), first.port(), name);
    }

    @Override
    public void close() {
        try {
            supervisor.getOutputStream().close();
        } catch (IOException alreadyGone) {
            // The supervisor has ended, and the server before it.
        }
        supervisor.onExit().join();
    }

    private void awaitConnection() throws IOException, InterruptedException {
        Instant deadline = Instant.now().plus(START_TIMEOUT);
        while (true) {
            try {
                first.connect().close();
                return;
            } catch (SQLException notYet) {
                if (!supervisor.isAlive() || Instant.now().isAfter(deadline)) {
                    close();
                    throw new IOException(
                            "the server did not start: "
                                    + supervisor.inputReader().lines().toList(),
                            notYet);
                }
                Thread.sleep(50);
            }
        }
    }
}
