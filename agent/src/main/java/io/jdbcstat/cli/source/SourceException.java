package io.jdbcstat.cli.source;

import io.jdbcstat.common.Release;
import java.net.UnknownHostException;

/** A source cannot be reached or read. The message is one line: the cause, then the cure. */
public final class SourceException extends RuntimeException {
    private static final long serialVersionUID = 1;

    static final String USE_HTTP = "start the agent with http=PORT and use http://localhost:PORT";

    SourceException(String message) {
        super(message);
    }

    SourceException(String message, Throwable cause) {
        super(message, cause);
    }

    /** The innermost message: the JDK's network code wraps the telling one several times. */
    static String reason(Throwable failure) {
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        if (root instanceof UnknownHostException) {
            return "unknown host " + root.getMessage();
        }
        String message = root.getMessage();
        return message == null || message.isBlank()
                ? root.getClass().getSimpleName()
                : message.strip().lines().findFirst().orElseThrow();
    }

    /** An unset shell variable, as in {@code dump "$PID"}, would otherwise name the current folder or nothing. */
    static void requireName(String name) {
        if (name.isBlank()) {
            throw new SourceException("an argument is empty; if it comes from a shell variable, check that it is set");
        }
    }

    /** A running agent is read only by its own release. Files are another matter: every later release opens them. */
    static void requireThisRelease(Object source, String agentVersion) {
        if (!agentVersion.equals(Release.VERSION)) {
            throw new SourceException(source + " runs jdbcstat " + agentVersion + ", and this is " + Release.VERSION
                    + "; run the command with the agent's own jar, or restart the application with this one");
        }
    }

    /** Call before loading a class that needs the module. */
    static void requireModule(String module, String purpose) {
        if (ModuleLayer.boot().findModule(module).isEmpty()) {
            throw new SourceException("this Java runtime lacks the module " + module + ", which " + purpose
                    + " needs; run the command with a full JDK, or " + USE_HTTP);
        }
    }
}
