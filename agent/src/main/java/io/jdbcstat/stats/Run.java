package io.jdbcstat.stats;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** One JVM's statistics since one reset. Of two snapshots of a run, the later includes the earlier. */
public record Run(String host, long pid, Instant statsReset) {
    private static final int MAX_RESTORED = 32;

    public static Run of(Info info) {
        return new Run(info.host(), info.pid(), info.statsReset());
    }

    /** The snapshot's own run, or those that it was merged from. */
    public static Set<Run> allOf(Snapshot snapshot) {
        return snapshot.jvms().stream().map(Run::of).collect(Collectors.toSet());
    }

    /**
     * The {@link Info#restoredRuns} of a JVM that has just added saved statistics to its own.
     *
     * @param own the JVM's run so far. The restore may move its start back, which makes it another run
     */
    public static List<Run> afterRestore(List<Run> restored, Run own, Info saved) {
        List<Run> latestFirst = new ArrayList<>(List.of(of(saved)));
        if (saved.statsReset().isBefore(own.statsReset)) {
            latestFirst.add(own);
        }
        latestFirst.addAll(restored);
        latestFirst.addAll(saved.restoredRuns());
        return List.copyOf(latestFirst.subList(0, Math.min(MAX_RESTORED, latestFirst.size())));
    }
}
