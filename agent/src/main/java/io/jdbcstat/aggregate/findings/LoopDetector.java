package io.jdbcstat.aggregate.findings;

import io.jdbcstat.event.Context;
import io.jdbcstat.event.Detail;
import io.jdbcstat.event.Event;
import io.jdbcstat.event.Sample;
import io.jdbcstat.event.StatementHandle;
import io.jdbcstat.sql.StatementKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Sees the executions of a request, or of one thread outside any, and reports the loops among them.
 *
 * <p>It counts the statements that ran most recently. Two of them are in one loop if one has come after the other three
 * times, or if the same stack sends both. A loop ends with its request, or when other statements push it out. Outside
 * a request it also ends at a pause, and when its parent runs again.
 */
public final class LoopDetector {
    /** What ran since a statement's fifth execution is a part of its loop. Before that, it may have run for other reasons. */
    private static final int ESTABLISHED_AT = 5;

    private static final int RETURNS_IN_A_LOOP = 2;
    private static final int FEW_STATEMENTS = 12;
    private static final int STATEMENTS_OF_A_REQUEST = 96;

    /** Outside a request and a transaction, a pause this long ends every loop. */
    private static final long PAUSE_NANOS = 500_000_000;

    private final List<Repeats> slots = new ArrayList<>();
    private final Consumer<Loop> onEnd;

    /** It may change while there are no loops. */
    public boolean inRequest;

    /** Of each slot's statement and turn, so that a search reads one array. */
    private long[] keys = new long[FEW_STATEMENTS];

    private int size;
    private int lastSlot;

    /** The slots that have repeated enough to matter. */
    private int frequent;

    private long position;
    private int unit;
    private long lastEndNanos;

    public LoopDetector(boolean inRequest, Consumer<Loop> onEnd) {
        this.inRequest = inRequest;
        this.onEnd = onEnd;
    }

    public void executed(Sample sample) {
        StatementHandle handle = sample.handle;
        if (!inRequest) {
            endWhatItInterrupts(sample);
        }
        Detail detail = sample.detail;
        if (handle.kind == StatementKind.UTILITY || (detail != null && detail.batchEntries != 0)) {
            return;
        }
        int turn = Event.turn(sample.header);
        int slot = slotOf(handle.key + turn, sample.context);
        Repeats one = slots.get(slot);
        if (!inRequest && one.lastUnit != unit && handle.kind == StatementKind.WRITE) {
            end(one);
        }
        one.context = sample.context;
        one.lastAt = ++position;
        if (one.count++ == 0) {
            one.firstAt = position;
            one.loop = position;
            one.turn = turn;
        } else if (slot != lastSlot) {
            cameBack(one);
        }
        if (slot != lastSlot) {
            one.cameAfter = keys[lastSlot];
            lastSlot = slot;
        }
        one.rows += sample.rows;
        one.lastRows = sample.rows;
        one.nanos += sample.nanos;
        one.partial |= !inRequest && sample.weight() != 1;
        one.lastUnit = unit;
        if (one.count == ESTABLISHED_AT) {
            one.establishedAt = position;
            one.firstUnit = unit;
        } else if (one.count == Repeats.MIN_SELECTS) {
            one.earlier = inRequest ? List.of() : selectsBefore(one);
            frequent++;
        }
    }

    private void endWhatItInterrupts(Sample sample) {
        boolean paused = sample.startNanos - lastEndNanos > PAUSE_NANOS && !sample.is(Event.IN_TRANSACTION);
        // A drawn stretch may begin in the middle of a loop, whose tail must not join the next run of it.
        boolean mayBeParent = sample.weight() != 1 && sample.rows >= Repeats.MIN_SELECTS && find(sample.handle.key) < 0;
        if (paused || mayBeParent || sample.is(Event.AFTER_UNSENT)) {
            endAll();
        }
        lastEndNanos = sample.startNanos + sample.nanos;
        for (int slot = 0; slot < size && frequent > 0; slot++) {
            Repeats child = slots.get(slot);
            Repeats.Earlier parent = child.withRows(child.earlier, LoopJudge.LEAST_ROWS, Double.MAX_VALUE);
            if (parent != null && parent.key == sample.handle.key) {
                end(child);
            }
        }
    }

    private void cameBack(Repeats one) {
        Repeats before = slots.get(lastSlot);
        if (one.cameAfter == keys[lastSlot] && ++one.returns >= RETURNS_IN_A_LOOP && one.loop != before.loop) {
            long joined = one.loop;
            for (int slot = 0; slot < size; slot++) {
                Repeats other = slots.get(slot);
                other.loop = other.loop == joined ? before.loop : other.loop;
            }
        }
    }

