package io.jdbcstat.aggregate.findings;

import io.jdbcstat.event.Context;
import io.jdbcstat.event.Detail;
import io.jdbcstat.event.Event;
import io.jdbcstat.event.Sample;
import io.jdbcstat.event.StatementHandle;
import io.jdbcstat.sql.StatementKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Sees one thread's executions in order, within a request or outside any, and reports each statement that repeats.
 *
 * <p>It keeps only the last few distinct statements. When one has run ten times, the selects that ran before its later
 * repeats are its possible parents. A loop ends when such a parent runs again, when other statements push it out, and
 * with its request; outside a request, also at a pause.
 */
public final class LoopDetector {
    static final int MIN_REPEATS = 10;

    /** What ran since a statement's fifth execution is a part of its loop. Before that, it may have run for other reasons. */
    private static final int ESTABLISHED_AT = 5;

    private static final int MAX_STATEMENTS = 12;

    /** Outside a request and a transaction, a pause this long ends every loop. */
    private static final long PAUSE_NANOS = 500_000_000;

    private final long[] keys = new long[MAX_STATEMENTS];

    /** A copy of each loop's {@code lastAt}, so that finding the oldest reads one array. */
    private final long[] usedAt = new long[MAX_STATEMENTS];

    private final List<Loop> loops = new ArrayList<>();

    /** It may change while there are no loops. */
    public boolean inRequest;

    private final Consumer<Loop> onEnd;
    private int size;
    private int established;
    private long position;
    private int unit;
    private long lastEndNanos;

    /** {@code onEnd}: gets a loop that the detector no longer uses. */
    public LoopDetector(boolean inRequest, Consumer<Loop> onEnd) {
        this.inRequest = inRequest;
        this.onEnd = onEnd;
    }

    public void executed(Sample sample) {
        StatementHandle handle = sample.handle;
        boolean paused = sample.startNanos - lastEndNanos > PAUSE_NANOS && !sample.is(Event.IN_TRANSACTION);
        // A drawn stretch may begin in the middle of a loop, whose tail must not join the next run of it.
        boolean mayBeParent = sample.weight() != 1 && sample.rows >= MIN_REPEATS && !has(handle);
        if (!inRequest && (paused || mayBeParent || sample.is(Event.AFTER_UNSENT))) {
            endAll();
        }
        lastEndNanos = sample.startNanos + sample.nanos;
        Detail detail = sample.detail;
        if (handle.kind == StatementKind.UTILITY || (detail != null && detail.batchEntries != 0)) {
            return;
        }
        if (established > 0) {
            endChildrenOf(handle);
        }
        int slot = slotOf(sample.context);
        Loop loop = loops.get(slot);
        if (!inRequest && loop.lastUnit != unit && handle.kind == StatementKind.WRITE) {
            loop = restart(slot, sample.context);
        }
        loop.repeats++;
        loop.rows += sample.rows;
        loop.nanos += sample.nanos;
        loop.context = sample.context;
        loop.partial |= !inRequest && sample.weight() != 1;
        loop.lastRows = sample.rows;
        loop.lastUnit = unit;
        loop.lastAt = ++position;
        usedAt[slot] = position;
        if (loop.repeats == ESTABLISHED_AT) {
            loop.establishedAt = position;
            loop.firstUnit = unit;
        } else if (loop.repeats == MIN_REPEATS) {
            loop.parents = parentsOf(loop);
            established++;
        }
    }

    /** More rows of an earlier execution, as when a loop runs while its parent is still being read. */
    public void fetched(StatementHandle handle, long rows, long fetchNanos) {
        for (int slot = 0; slot < size; slot++) {
            Loop loop = loops.get(slot);
            if (keys[slot] == handle.key) {
                loop.rows += rows;
                loop.lastRows += rows;
                loop.nanos += fetchNanos;
            }
            for (Loop.Parent parent : loop.parents) {
                parent.rows += parent.statement.key == handle.key ? rows : 0;
            }
        }
    }

    /** A transaction has ended, or a connection was borrowed or returned. */
    public void unitEnded() {
        unit++;
    }

    public void endAll() {
        for (int slot = 0; slot < size && established > 0; slot++) {
            restart(slot, loops.get(slot).context);
        }
        size = 0;
    }

    /** The loops that have not ended yet. */
    public void forEachOpen(Consumer<Loop> action) {
        for (int slot = 0; slot < size; slot++) {
            if (loops.get(slot).repeats >= MIN_REPEATS) {
                action.accept(loops.get(slot));
            }
        }
    }

    /** Lets go of some statements, also in slots that are not in use. One that runs again starts anew. */
    public void forgetIf(Predicate<StatementHandle> isGone, Context placeholder) {
        for (int slot = 0; slot < loops.size(); slot++) {
            if (isGone.test(loops.get(slot).statement)) {
                established -= loops.get(slot).repeats >= MIN_REPEATS ? 1 : 0;
                loops.set(slot, new Loop(placeholder));
                keys[slot] = placeholder.subject.key;
            }
        }
    }

    private boolean has(StatementHandle handle) {
        for (int slot = 0; slot < size; slot++) {
            if (keys[slot] == handle.key) {
                return true;
            }
        }
        return false;
    }

    private void endChildrenOf(StatementHandle handle) {
        for (int slot = 0; slot < size; slot++) {
            Loop loop = loops.get(slot);
            Loop.Parent parent =
                    loop.parents.isEmpty() ? null : loop.parentWithRows(NPlusOne.LEAST_ROWS, Double.MAX_VALUE);
            if (parent != null && parent.statement.key == handle.key) {
                restart(slot, loop.context);
            }
        }
    }

    private int slotOf(Context context) {
        StatementHandle handle = context.statement();
        for (int slot = 0; slot < size; slot++) {
            if (keys[slot] == handle.key) {
                return slot;
            }
        }
        int slot = size;
        if (size == MAX_STATEMENTS) {
            slot = 0;
            long oldest = usedAt[0];
            for (int other = 1; other < MAX_STATEMENTS; other++) {
                slot = usedAt[other] < oldest ? other : slot;
                oldest = Math.min(oldest, usedAt[other]);
            }
        } else if (size++ == loops.size()) {
            loops.add(new Loop(context));
        }
        keys[slot] = handle.key;
        restart(slot, context);
        return slot;
    }

    /** Reports what the slot held, if that was a loop. */
    private Loop restart(int slot, Context context) {
        Loop loop = loops.get(slot);
        if (loop.repeats >= MIN_REPEATS) {
            Loop ended = loop;
            loop = new Loop(context);
            loop.lastAt = ended.lastAt;
            loops.set(slot, loop);
            established--;
            onEnd.accept(ended);
        }
        loop.statement = context.statement();
        loop.context = context;
        loop.partial = false;
        loop.inRequest = inRequest;
        loop.repeats = 0;
        loop.rows = 0;
        loop.nanos = 0;
        return loop;
    }

    private List<Loop.Parent> parentsOf(Loop child) {
        List<Loop> earlier = new ArrayList<>();
        for (Loop other : loops.subList(0, size)) {
            if (other.repeats > 0
                    && other.lastAt < child.establishedAt
                    && other.statement.kind == StatementKind.SELECT) {
                earlier.add(other);
            }
        }
        earlier.sort(Comparator.comparingLong(other -> -other.lastAt));
        return earlier.stream().map(Loop.Parent::new).toList();
    }
}
