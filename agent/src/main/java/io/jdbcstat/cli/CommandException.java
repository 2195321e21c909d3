package io.jdbcstat.cli;

import java.util.function.Supplier;

/** The user asked for what cannot be done. The message is one line: the cause, then the cure. */
final class CommandException extends RuntimeException {
    private static final long serialVersionUID = 1;

    CommandException(String message) {
        super(message);
    }

    CommandException(String message, Throwable cause) {
        super(message, cause);
    }

    /** Runs a parser of the agent's, whose refusals are already worded for the user. */
    static <T> T checking(Supplier<T> parser) {
        try {
            return parser.get();
        } catch (IllegalArgumentException bad) {
            throw new CommandException(String.valueOf(bad.getMessage()), bad);
        }
    }
}
