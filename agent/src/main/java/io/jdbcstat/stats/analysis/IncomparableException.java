package io.jdbcstat.stats.analysis;

import io.jdbcstat.stats.Info;

/** Two snapshots give one statement different ids. */
public final class IncomparableException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    private IncomparableException(String message) {
        super(message);
    }

    static void requireSameIds(Info first, Info second) {
        if (first.normaliserVersion() != second.normaliserVersion()) {
            throw new IncomparableException("normaliser versions " + first.normaliserVersion() + " and "
                    + second.normaliserVersion() + " give one statement different ids; use snapshots with the same"
                    + " normaliser_version");
        }
    }
}
