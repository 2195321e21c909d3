package io.jdbcstat.analysis;

import io.jdbcstat.snapshot.Info;
import java.time.Instant;

/** One JVM's statistics since one reset. Of two snapshots of a run, the later includes the earlier. */
public record Run(String host, long pid, Instant statsReset) {
    public static Run of(Info info) {
        return new Run(info.host(), info.pid(), info.statsReset());
    }
}
