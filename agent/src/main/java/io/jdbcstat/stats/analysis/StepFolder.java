package io.jdbcstat.stats.analysis;

import io.jdbcstat.stats.RequestStep;
import io.jdbcstat.stats.StatementKey;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Turns a request's executions into a bounded number of steps, as they come. Every execution is in some step.
 *
 * <p>A thread that comes to a statement for the third time, after two rounds that were much alike, is in a loop. From then
 * on the loop has one step for each of its statements, so its rounds need not be equal, and loops may be nested. A request
 * that outgrows {@link #MAX_STEPS} all the same is folded as a whole. An execution finds its step through its statement's
 * {@link Trace}, with no search.
 */
@SuppressWarnings("ReferenceEquality")
public final class StepFolder {
    private static final int MAX_STEPS = 200;

    /** So many steps are kept for the longest executions of the statements that have no step. */
    private static final int LONGEST_KEPT = 8;

    /** However narrow a loop is, a round may bring so many new statements. */
    private static final int LEAST_BRANCH = 4;

    private static final double NANOS_PER_MS = 1e6;

    /** What is known of one statement in the request. The caller keeps one for each, and so bounds their number. */
    public static class Trace {
        public final StatementKey statement;
        private @Nullable Step last;

        public Trace(StatementKey statement) {
            this.statement = statement;
        }
    }

    private static final class Step {
        final Trace of;
        long start;
        long end;
        long calls;
        long rows;
        long nanos;
        long gap;

        /** Null if several threads have a part in it. */
        @Nullable
        Lane lane;

        /** The same statement's step before it in its lane. */
        @Nullable
        Step earlier;

        short index;

        /** Its lane's distinct statements, up to and including it. */
        short distinct;

        Step(Trace of, @Nullable Lane lane, long start) {
            this.of = of;
            this.lane = lane;
            this.start = start;
            this.end = start;
        }

        void absorb(Step other) {
            start = other.start - start < 0 ? other.start : start;
            end = other.end - end > 0 ? other.end : end;
            calls += other.calls;
            rows += other.rows;
            nanos += other.nanos;
            gap += other.gap;
            lane = lane == other.lane ? lane : null;
        }
    }

    /** One thread's steps, in order. */
    private static final class Lane {
        List<Step> steps = new ArrayList<>();
        int thread;

        // The steps of its latest loop; none if these are equal.
        int loopStart;
        int loopEnd;

        /** Of its latest execution. */
        @Nullable
        Step latest;

        long busyUntil;
    }

    /** The first is kept for the next request. */
    private final List<Lane> lanes = new ArrayList<>(List.of(new Lane()));

    private Lane lane = lanes.get(0);
    private int size;

    /** Once the request is folded as a whole: a step for each statement, whichever thread sends it. */
    private @Nullable List<Step> byStatement;

    /** No further statement gets a step. */
    private boolean full;

    private boolean gapsKnown = true;
    private @Nullable PriorityQueue<Step> longest;
    private @Nullable Step rest;

    /** The executions that follow are this thread's. */
    public void onThread(int thread) {
        if (lane.thread == thread) {
            return;
        }
        for (int i = 0; i < lanes.size(); i++) {
            if (lanes.get(i).thread == thread) {
                lane = lanes.get(i);
                return;
            }
        }
        if (lane.latest != null) {
            lane = new Lane();
            if (lanes.size() < MAX_STEPS && !full) {
                lanes.add(lane);
            } else {
                foldAll();
                gapsKnown = false;
            }
        }
        lane.thread = thread;
    }

    /** Adds executions that followed one another. Times are in nanoseconds. */
    public void add(Trace trace, long start, long nanos, long calls, long rows) {
        noteGapUntil(start);
        if (size >= MAX_STEPS) {
            foldAll();
        }
        List<Step> whole = byStatement;
        Step step = whole == null ? stepInLane(trace, start) : trace.last;
        if (step == null && whole != null && !full) {
            step = new Step(trace, lane, start);
            trace.last = step;
            whole.add(step);
            size++;
        }
        if (step == null) {
            addWithoutStep(trace.statement, start, nanos, calls, rows);
        } else {
            count(step, start, nanos, calls, rows);
        }
    }

    /** Adds an execution of a statement for which the caller keeps no trace. */
    public void addUntraced(StatementKey statement, long start, long nanos, long rows) {
        noteGapUntil(start);
        foldAll();
        addWithoutStep(statement, start, nanos, 1, rows);
    }

    /** Rows of the statement's latest execution on this thread. */
    public void addRows(Trace trace, long rows) {
        Step step = byStatement == null ? lastInLane(trace) : trace.last;
        step = step == null ? lane.latest : step;
        if (step != null) {
            step.rows += rows;
        }
    }

    private void noteGapUntil(long start) {
        if (lane.latest != null) {
            lane.latest.gap += Math.max(0, start - lane.busyUntil);
        }
    }

    private void count(Step step, long start, long nanos, long calls, long rows) {
        lane.busyUntil = start + nanos;
        lane.latest = step;
        step.end = lane.busyUntil - step.end > 0 ? lane.busyUntil : step.end;
        step.calls += calls;
        step.rows += rows;
        step.nanos += nanos;
        if (step.lane != lane) {
            step.lane = null;
        }
    }

    private Step stepInLane(Trace trace, long start) {
        Step previous = lastInLane(trace);
        int steps = lane.steps.size();
        if (previous == null) {
            return append(trace, null, start);
        }
        if (previous == lane.latest || (previous.index >= lane.loopStart && lane.loopEnd == steps)) {
            return previous;
        }
        int branch = steps - lane.loopEnd;
        boolean inLoop = previous.index >= lane.loopStart && previous.index < lane.loopEnd;
        if (inLoop && branch <= Math.max(LEAST_BRANCH, lane.loopEnd - lane.loopStart)) {
            return foldFrom(lane.loopStart, previous);
        }
        Step first = previous.earlier;
        return first != null && roundsAreAlike(first, previous)
                ? foldFrom(first.index, first)
                : append(trace, previous, start);
    }

    /** Neither is over twice as long as the other, and most of the second is nothing new. */
    private boolean roundsAreAlike(Step firstStart, Step secondStart) {
        int first = secondStart.index - firstStart.index;
        int second = lane.steps.size() - secondStart.index;
        int novel = lane.steps.get(lane.steps.size() - 1).distinct - secondStart.distinct;
        return first <= 2 * second && second <= 2 * first && 2 * novel < second;
    }

    private @Nullable Step lastInLane(Trace trace) {
        if (trace.last == null || trace.last.lane == lane) {
            return trace.last;
        }
        for (int i = lane.steps.size() - 1; i >= 0; i--) {
            if (lane.steps.get(i).of == trace) {
                trace.last = lane.steps.get(i);
                return trace.last;
            }
        }
        return null;
    }

    private Step append(Trace trace, @Nullable Step earlier, long start) {
        List<Step> steps = lane.steps;
        Step step = new Step(trace, lane, start);
        step.earlier = earlier;
        step.index = (short) steps.size();
        step.distinct =
                (short) ((steps.isEmpty() ? 0 : steps.get(steps.size() - 1).distinct) + (earlier == null ? 1 : 0));
        steps.add(step);
        trace.last = step;
        size++;
        return step;
    }

    /** Makes one loop of the lane's last steps, and returns the step into which {@code wanted} has gone. */
    private Step foldFrom(int index, Step wanted) {
        List<Step> steps = lane.steps;
        int from = index;
        // Rounds that went before it was known for a loop.
        for (; from > 0; from--) {
            Step again = lastInLane(steps.get(from - 1).of);
            if (again == null || again.index < from) {
                break;
            }
        }
        int kept = from;
        for (int i = from; i < steps.size(); i++) {
            Step step = steps.get(i);
            Step first = step.earlier != null && step.earlier.index >= from ? step.of.last : null;
            if (first == null) {
                step.index = (short) kept;
                step.of.last = step;
                steps.set(kept++, step);
            } else {
                first.absorb(step);
            }
        }
        size -= steps.size() - kept;
        steps.subList(kept, steps.size()).clear();
        lane.loopStart = from;
        lane.loopEnd = kept;
        return wanted.of.last == null ? wanted : wanted.of.last;
    }

    private List<Step> foldAll() {
        if (byStatement != null) {
            return byStatement;
        }
        List<Step> all = inOrder();
        List<Step> folded = new ArrayList<>();

        all.forEach(step -> step.of.last = null);
        for (Step step : all) {
            step.earlier = null;
            if (step.of.last == null) {
                step.of.last = step;
                folded.add(step);
            } else {
                step.of.last.absorb(step);
                replaceLatest(step, step.of.last);
            }
        }
        lanes.forEach(each -> each.steps = new ArrayList<>());
        size -= all.size() - folded.size();
        byStatement = folded;
        return folded;
    }

    private void replaceLatest(Step absorbed, Step by) {
        for (Lane each : lanes) {
            each.latest = each.latest == absorbed ? by : each.latest;
        }
    }

    private void addWithoutStep(StatementKey statement, long start, long nanos, long calls, long rows) {
        PriorityQueue<Step> kept =
                longest == null ? new PriorityQueue<>(Comparator.comparingLong(one -> one.nanos)) : longest;
        longest = kept;
        if (rest != null && kept.size() == LONGEST_KEPT && nanos <= kept.element().nanos) {
            count(rest, start, nanos, calls, rows);
            return;
        }
        Step own = new Step(new Trace(statement), lane, start);
        count(own, start, nanos, calls, rows);
        kept.add(own);
        size++;
        if (kept.size() > LONGEST_KEPT) {
            moveToRest(kept.remove());
        }
    }

    private void moveToRest(Step step) {
        if (rest == null) {
            rest = new Step(new Trace(StatementKey.OTHER), step.lane, step.start);
            size++;
        }
        rest.absorb(step);
        replaceLatest(step, rest);
        size--;
    }

    /** Gives memory back: only the costliest statements keep their steps, and no further one gets any. */
    public void keepCostliest() {
        if (full || size <= 2 * LONGEST_KEPT) {
            return;
        }
        full = true;
        List<Step> steps = foldAll();
        steps.sort(Comparator.comparingLong(step -> -step.nanos));
        while (steps.size() > LONGEST_KEPT) {
            Step cheap = steps.remove(steps.size() - 1);
            cheap.of.last = null;
            moveToRest(cheap);
        }
        gapsKnown &= lanes.size() == 1;
        lanes.subList(1, lanes.size()).clear();
    }

    /** The steps that it holds. */
    public int size() {
        return size;
    }

    /** By their first executions, with times in milliseconds since {@code origin}. */
    public List<RequestStep> steps(long origin) {
        Map<Integer, Long> numbers = new HashMap<>();
        List<RequestStep> steps = new ArrayList<>();
        for (Step step : inOrder()) {
            steps.add(new RequestStep(
                    step.of.statement,
                    Math.max(0, step.start - origin) / NANOS_PER_MS,
                    step.calls,
                    step.nanos / NANOS_PER_MS,
                    step.rows,
                    step.lane == null
                            ? RequestStep.SEVERAL_THREADS
                            : numbers.computeIfAbsent(step.lane.thread, thread -> numbers.size() + 1L),
                    Math.max(0, step.end - origin) / NANOS_PER_MS,
                    gapsKnown ? Double.valueOf(step.gap / NANOS_PER_MS) : null));
        }
        return List.copyOf(steps);
    }

    private List<Step> inOrder() {
        List<Step> all = new ArrayList<>(byStatement == null ? List.of() : byStatement);
        lanes.forEach(each -> all.addAll(each.steps));
        if (longest != null) {
            all.addAll(longest);
        }
        if (rest != null) {
            all.add(rest);
        }
        all.sort((one, other) -> Long.signum(one.start - other.start));
        return all;
    }

    /** Makes it ready for another request, which has traces of its own. */
    public void clear() {
        if (lanes.size() > 1) {
            lanes.subList(1, lanes.size()).clear();
        }
        if (lane != lanes.get(0)) {
            lane = lanes.get(0);
        }
        lane.steps.clear();
        lane.loopStart = 0;
        lane.loopEnd = 0;
        lane.latest = null;
        size = 0;
        byStatement = null;
        full = false;
        gapsKnown = true;
        longest = null;
        rest = null;
    }
}
