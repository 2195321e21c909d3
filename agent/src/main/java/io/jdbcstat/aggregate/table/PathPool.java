package io.jdbcstat.aggregate.table;

import io.jdbcstat.stats.CallPath;
import io.jdbcstat.stats.CallSite;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One copy of each frame and path, within a budget. When that is spent, a new path is cut to its first frames. */
public final class PathPool {
    private static final long MAX_BYTES = 3_000_000;
    private static final int ENTRY_BYTES = 80;
    private static final int FRAMES_WHEN_FULL = 3;

    private final Map<String, String> frames = new HashMap<>();
    private final Map<List<String>, List<String>> paths = new HashMap<>();
    private long bytes;

    public List<String> intern(List<String> path) {
        List<String> known = paths.get(path);
        if (known != null || path.isEmpty()) {
            return known != null ? known : path;
        }
        List<String> kept = isFull() ? cut(path, FRAMES_WHEN_FULL) : path;
        String[] shared = new String[kept.size()];
        for (int i = 0; i < shared.length; i++) {
            shared[i] = frames.getOrDefault(kept.get(i), kept.get(i));
        }
        List<String> interned = List.of(shared);
        if (!isFull()) {
            keep(interned);
        }
        return interned;
    }

    /** The innermost frames, and a mark if there were more. */
    static List<String> cut(List<String> path, int length) {
        if (path.size() <= length + 1) {
            return path;
        }
        List<String> kept = new ArrayList<>(path.subList(0, length));
        kept.add(CallPath.CUT);
        return List.copyOf(kept);
    }

    /** What a holder should count for a path, since a short one may be outside the pool. */
    static long ownBytes(List<String> path) {
        long bytes = 0;
        for (int i = 0; path.size() <= FRAMES_WHEN_FULL + 1 && i < path.size(); i++) {
            bytes += path.get(i).length();
        }
        return bytes;
    }

    /** Counts a path that a row holds. */
    void keep(List<String> path) {
        if (paths.putIfAbsent(path, path) == null) {
            bytes += ENTRY_BYTES + (long) Integer.BYTES * path.size();
            for (String frame : path) {
                if (frames.putIfAbsent(frame, frame) == null) {
                    bytes += ENTRY_BYTES + frame.length();
                }
            }
        }
    }

    void keepAll(List<CallSite> sites) {
        for (CallSite site : sites) {
            for (CallPath path : site.stacks()) {
                keep(path.frames());
            }
        }
    }

    /** The same sites, with their paths from this pool. */
    public List<CallSite> internAll(List<CallSite> sites) {
        return sites.stream()
                .map(site -> new CallSite(
                        intern(List.of(site.frame())).get(0),
                        site.calls(),
                        site.totalExecTime(),
                        site.idleInTransactionTime(),
                        site.stacks().stream()
                                .map(path -> new CallPath(
                                        intern(path.frames()), path.calls(), path.totalExecTime(), path.samples()))
                                .toList(),
                        site.samples()))
                .toList();
    }

    boolean isFull() {
        return bytes >= MAX_BYTES;
    }

    void clear() {
        frames.clear();
        paths.clear();
        bytes = 0;
    }

    long bytes() {
        return bytes;
    }
}
