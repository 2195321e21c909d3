package io.jdbcstat.aggregate.table;

import io.jdbcstat.event.CalledSubject;
import io.jdbcstat.event.Pool;
import io.jdbcstat.stack.CallSiteChooser;
import io.jdbcstat.stats.CallPath;
import io.jdbcstat.stats.CallSite;
import io.jdbcstat.stats.Timing;
import io.jdbcstat.stats.Totals;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Who calls one statement or borrows from one pool, and how many stacks it takes to know that.
 *
 * <p>A call that was sure to get a stack stands for itself. The others are in two groups, ordinary and costly, and each
 * group's exact calls and time are shared among the stacks that were drawn from it, by their weights. That is done anew
 * for each stretch of a few stacks, so a change of callers is followed, and the shares always add up to the row.
 */
final class Callers {
    private static final int MAX_PATHS = 24;
    private static final int MAX_STUBS = 12;

    /** A path that has to give way keeps this many frames, which mostly include its site. */
    private static final int STUB_FRAMES = 4;

    private static final int PATH_BYTES = 200;
    private static final int STACKS_IN_A_STRETCH = 16;

    /** A stack speaks for at most this many times its weight; the calls beyond were refused theirs. */
    private static final int MAX_STRETCH = 4;

    /** After this many stacks from one path, a second with over 5% of the calls would have shown, 29 times in 30. */
    private static final int STACKS_TO_BE_SURE = 64;

    /** Times p(1 - p), the stacks that put a share of p within 5 points, well over 19 times in 20. */
    private static final int STACKS_FOR_FIVE_POINTS = 3200;

    private static final int CALLS_FOR_FIVE_POINTS = 5000;

    /** 5% of those calls: a caller that starts late is met about that soon, even if its context is not new. */
    private static final int LONGEST_EARLY_GAP = 250;

    private static final int LONGEST_GAP = 4096;
    private static final int TIMES_TYPICAL_IS_COSTLY = 8;

    /** What a path has of one group. */
    private static final class Drawn {
        double weight;
        double weightedNanos;

        void add(double moreWeight, double nanos) {
            weight += moreWeight;
            weightedNanos += moreWeight * nanos;
        }
    }

    private static final class Path {
        final List<String> frames;
        final boolean stub;
        long samples;

        /** Its part of the stretches that have ended. */
        double calls;

        double nanos;
        double idleNanos;

        /** The time of the paths that this one displaced. It protects a newcomer, and is never reported. */
        double inherited;

        /** By group: in the running stretch, and ever. */
        final Drawn[] now = {new Drawn(), new Drawn()};

        final double[] everWeight = new double[2];

        Path(List<String> frames, boolean stub) {
            this.frames = frames;
            this.stub = stub;
        }

        double standing() {
            return nanos + now[ORDINARY].weightedNanos + now[COSTLY].weightedNanos + inherited;
        }

        void add(Path other) {
            samples += other.samples;
            calls += other.calls;
            nanos += other.nanos;
            idleNanos += other.idleNanos;
            for (int group = ORDINARY; group <= COSTLY; group++) {
                now[group].weight += other.now[group].weight;
                now[group].weightedNanos += other.now[group].weightedNanos;
                everWeight[group] += other.everWeight[group];
            }
        }
    }

    private static final int ORDINARY = 0;
    private static final int COSTLY = 1;

    private final List<Path> paths = new ArrayList<>(1);

    /** What the paths have between them. The rest of the row is in the two running stretches. */
    private double sharedCalls;

    private double sharedNanos;

    // The running stretch of costly calls.
    private double costlyCalls;
    private double costlyNanos;

    private final int[] stacksInStretch = new int[2];
    private final long[] stacks = new long[2];
    private long costlySeen;

    /** The time of the costly calls since the last one that had a stack. */
    private double unexplainedNanos;

    /** Follows the quickest calls, and rises slowly when they stop. */
    private float typicalNanos = Float.MAX_VALUE;

    void addCostly(long nanos, double weight) {
        costlySeen++;
        costlyCalls += weight;
        costlyNanos += weight * nanos;
        unexplainedNanos += nanos >= TIMES_TYPICAL_IS_COSTLY * typicalNanos ? weight * nanos : 0;
    }

    /** @param row its sums, which already have this call */
    void add(List<String> frames, double weight, long nanos, boolean costly, Moments row) {
        int group = costly ? COSTLY : ORDINARY;
        Path path = find(frames);
        if (path == null || stacksInStretch[group] >= STACKS_IN_A_STRETCH) {
            // A newcomer has no part in what went before it.
            endStretch(group, row, weight, weight * nanos);
        }
        path = path != null ? path : admit(new Path(frames, false));
        path.samples++;
        path.everWeight[group] += weight;
        stacks[group]++;
        unexplainedNanos = costly ? 0 : unexplainedNanos;
        if (weight > 1) {
            path.now[group].add(weight, (double) nanos);
            stacksInStretch[group]++;
        } else {
            share(path, group, 1, (double) nanos);
        }
    }

