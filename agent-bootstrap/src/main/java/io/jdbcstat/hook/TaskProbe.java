package io.jdbcstat.hook;

import org.jspecify.annotations.Nullable;

/**
 * Carries the calling thread's request to the threads that work for it. A {@code key} is whatever object both sides
 * have at hand: the task itself, a coroutine, or a server's context for the request.
 */
public interface TaskProbe {
    /** The task is to run once, on another thread. */
    void handOver(Object task);

    /** The coroutine will run any number of times, until it is {@link #withdraw}n. */
    void follow(Object coroutine);

    /** The request that this call began is answered only when the key is {@link #withdraw}n. */
    void keepOpen(Call request, Object key);

    /** Nothing more will run for this key. */
    void withdraw(Object key);

    /**
     * This thread works for the key's request, if it has one. Null if nothing changes.
     *
     * @param task what to name its SQL after if it has none
     */
    @Nullable
    Call start(Object key, @Nullable Object task);

    void end(Call started);

    /** For a {@link #start} in another method, whose result is not at hand. */
    void endOf(Object key);

    /** The task as a thread of its own must run it. */
    Runnable forOwnThread(Runnable task);
}
