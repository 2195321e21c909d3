package io.jdbcstat.cli.server;

/** The server cannot be asked, or must not be. The message is one line: the cause, then the cure. */
public final class ServerException extends Exception {
    private static final long serialVersionUID = 1;

    public ServerException(String message) {
        super(message);
    }

    public ServerException(String message, Throwable cause) {
        super(message, cause);
    }

    /** The message, which is never null. */
    public String line() {
        return String.valueOf(getMessage());
    }
}
