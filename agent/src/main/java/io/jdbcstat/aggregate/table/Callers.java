package io.jdbcstat.aggregate.table;

import io.jdbcstat.event.Context;
import io.jdbcstat.event.Pool;
import io.jdbcstat.record.probe.state.Stacks;
import io.jdbcstat.stack.CallSiteChooser;
import io.jdbcstat.stats.CallSite;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Who calls one statement or borrows from one pool, and how many stacks it takes to know that.
 *
 * <p>A call with a stack counts for its own path. The other calls of a context are shared among the stacks that were
 * drawn there about the same time. Costly calls, of eight times the usual length, are shared apart from the rest, so a
 * rare and slow caller shows its time.
 */
public final class Callers {
    private static final int STACKS_IN_A_BATCH = 16;
    private static final int MAX_BATCHES = 256;
    private static final int BATCH_BYTES = 120;
    private static final int REVIEW_ONE_IN = 32;

    /** After this many stacks from one path, a second with over 5% of the calls would have shown, 29 times in 30. */
    private static final int STACKS_TO_BE_SURE = 64;

    /** Times the chance that two stacks of a context differ, those that put each share within 5 points. */
    private static final int STACKS_FOR_FIVE_POINTS = 1600;

    private static final int CALLS_FOR_FIVE_POINTS = 5000;
    private static final int LONGEST_GAP = 4096;
    private static final int TIMES_TYPICAL_IS_COSTLY = 8;

    /** A stack costs its thread about a fiftieth of the first, and with its reading a five-hundredth of the second. */
    private static final float LEAST_COSTLY_NANOS = 250e3f;

    private static final float AFFORDS_STACK_NANOS = 20e6f;

    private record Drawn(List<String> path, double weight, double nanos) {}

    /** A context's last few stacks, and its calls without one since the first of them. */
    private static final class Batch implements Context.Link {
        final boolean costly;
        final List<Drawn> stacks = new ArrayList<>(1);
        double calls;
        double nanos;

        /** Null while it is in no list. */
        @Nullable
        Callers owner;

        /** Of an ordinary one: that of the same context's costly calls. */
        @Nullable
        Batch costlyOne;

        int untilReview;

        Batch(boolean costly) {
            this.costly = costly;
        }

        void shareAmong(CallerPaths paths) {
            double weights = 0;
            double weightedNanos = 0;
            for (Drawn stack : stacks) {
                weights += stack.weight;
                weightedNanos += stack.weight * stack.nanos;
            }
            for (Drawn stack : stacks) {
                double part = stack.weight / weights;
                double timePart = weightedNanos == 0 ? part : stack.weight * stack.nanos / weightedNanos;
                paths.add(stack.path, costly, calls * part, nanos * timePart, 0);
            }
        }
    }

    private final CallerPaths paths = new CallerPaths();
    private final List<Batch> batches = new ArrayList<>(1);
    private double calls;
    private long stacks;
    private long differing;
    private double allNanos;

    /** The time of the costly calls since the last one that had a stack. */
    private double unexplainedNanos;

    /** Follows the quickest calls, and rises slowly when they stop. */
    private float typicalNanos = Float.MAX_VALUE;

    /** How many calls a recent sample stands for. Only a sample can get a stack. */
    private float typicalWeight = 1;

    /**
     * Adds a call.
     *
     * @param weight how many calls this one stands for
     * @param path empty without a stack
     * @param stackWeight one over the chance of that stack; 0 if it was taken for the call's length
     * @return whether the context should be steered anew
     */
    @SuppressWarnings("ReferenceEquality")
    public boolean add(Context context, double weight, long nanos, List<String> path, int stackWeight) {
        Batch ordinary = context.link instanceof Batch known ? known : new Batch(false);
        if (context.link != ordinary) {
            context.link = ordinary;
        }
        boolean costly = nanos >= costlyNanos();
        typicalNanos = Math.min(typicalNanos * 1.01f + 1, (float) nanos);
        typicalWeight += ((float) weight - typicalWeight) / REVIEW_ONE_IN;
        calls += weight;
        allNanos += weight * nanos;
        Batch batch = costly ? costlyOf(ordinary) : ordinary;
        if (batch.owner != this) {
            list(batch);
        }
        double rest = path.isEmpty() ? weight : weight - 1;
        unexplainedNanos += costly ? weight * nanos : 0;
        if (!path.isEmpty()) {
            addStack(batch, new Drawn(path, weight * Math.max(1, stackWeight), (double) nanos), stackWeight > 0);
        }
        batch.calls += rest;
        batch.nanos += rest * nanos;
        return (ordinary.untilReview++ & (REVIEW_ONE_IN - 1)) == 0 || costly || !path.isEmpty();
    }