    /** Idle time that finds no path here is shared out by calls. */
    void addIdle(List<String> frames, long nanos) {
        Path path = find(frames);
        if (path != null) {
            path.idleNanos += (double) nanos;
        }
    }

    private void share(Path path, int group, double calls, double nanos) {
        path.calls += calls;
        path.nanos += nanos;
        sharedCalls += calls;
        sharedNanos += nanos;
        if (group == COSTLY) {
            costlyCalls -= calls;
            costlyNanos -= nanos;
        }
    }

    private void endStretch(int group, Moments row, double callsKept, double nanosKept) {
        if (stacksInStretch[group] == 0) {
            return;
        }
        double[][] parts = partsOfStretch(group, row, callsKept, nanosKept);
        for (int i = 0; i < paths.size(); i++) {
            share(paths.get(i), group, parts[0][i], parts[1][i]);
            paths.get(i).now[group] = new Drawn();
        }
        stacksInStretch[group] = 0;
    }

    /** Each path's calls and time in a running stretch. */
    private double[][] partsOfStretch(int group, Moments row, double callsKept, double nanosKept) {
        double calls = Math.max(0, (group == COSTLY ? costlyCalls : row.count - sharedCalls - costlyCalls) - callsKept);
        double nanos = Math.max(0, (group == COSTLY ? costlyNanos : row.total - sharedNanos - costlyNanos) - nanosKept);
        Drawn all = new Drawn();
        double[] ever = new double[2];
        for (Path path : paths) {
            all.weight += path.now[group].weight;
            all.weightedNanos += path.now[group].weightedNanos;
            ever[ORDINARY] += path.everWeight[ORDINARY];
            ever[COSTLY] += path.everWeight[COSTLY];
        }
        double spokenFor = all.weight == 0 ? 0 : Math.min(1, MAX_STRETCH * all.weight / Math.max(1, calls));
        int history = ever[group] > 0 ? group : 1 - group;
        double[][] parts = new double[2][paths.size()];
        for (int i = 0; i < paths.size(); i++) {
            Path path = paths.get(i);
            double byHistory = ever[history] == 0 ? 0 : (1 - spokenFor) * path.everWeight[history] / ever[history];
            double byWeight = all.weight == 0 ? 0 : path.now[group].weight / all.weight;
            double byTime = all.weightedNanos == 0 ? byWeight : path.now[group].weightedNanos / all.weightedNanos;
            parts[0][i] = calls * (spokenFor * byWeight + byHistory);
            parts[1][i] = nanos * (spokenFor * byTime + byHistory);
        }
        return parts;
    }

    private @Nullable Path find(List<String> frames) {
        for (Path path : paths) {
            if (path.frames.equals(frames)) {
                return path;
            }
        }
        return null;
    }

    /** When the list is full, the path with the least time makes room, as in the Space-Saving algorithm. */
    private Path admit(Path added) {
        Path least = null;
        int alike = 0;
        for (Path path : paths) {
            if (path.stub == added.stub && !path.frames.isEmpty()) {
                alike++;
                least = least == null || path.standing() < least.standing() ? path : least;
            }
        }
        if (least != null && alike >= (added.stub ? MAX_STUBS : MAX_PATHS)) {
            paths.remove(least);
            added.inherited = least.standing();
            pathFor(least.stub ? List.of() : PathPool.cut(least.frames, STUB_FRAMES), true)
                    .add(least);
        }
        paths.add(added);
        return added;
    }

    /** No frames stand for {@code <other>}. */
    private Path pathFor(List<String> frames, boolean stub) {
        Path known = find(frames);
        if (known == null && frames.isEmpty()) {
            known = new Path(frames, true);
            paths.add(known);
        }
        return known != null ? known : admit(new Path(frames, stub));
    }

