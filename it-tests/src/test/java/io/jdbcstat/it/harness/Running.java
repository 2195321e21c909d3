package io.jdbcstat.it.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.awaitility.core.ConditionTimeoutException;

/** A forked JVM that may still run. Closing it kills it. */
public final class Running implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(10);

    private final Process process;
    private final Path directory;
    private final Path stdout;
    private final Path stderr;
    private final Duration timeout;
    private long linesSeen;

    Running(ProcessBuilder builder, Path outputFolder, Duration timeout) throws IOException {
        this.directory = builder.directory().toPath();
        this.stdout = outputFolder.resolve("stdout");
        this.stderr = outputFolder.resolve("stderr");
        this.timeout = timeout;
        this.process = builder.redirectOutput(stdout.toFile())
                .redirectError(stderr.toFile())
                .start();
    }

    public long pid() {
        return process.pid();
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    /** The working directory. */
    public Path directory() {
        return directory;
    }

    public String stdout() {
        return read(stdout);
    }

    public String stderr() {
        return read(stderr);
    }

    /** Writes a line to standard input. */
    public void send(String line) {
        try {
            process.getOutputStream().write((line + "\n").getBytes(UTF_8));
            process.getOutputStream().flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Waits for the next line of stdout that starts with the prefix, and returns the rest of it. */
    public String awaitLine(String prefix) {
        while (true) {
            waitUntil(
                    "a line that starts with '" + prefix + "'",
                    () -> !isAlive() || nextLine().isPresent());
            String line = nextLine().orElseThrow(() -> failure("ended without printing '" + prefix + "'"));
            linesSeen++;
            if (line.startsWith(prefix)) {
                return line.substring(prefix.length());
            }
        }
    }

    /** Closes standard input and waits for the end. */
    public Outcome finish() {
        try {
            process.getOutputStream().close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return awaitExit();
    }

    /** As {@code kill}: shutdown hooks run. */
    public Outcome terminate() {
        process.toHandle().destroy();
        return awaitExit();
    }

    /** As {@code kill -9}. */
    public Outcome kill() {
        close();
        return awaitExit();
    }

    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().onExit().join();
    }

    private Outcome awaitExit() {
        waitUntil("its end", () -> !isAlive());
        return new Outcome(process.exitValue(), stdout(), stderr(), directory);
    }

    private Optional<String> nextLine() {
        String text = stdout();
        return text.substring(0, text.lastIndexOf('\n') + 1)
                .lines()
                .skip(linesSeen)
                .findFirst();
    }

    private void waitUntil(String what, Callable<Boolean> condition) {
        try {
            await().pollInSameThread()
                    .pollDelay(Duration.ZERO)
                    .pollInterval(POLL)
                    .atMost(timeout)
                    .until(condition);
        } catch (ConditionTimeoutException e) {
            throw failure("kept us waiting " + timeout + " for " + what);
        }
    }

    private AssertionError failure(String what) {
        return new AssertionError(
                "The JVM in " + directory + " " + what + "\nstdout:\n" + stdout() + "\nstderr:\n" + stderr());
    }

    private static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