    private float costlyNanos() {
        float times = TIMES_TYPICAL_IS_COSTLY * typicalNanos;
        return times > LEAST_COSTLY_NANOS ? times : LEAST_COSTLY_NANOS;
    }

    private static Batch costlyOf(Batch ordinary) {
        Batch costly = ordinary.costlyOne;
        if (costly == null) {
            costly = new Batch(true);
            ordinary.costlyOne = costly;
        }
        return costly;
    }

    private void list(Batch batch) {
        if (batches.size() == MAX_BATCHES) {
            for (Batch listed : batches) {
                settle(listed);
            }
            retire();
        }
        batch.calls = 0;
        batch.nanos = 0;
        batch.owner = this;
        batches.add(batch);
    }

    private void addStack(Batch batch, Drawn stack, boolean drawn) {
        stacks++;
        unexplainedNanos = batch.costly ? 0 : unexplainedNanos;
        if (!batch.stacks.isEmpty()
                && !batch.stacks.get(batch.stacks.size() - 1).path.equals(stack.path)) {
            differing++;
        }
        // A newcomer has no part in what went before it.
        if (batch.stacks.size() >= STACKS_IN_A_BATCH || (!batch.stacks.isEmpty() && !paths.knows(stack.path))) {
            settle(batch);
            batch.stacks.clear();
        }
        paths.add(stack.path, batch.costly, 1, stack.nanos, 1);
        if (drawn || batch.costly || batch.stacks.isEmpty()) {
            batch.stacks.add(stack);
        }
    }

    private void settle(Batch batch) {
        batch.shareAmong(paths);
        batch.calls = 0;
        batch.nanos = 0;
    }

    /**
     * Sets the chance of a context's next stack: one in six until there are 64, and then as many as it takes to tell
     * the shares within five points. If the stacks of each context agree, that is hardly any.
     */
    public void steer(Context context, boolean inRequest) {
        if (context.path.isEmpty() || calls < STACKS_IN_A_BATCH) {
            return;
        }
        // A new caller mostly shows itself by a new context. Outside requests that is less sure.
        double toNotice = inRequest || context.subject.contextsMade == 1 ? 2 * calls : calls / 12;
        double wanted = (double) STACKS_FOR_FIVE_POINTS * differing / Math.max(1, stacks);
        double samples = Math.max(CALLS_FOR_FIVE_POINTS, calls) / typicalWeight;
        double oneIn = Math.min(toNotice, samples / Math.max(1e-3, wanted));
        boolean unsure = stacks < STACKS_TO_BE_SURE && calls < STACKS_TO_BE_SURE * Stacks.FIRST_ONE_IN;
        // Most costly calls of a single caller are pauses. They are worth a stack when they add up.
        boolean unexplained = unexplainedNanos > allNanos / 4;
        // A pool's stack is taken before anyone knows that the hold will be costly.
        boolean often = unsure || (unexplained && context.subject instanceof Pool);
        int chance = (int) (Context.ALWAYS / Math.max(Stacks.FIRST_ONE_IN, often ? 0 : Math.min(LONGEST_GAP, oneIn)));
        long stackNanos = (long) (unsure || unexplained ? costlyNanos() : Math.max(costlyNanos(), AFFORDS_STACK_NANOS));
        // Every call reads these, so they are written only when they change by much.
        if (Math.abs(chance - context.stackChance) > chance / 8
                || Math.abs(stackNanos - context.stackNanos) > stackNanos / 4) {
            context.stackChance = chance;
            context.stackNanos = stackNanos;
        }
    }

    /** Idle time that finds no path here is shared out by calls. */
    public void addIdle(List<String> path, double nanos) {
        paths.addIdle(path, nanos);
    }

    /** A site for each path, which add up to the row; {@link CallSiteChooser} groups them. */
    List<CallSite> toSites(Moments row, double idleMs) {
        CallerPaths now = paths.copy();
        for (Batch batch : batches) {
            batch.shareAmong(now);
        }
        return now.toSites(row, idleMs);
    }

    /** The one with most time; empty if none is known. */
    List<String> mainPath() {
        return paths.mainPath();
    }

    void keepPaths(PathPool pool) {
        paths.keepIn(pool);
    }

    /** A context may outlive its row, and must not keep it alive. */
    void retire() {
        for (Batch batch : batches) {
            batch.owner = null;
        }
        batches.clear();
    }

    long bytes() {
        return paths.bytes() + (long) batches.size() * BATCH_BYTES;
    }
}
