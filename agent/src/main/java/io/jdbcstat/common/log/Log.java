package io.jdbcstat.common.log;

import io.jdbcstat.common.text.PlainText;
import java.io.PrintStream;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The agent's lines on stderr, and the count of its own faults. */
public final class Log {
    private static final long PERIOD_NANOS = 60_000_000_000L;
    private static final int MAX_FAULTS_PER_PERIOD = 5;

    private final PrintStream out;
    private final AtomicLong errors = new AtomicLong();

    /** The first fault since the last flush. Later ones are only counted, so a storm of them costs little. */
    private final AtomicReference<@Nullable String> waiting = new AtomicReference<>();

    private final Set<String> printedThisPeriod = new HashSet<>();
    private long periodStart;

    /** Keeps today's stderr: an application may later redirect it into logging code that uses JDBC, or is closed. */
    public Log() {
        this(System.err);
    }

    public Log(PrintStream out) {
        this.out = out;
        // Initialises the JDK classes that error() needs. Done first with no stack left, that would break them for
        // good.
        describe("", new Exception());
    }

    /** Prints one line now. Not for the application's threads, except at start-up. */
    public void warn(String message) {
        out.println("[jdbcstat] " + PlainText.line(message));
    }

    /** Prints text that the user asked for, as it is. */
    public void print(String text) {
        out.print(text);
        out.flush();
    }

    /** Counts a fault of the agent. Any thread: it never waits, and {@link #flush} prints the line. */
    public void error(String stage, Throwable failure) {
        errors.incrementAndGet();
        if (waiting.get() == null) {
            try {
                waiting.compareAndSet(null, describe(stage, failure));
            } catch (Throwable outOfStackOrHeap) {
                waiting.compareAndSet(null, stage);
            }
        }
    }

    /** Prints the fault that waits: each kind at most once a minute, and at most five kinds. */
    public void flush() {
        flush(System.nanoTime());
    }

    synchronized void flush(long nowNanos) {
        String fault = waiting.getAndSet(null);
        if (fault == null) {
            return;
        }
        if (printedThisPeriod.isEmpty() || nowNanos - periodStart >= PERIOD_NANOS) {
            printedThisPeriod.clear();
            periodStart = nowNanos;
        }
        if (printedThisPeriod.size() < MAX_FAULTS_PER_PERIOD && printedThisPeriod.add(fault)) {
            warn("internal error in " + fault + "; the application goes on, but statistics may be incomplete"
                    + " (agent_errors=" + errors.get() + ")");
        }
    }

    public long errors() {
        return errors.get();
    }

    /** Leaves out the message, which may quote SQL or a URL. */
    private static String describe(String stage, Throwable failure) {
        String fault = stage + ": " + failure.getClass().getName();
        if (!(failure instanceof VirtualMachineError)) {
            for (StackTraceElement frame : failure.getStackTrace()) {
                if (frame.getClassName().startsWith("io.jdbcstat.")) {
                    return fault + " at " + frame.getFileName() + ":" + frame.getLineNumber();
                }
            }
        }
        return fault;
    }
}