    /**
     * Tells the application's threads how often to take a stack.
     *
     * @param nanos of the latest call
     * @param knownContext that call ran in an endpoint, or where the first one did. Another caller would then mostly
     *     show itself by a new context, which gets a stack at once, so a rare check will do.
     */
    void steer(CalledSubject subject, double recorded, double totalNanos, long nanos, boolean knownContext) {
        typicalNanos = Math.min(typicalNanos * 1.1f + 1, (float) nanos);
        double all = 0;
        double most = 0;
        for (Path path : paths) {
            double weight = path.everWeight[ORDINARY] + path.everWeight[COSTLY];
            all += weight;
            most = Math.max(most, weight);
        }
        double mainShare = all == 0 ? 1 : Math.max(0.5, most / all);
        double wanted = STACKS_FOR_FIVE_POINTS * mainShare * (1 - mainShare);
        double toNotice =
                knownContext ? 2 * recorded : Math.max(Math.min(recorded / 3, LONGEST_EARLY_GAP), recorded / 20);
        double oneIn = Math.min(toNotice, Math.max(CALLS_FOR_FIVE_POINTS, recorded) / Math.max(1, wanted));
        boolean unsure = stacks[ORDINARY] + stacks[COSTLY] < STACKS_TO_BE_SURE;
        // Most costly calls of a single caller are pauses. They are worth a stack when they add up.
        boolean unexplained = unexplainedNanos > totalNanos / 4;
        // A pool's stack is taken before anyone knows that the hold will be costly.
        boolean often = unsure || (unexplained && subject instanceof Pool);
        int stackOneIn = (int) Math.max(CalledSubject.FIRST_ONE_IN, often ? 0 : Math.min(LONGEST_GAP, oneIn));
        double costlyOneIn =
                unexplained ? 1 : unsure || paths.size() > 1 ? (double) costlySeen / STACKS_TO_BE_SURE : stackOneIn;
        subject.steer(
                stackOneIn,
                (int) Math.max(CalledSubject.LEAST_COSTLY_MICROS, TIMES_TYPICAL_IS_COSTLY * typicalNanos / 1000),
                (int) Math.max(1, Math.min(stackOneIn, costlyOneIn)));
    }

    void restore(List<CallSite> saved, Timing of, PathPool pool) {
        double calls = of.count();
        double ms = of.total();
        for (CallSite site : saved) {
            CallPath rest = new CallPath(List.of(site.frame()), site.calls(), site.totalExecTime(), site.samples());
            for (CallPath path : site.stacks()) {
                restore(pathFor(pool.intern(path.frames()), false), path, site);
                rest = new CallPath(
                        rest.frames(),
                        rest.calls() - path.calls(),
                        rest.totalExecTime() - path.totalExecTime(),
                        rest.samples() - path.samples());
            }
            if (rest.calls() > Totals.ROUNDING) {
                restore(
                        pathFor(site.frame().equals(CallSite.OTHER) ? List.of() : pool.intern(rest.frames()), true),
                        rest,
                        site);
            }
            calls -= site.calls();
            ms -= site.totalExecTime();
        }
        // What the file gave to no site must not go to this run's callers.
        sharedCalls += Math.max(0, calls);
        sharedNanos += Math.max(0, ms) * Moments.NANOS_PER_MS;
    }

    private void restore(Path path, CallPath saved, CallSite site) {
        share(path, ORDINARY, saved.calls(), Math.max(0, saved.totalExecTime()) * Moments.NANOS_PER_MS);
        path.samples += Math.max(0, saved.samples());
        path.idleNanos += site.calls() == 0
                ? 0
                : site.idleInTransactionTime() * Moments.NANOS_PER_MS * saved.calls() / site.calls();
    }

    /** A site for each path, at its first frame; {@link CallSiteChooser} groups them. */
    List<CallSite> toSites(Moments row, double idleMs) {
        double[][] ordinary = partsOfStretch(ORDINARY, row, 0, 0);
        double[][] costly = partsOfStretch(COSTLY, row, 0, 0);
        double[] calls = new double[paths.size()];
        double[] nanos = new double[paths.size()];
        double allCalls = 0;
        double allNanos = 0;
        double idleLeft = idleMs;
        for (int i = 0; i < calls.length; i++) {
            calls[i] = paths.get(i).calls + ordinary[0][i] + costly[0][i];
            nanos[i] = paths.get(i).nanos + ordinary[1][i] + costly[1][i];
            allCalls += calls[i];
            allNanos += nanos[i];
            idleLeft -= paths.get(i).idleNanos / Moments.NANOS_PER_MS;
        }
        // The costly calls of a thinned statement are an estimate, which can pass the row's sums.
        double callsScale = allCalls > row.count ? row.count / allCalls : 1;
        double msScale = (allNanos > row.total ? row.total / allNanos : 1) / Moments.NANOS_PER_MS;
        List<CallSite> sites = new ArrayList<>();
        for (int i = 0; i < calls.length; i++) {
            Path path = paths.get(i);
            double idle = path.idleNanos / Moments.NANOS_PER_MS
                    + (allCalls == 0 ? 0 : Math.max(0, idleLeft) * calls[i] / allCalls);
            CallPath share = new CallPath(path.frames, calls[i] * callsScale, nanos[i] * msScale, path.samples);
            boolean other = path.frames.isEmpty();
            sites.add(new CallSite(
                    other ? CallSite.OTHER : path.frames.get(0),
                    share.calls(),
                    share.totalExecTime(),
                    idle,
                    other ? List.of() : List.of(share),
                    path.samples));
        }
        return sites;
    }

    /** The one with most time; empty if none is known. */
    List<String> mainPath() {
        Path main = null;
        for (Path path : paths) {
            main = !path.frames.isEmpty() && (main == null || path.standing() > main.standing()) ? path : main;
        }
        return main == null ? List.of() : main.frames;
    }

    void keepPaths(PathPool pool) {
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
