package io.jdbcstat.aggregate.table;

import io.jdbcstat.stats.CallPath;
import io.jdbcstat.stats.CallSite;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The calls and the time of each path to one statement or pool, for a bounded number of paths. */
final class CallerPaths {
    private static final int MAX_PATHS = 24;
    private static final int MAX_STUBS = 12;

    /** A path that has to give way keeps this many frames, which mostly include its site. */
    private static final int STUB_FRAMES = 4;

    private static final int PATH_BYTES = 200;

    private static final class Path {
        final List<String> frames;
        final boolean stub;
        long samples;
        double calls;
        double nanos;
        double costlyCalls;
        double costlyNanos;
        double idleNanos;

        /** The time of the paths that this one displaced. It protects a newcomer, and is never reported. */
        double inherited;

        Path(List<String> frames, boolean stub) {
            this.frames = frames;
            this.stub = stub;
        }

        double standing() {
            return nanos + costlyNanos + inherited;
        }

        Path add(Path other) {
            samples += other.samples;
            calls += other.calls;
            nanos += other.nanos;
            costlyCalls += other.costlyCalls;
            costlyNanos += other.costlyNanos;
            idleNanos += other.idleNanos;
            return this;
        }
    }

    private final List<Path> paths = new ArrayList<>(1);

    void add(List<String> frames, boolean costly, double calls, double nanos, int samples) {
        Path path = pathFor(frames, false);
        path.samples += samples;
        if (costly) {
            path.costlyCalls += calls;
            path.costlyNanos += nanos;
        } else {
            path.calls += calls;
            path.nanos += nanos;
        }
    }

    void addIdle(List<String> frames, double nanos) {
        Path path = frames.isEmpty() ? null : find(frames);
        if (path != null) {
            path.idleNanos += nanos;
        }
    }

    boolean knows(List<String> frames) {
        return find(frames) != null;
    }

    private @Nullable Path find(List<String> frames) {
        for (Path path : paths) {
            if (path.frames.equals(frames)) {
                return path;
            }
        }
        return null;
    }

    /**
     * No frames stand for {@code <other>}. When the list is full, the path with the least time makes room, as in the
     * Space-Saving algorithm.
     */
    private Path pathFor(List<String> frames, boolean stub) {
        Path known = find(frames);
        if (known != null) {
            return known;
        }
        Path added = new Path(frames, stub);
        Path least = null;
        int alike = 0;
        for (Path path : frames.isEmpty() ? List.<Path>of() : paths) {
            if (path.stub == stub && !path.frames.isEmpty()) {
                alike++;
                least = least == null || path.standing() < least.standing() ? path : least;
            }
        }
        if (least != null && alike >= (stub ? MAX_STUBS : MAX_PATHS)) {
            paths.remove(least);
            added.inherited = least.standing();
            pathFor(least.stub ? List.of() : PathPool.cut(least.frames, STUB_FRAMES), true)
                    .add(least);
        }
        paths.add(added);
        return added;
    }

    CallerPaths copy() {
        CallerPaths copy = new CallerPaths();
        for (Path path : paths) {
            copy.paths.add(new Path(path.frames, path.stub).add(path));
        }
        return copy;
    }

    /** What the row has beyond the paths, or short of them, goes by the shares of the ordinary calls. */
    List<CallSite> toSites(Moments row, double idleMs) {
        Path all = new Path(List.of(), false);
        for (Path path : paths) {
            all.add(path);
        }
        List<CallSite> sites = new ArrayList<>();
        for (Path path : paths) {
            double calls = fit(path.calls, path.costlyCalls, all.calls, all.costlyCalls, row.count);
            double ms = fit(path.nanos, path.costlyNanos, all.nanos, all.costlyNanos, row.total) / Moments.NANOS_PER_MS;
            double idleLeft = Math.max(0, idleMs - all.idleNanos / Moments.NANOS_PER_MS);
            double idle = path.idleNanos / Moments.NANOS_PER_MS + (row.count == 0 ? 0 : idleLeft * calls / row.count);
            boolean other = path.frames.isEmpty();
            List<CallPath> stacks = other ? List.of() : List.of(new CallPath(path.frames, calls, ms, path.samples));
            sites.add(new CallSite(other ? CallSite.OTHER : path.frames.get(0), calls, ms, idle, stacks, path.samples));
        }
        return sites;
    }

    private static double fit(double ordinary, double costly, double allOrdinary, double allCostly, double total) {
        if (allOrdinary > 0 && allCostly < total) {
            return costly + ordinary / allOrdinary * (total - allCostly);
        }
        return allOrdinary + allCostly == 0 ? 0 : (ordinary + costly) / (allOrdinary + allCostly) * total;
    }

    List<String> mainPath() {
        Path main = null;
        for (Path path : paths) {
            main = !path.frames.isEmpty() && (main == null || path.standing() > main.standing()) ? path : main;
        }
        return main == null ? List.of() : main.frames;
    }

    void keepIn(PathPool pool) {
        for (Path path : paths) {
            pool.keep(path.frames);
        }
    }

    long bytes() {
        long bytes = PATH_BYTES;
        for (Path path : paths) {
            bytes += PATH_BYTES + PathPool.ownBytes(path.frames);
        }
        return bytes;
    }
}
