package io.jdbcstat.cli.gate;

/** A run or a baseline that no verdict can rest on. The message is one line: the cause, then the cure. */
public final class GateException extends RuntimeException {
    private static final long serialVersionUID = 1;

    GateException(String message) {
        super(message);
    }
}
