package io.jdbcstat.history;

import io.jdbcstat.stats.Info;
import java.time.Instant;

/**
 * Whose records these are: one JVM, for as long as its clock went forward.
 *
 * @param host as it can stand in a file's name
 */
record JvmRun(String host, long pid, long startMs) {
    private static final int MAX_HOST_LENGTH = 100;

    /** The run that begins with this minute. */
    static JvmRun of(Info minute) {
        String host = minute.host().replaceAll("[^A-Za-z0-9.-]", "_");
        return new JvmRun(
                host.substring(0, Math.min(host.length(), MAX_HOST_LENGTH)),
                minute.pid(),
                Math.max(0, minute.statsReset().toEpochMilli()));
    }

    Instant start() {
        return Instant.ofEpochMilli(startMs);
    }
}