    /** More rows of an earlier execution, as when a loop runs while its parent is still being read. */
    public void fetched(StatementHandle handle, long rows, long fetchNanos) {
        Repeats latest = null;
        for (int slot = 0; slot < size; slot++) {
            Repeats one = slots.get(slot);
            if (keys[slot] - one.turn == handle.key && (latest == null || one.lastAt > latest.lastAt)) {
                latest = one;
            }
            for (int i = 0; i < one.earlier.size(); i++) {
                Repeats.Earlier select = one.earlier.get(i);
                select.rows += select.key == handle.key ? rows : 0;
            }
        }
        if (latest != null) {
            latest.rows += rows;
            latest.lastRows += rows;
            latest.nanos += fetchNanos;
        }
    }

    /** A transaction has ended, or a connection was borrowed or returned. */
    public void unitEnded() {
        unit++;
    }

    public void endAll() {
        if (frequent > 0) {
            forEachOpen(onEnd);
        }
        frequent = 0;
        size = 0;
        lastSlot = 0;
    }

    /** The loops that have not ended yet. */
    public void forEachOpen(Consumer<Loop> action) {
        List<Repeats> judged = new ArrayList<>();
        for (int slot = 0; slot < size; slot++) {
            Repeats one = slots.get(slot);
            if (one.count >= Repeats.MIN_SELECTS && !judged.contains(one)) {
                List<Repeats> together = loopOf(one);
                together.removeAll(judged);
                judged.addAll(together);
                report(together, action);
            }
        }
    }

    /** Lets go of some statements, also in slots that are not in use. One that runs again starts anew. */
    public void forgetIf(Predicate<StatementHandle> isGone, Context placeholder) {
        for (int slot = 0; slot < slots.size(); slot++) {
            if (isGone.test(slots.get(slot).statement())) {
                frequent -= slot < size && slots.get(slot).count >= Repeats.MIN_SELECTS ? 1 : 0;
                slots.set(slot, new Repeats(placeholder));
                keys[slot] = placeholder.subject.key;
            }
        }
    }

    private int find(long key) {
        for (int slot = 0; slot < size; slot++) {
            if (keys[slot] == key) {
                return slot;
            }
        }
        return -1;
    }

    private int slotOf(long key, Context context) {
        int slot = find(key);
        if (slot >= 0) {
            return slot;
        }
        if (size == (inRequest ? STATEMENTS_OF_A_REQUEST : FEW_STATEMENTS)) {
            slot = 0;
            for (int other = 1; other < size; other++) {
                slot = slots.get(other).lastAt < slots.get(slot).lastAt ? other : slot;
            }
            end(slots.get(slot));
        } else {
            slot = size++;
            if (slot == slots.size()) {
                slots.add(new Repeats(context));
                keys = slot < keys.length ? keys : Arrays.copyOf(keys, 2 * slot);
            }
            slots.get(slot).clear();
        }
        keys[slot] = key;
        return slot;
    }

    /** Reports the loop that it is in, if any. Its statements then start anew. */
    private void end(Repeats one) {
        if (one.count >= Repeats.MIN_SELECTS) {
            List<Repeats> together = loopOf(one);
            report(together, onEnd);
            for (Repeats member : together) {
                frequent -= member.count >= Repeats.MIN_SELECTS ? 1 : 0;
                member.clear();
            }
        }
        one.clear();
    }

    private void report(List<Repeats> together, Consumer<Loop> to) {
        Loop loop = LoopJudge.judge(together, inRequest ? slots.subList(0, size) : null);
        if (loop != null) {
            to.accept(loop);
        }
    }

    private List<Repeats> loopOf(Repeats one) {
        List<Repeats> together = new ArrayList<>();
        List<String> path = one.context.path;
        for (int slot = 0; slot < size; slot++) {
            Repeats other = slots.get(slot);
            boolean sameLine = other.count >= Repeats.MIN_SELECTS
                    && other.turn == one.turn
                    && other.isSelect() == one.isSelect()
                    && !path.isEmpty()
                    && path.equals(other.context.path);
            if (other.count > 0 && (other.loop == one.loop || sameLine)) {
                together.add(other);
            }
        }
        return together;
    }

    private List<Repeats.Earlier> selectsBefore(Repeats child) {
        List<Repeats> earlier = new ArrayList<>();
        for (Repeats other : slots.subList(0, size)) {
            if (other.count > 0 && other.lastAt < child.establishedAt && other.isSelect()) {
                earlier.add(other);
            }
        }
        earlier.sort(Comparator.comparingLong(other -> -other.lastAt));
        return earlier.stream()
                .map(other -> new Repeats.Earlier(other, other.lastRows))
                .toList();
    }
}
