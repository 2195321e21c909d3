package io.jdbcstat.cli.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What the operating system tells of a process. Attaching begins with SIGQUIT, which ends any process that does not
 * catch it, so nothing is attached to before {@link #requireAttachable} has passed.
 */
final class LocalProcess {
    /** Linux shows enough here to know a JVM, even one that keeps no performance counters. */
    static final boolean HAS_PROC = Files.exists(Path.of("/proc/self/maps"));

    private static final int SIGQUIT_BIT = 2;
    private static final String ROOT = "0";

    private final ProcessHandle handle;
    private final Path proc;

    LocalProcess(ProcessHandle handle) {
        this.handle = handle;
        this.proc = Path.of("/proc", Long.toString(handle.pid()));
    }

    static LocalProcess of(String digits) {
        BigInteger pid = new BigInteger(digits);
        // To the system's kill, 0 means the caller's whole process group.
        boolean possible = pid.signum() > 0 && pid.bitLength() < Integer.SIZE;
        Optional<ProcessHandle> handle = possible ? ProcessHandle.of(pid.longValue()) : Optional.empty();
        return handle.map(LocalProcess::new)
                .orElseThrow(() -> new SourceException("there is no process " + digits + "; list the JVMs with ps"));
    }

    long pid() {
        return handle.pid();
    }

    String user() {
        return handle.info().user().orElseGet(() -> uid(proc));
    }

    String executable() {
        return handle.info().command().orElse("");
    }

    /** Throws unless this is a JVM that we may attach to, and that a SIGQUIT will not harm. Linux only. */
    void requireAttachable() {
        String ours = uid(Path.of("/proc/self"));
        if (!ours.equals(ROOT) && !ours.equals(uid(proc))) {
            throw refusal("belongs to another user, " + user() + "; run the command as that user");
        }
        if (!status(proc, "Tgid").equals(Long.toString(pid()))) {
            throw refusal("is a thread of process " + status(proc, "Tgid") + "; give that id");
        }
        if (!isJvm()) {
            throw refusal("is not a JVM, or the system hides it from this user; list the JVMs with ps");
        }
        if (status(proc, "State").matches("[Tt].*")) {
            throw refusal("is stopped; let it continue first");
        }
        if (!new BigInteger("0" + status(proc, "SigCgt"), 16).testBit(SIGQUIT_BIT) && !listensAlready()) {
            throw refusal("is a JVM that is still starting, or that does not allow attaching; try again, or "
                    + SourceException.USE_HTTP);
        }
    }

    /** Linux only. */
    boolean isJvm() {
        try (Stream<String> mappings = Files.lines(proc.resolve("maps"), ISO_8859_1)) {
            return mappings.anyMatch(mapping -> mapping.contains("/libjvm.so"));
        } catch (IOException | UncheckedIOException goneOrHidden) {
            return false;
        }
    }

    /** Linux only. */
    boolean hasAgentThread() {
        try (Stream<Path> threads = Files.list(proc.resolve("task"))) {
            return threads.anyMatch(thread -> status(thread, "Name").startsWith("jdbcstat-"));
        } catch (IOException | UncheckedIOException gone) {
            return false;
        }
    }

    /** Whether the process has a file at this absolute path, which in another container it may not. */
    boolean sees(Path file) {
        return !HAS_PROC || Files.exists(proc.resolve("root" + file));
    }

    SourceException refusal(String causeAndCure) {
        return new SourceException(this + " " + causeAndCure);
    }

    @Override
    public String toString() {
        return "process " + pid();
    }

    /** With {@code -Xrs} a JVM catches no signals, and opens its attach socket at start instead. */
    private boolean listensAlready() {
        List<String> ids = List.of(status(proc, "NSpid").split("\\s+"));
        return sees(Path.of("/tmp/.java_pid" + ids.get(ids.size() - 1)));
    }

    /** The effective one, which the attach mechanism compares. */
    private static String uid(Path process) {
        return Stream.of(status(process, "Uid").split("\\s+"))
                .skip(1)
                .findFirst()
                .orElse("");
    }

    /** Empty if the process has ended. */
    private static String status(Path process, String field) {
        try (Stream<String> lines = Files.lines(process.resolve("status"), ISO_8859_1)) {
            return lines.filter(line -> line.startsWith(field + ":"))
                    .map(line -> line.substring(field.length() + 1).strip())
                    .findFirst()
                    .orElse("");
        } catch (IOException | UncheckedIOException gone) {
            return "";
        }
    }
}
