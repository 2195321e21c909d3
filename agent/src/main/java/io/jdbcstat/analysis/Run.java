package io.jdbcstat.analysis;

import io.jdbcstat.snapshot.Info;
import io.jdbcstat.snapshot.Snapshot;
import java.time.Instant;
import java.util.Set;
import java.util.stream.Collectors;

/** One JVM's statistics since one reset. Of two snapshots of a run, the later includes the earlier. */
public record Run(String host, long pid, Instant statsReset) {
    /** The snapshot's own run, or those that it was merged from. */
    public static Set<Run> allOf(Snapshot snapshot) {
        return snapshot.sources().isEmpty()
                ? Set.of(of(snapshot.info()))
                : snapshot.sources().stream().map(source -> of(source.info())).collect(Collectors.toSet());
    }

    private static Run of(Info info) {
        return new Run(info.host(), info.pid(), info.statsReset());
    }
}
