package io.jdbcstat.record.probe.state;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;

/** What is kept of an exception. Its message can quote values, so that never is. */
public final class Failures {
    /** In place of a SQLSTATE. */
    public static final String UNKNOWN = "unknown";

    private static final int SQLSTATE_LENGTH = 5;
    private static final String CONNECTION_EXCEPTION = "08";
    private static final int MAX_CAUSES = 8;

    /** The last three are IronJacamar's code, which holds in any language, and UCP's class and message. */
    private static final List<String> TIMEOUT_SIGNS =
            List.of("timeout", "timed out", "exhausted", "ij000655", "noavailableconnections", "pool are in use");

    private Failures() {}

    public static String sqlstate(Throwable failure) {
        String state = failure instanceof SQLException sql ? sql.getSQLState() : null;
        if (state == null || state.isEmpty() || state.length() > SQLSTATE_LENGTH) {
            return UNKNOWN;
        }
        for (int i = 0; i < state.length(); i++) {
            if (!Character.isLetterOrDigit(state.charAt(i))) {
                return UNKNOWN;
            }
        }
        return state;
    }

    /** Pools have no common exception for this, but each says so in a class name or a message, often a cause's. */
    public static boolean isBorrowTimeout(Throwable failure) {
        Throwable cause = failure;
        for (int depth = 0; cause != null && depth < MAX_CAUSES; depth++, cause = cause.getCause()) {
            if (depth > 0 && (cause instanceof IOException || sqlstate(cause).startsWith(CONNECTION_EXCEPTION))) {
                // The server was not reached in time, which is not the pool's running out.
                return false;
            }
            String words = (cause.getClass().getName() + cause.getMessage()).toLowerCase(Locale.ROOT);
            for (String sign : TIMEOUT_SIGNS) {
                if (words.contains(sign)) {
                    return true;
                }
            }
        }
        return false;
    }
}
