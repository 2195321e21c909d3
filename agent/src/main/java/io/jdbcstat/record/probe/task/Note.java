package io.jdbcstat.record.probe.task;

import io.jdbcstat.event.Request;
import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import org.jspecify.annotations.Nullable;

/** Says which request an object belongs to. It refers to that object weakly, so it pins no class loader. */
final class Note extends WeakReference<Object> {
    enum Kind {
        /** It is used up by running. */
        TASK,
        COROUTINE,
        /** A server's context. The request is answered when the note goes. */
        EXCHANGE
    }

    private static final AtomicIntegerFieldUpdater<Note> GIVEN_BACK =
            AtomicIntegerFieldUpdater.newUpdater(Note.class, "givenBack");

    private static final int SPENT = 1;

    final Kind kind;
    final Request request;

    /** How many tasks in a row were handed over since the request was answered. */
    final int hops;

    // For NotedTasks.
    @Nullable
    Note next;

    boolean sharesBucket;

    /**
     * One less the holds on the request that it stands for, so that a new note needs no write. A request may hand the
     * same object over many times.
     */
    private volatile int givenBack;

    Note(Object key, Kind kind, Request request, int hops) {
        super(key);
        this.kind = kind;
        this.request = request;
        this.hops = hops;
    }

    boolean isSpent() {
        return givenBack == SPENT;
    }

    boolean addHold() {
        return change(-1) >= 0;
    }

    /** Returns how many are left, or -1 if there was none to take. */
    int takeHold() {
        return change(1);
    }

    private int change(int step) {
        for (int seen = givenBack; seen != SPENT; seen = givenBack) {
            if (GIVEN_BACK.compareAndSet(this, seen, seen + step)) {
                return SPENT - seen - step;
            }
        }
        return -1;
    }
}
