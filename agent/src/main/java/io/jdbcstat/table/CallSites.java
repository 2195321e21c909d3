package io.jdbcstat.table;

import io.jdbcstat.snapshot.CallPath;
import io.jdbcstat.snapshot.CallSite;
import io.jdbcstat.snapshot.Timing;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * The main callers of one row, from the executions that were probed. Shares are taken of the probed weight and applied
 * to the row's own totals, so the sites never add up to more than the row.
 */
final class CallSites {
    private static final int MAX_SITES = 8;
    private static final int MAX_PATHS = 4;
    private static final int SHARE_BYTES = 100;

    /** A site, whose frames are its one line, or a path to it. */
    private static final class Share {
        final List<String> frames;
        final List<Share> paths = new ArrayList<>(0);
        double weight;
        double nanos;
        double idleNanos;

        /** The weight of the shares that this one displaced. It protects a newcomer, and is never reported. */
        double inherited;

        Share(List<String> frames) {
            this.frames = frames;
        }
    }

    private static final class HeaviestFirst implements Comparator<Share> {
        @Override
        public int compare(Share a, Share b) {
            return Double.compare(b.weight, a.weight);
        }
    }

    private final List<Share> sites = new ArrayList<>(1);
    private double probedWeight;
    private double probedNanos;
    private double placedIdleNanos;

    /** @param path innermost first; only its first frame when there is no room for more */
    void add(List<String> path, double weight, double nanos) {
        probedWeight += weight;
        probedNanos += nanos;
        Share site = credit(sites, MAX_SITES, List.of(path.get(0)), weight, nanos);
        credit(site.paths, MAX_PATHS, path, weight, nanos);
    }

    /** Idle time that finds no site here is shared out by calls. */
    void addIdle(String frame, double nanos) {
        for (Share site : sites) {
            if (site.frames.get(0).equals(frame)) {
                site.idleNanos += nanos;
                placedIdleNanos += nanos;
            }
        }
    }

    void restore(List<CallSite> saved, Timing of, StackPool pool) {
        probedWeight += of.count();
        probedNanos += of.total() * Moments.NANOS_PER_MS;
        for (CallSite from : saved) {
            double nanos = from.totalExecTime() * Moments.NANOS_PER_MS;
            Share site = credit(sites, MAX_SITES, pool.intern(List.of(from.frame())), from.calls(), nanos);
            addIdle(from.frame(), from.idleInTransactionTime() * Moments.NANOS_PER_MS);
            for (CallPath path : from.stacks()) {
                double pathNanos = path.totalExecTime() * Moments.NANOS_PER_MS;
                credit(site.paths, MAX_PATHS, pool.intern(path.frames()), path.calls(), pathNanos);
            }
        }
    }

    List<CallSite> scaledTo(double calls, double totalMs, double idleNanos) {
        double callsEach = probedWeight == 0 ? 0 : calls / probedWeight;
        double msEach = probedNanos == 0 ? 0 : totalMs / probedNanos;
        double idleEach = probedWeight == 0 ? 0 : Math.max(0, idleNanos - placedIdleNanos) / probedWeight;
        List<CallSite> scaled = new ArrayList<>();
        sites.sort(new HeaviestFirst());
        for (Share site : sites) {
            List<CallPath> paths = new ArrayList<>();
            site.paths.sort(new HeaviestFirst());
            for (Share path : site.paths) {
                paths.add(new CallPath(path.frames, path.weight * callsEach, path.nanos * msEach));
            }
            double idleMs = (site.idleNanos + site.weight * idleEach) / Moments.NANOS_PER_MS;
            scaled.add(new CallSite(
                    site.frames.get(0), site.weight * callsEach, site.nanos * msEach, idleMs, List.copyOf(paths)));
        }
        return List.copyOf(scaled);
    }

    void keepStacks(StackPool pool) {
        for (Share site : sites) {
            for (Share path : site.paths) {
                pool.keep(path.frames);
            }
        }
    }

    long bytes() {
        long bytes = 0;
        for (Share site : sites) {
            bytes += site.frames.get(0).length() + (2L + site.paths.size()) * SHARE_BYTES;
        }
        return bytes;
    }

    /** When the list is full the lightest makes room, as in the Space-Saving algorithm. */
    private static Share credit(List<Share> shares, int limit, List<String> frames, double weight, double nanos) {
        Share found = null;
        Share lightest = null;
        for (Share share : shares) {
            if (share.frames.equals(frames)) {
                found = share;
            } else if (lightest == null || share.weight + share.inherited < lightest.weight + lightest.inherited) {
                lightest = share;
            }
        }
        if (found == null) {
            found = new Share(frames);
            if (lightest != null && shares.size() == limit) {
                found.inherited = lightest.weight + lightest.inherited;
                shares.remove(lightest);
            }
            shares.add(found);
        }
        found.weight += weight;
        found.nanos += nanos;
        return found;
    }
}
