package io.jdbcstat.record.instrument.task;

import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * What the JDK's executors call. They cannot see {@code java.sql}, so a copy of this class is defined in {@code
 * java.util.concurrent}; it must name nothing but {@code java.base}.
 *
 * <p>Virtual threads are scheduled through the same methods. Whatever waits on a carrier thread can hang the JVM, so
 * those calls return here, before any code of another class loader runs.
 */
public final class Bridge {
    static final int HAND_OVER = 0;
    static final int HAND_OVER_IF_DUE = 1;
    static final int WITHDRAW = 2;
    static final int START = 3;
    static final int END = 4;
    static final int BETWEEN_WORK = 5;
    static final int FOR_OWN_THREAD = 6;
    static final int HAND_OVER_OR_WRAP = 7;

    private static final @Nullable Class<?> CARRIER = ofJdk("jdk.internal.misc.CarrierThread");

    private static final @Nullable Class<?> FUTURE_ON_OWN_THREAD =
            ofJdk("java.util.concurrent.ThreadPerTaskExecutor$ThreadBoundFuture");

    /** Null until every class has been changed. It takes one of the numbers above, and the task. */
    public static volatile @Nullable BiFunction<Integer, Object, Object> probe;

    private Bridge() {}

    private static @Nullable Class<?> ofJdk(String name) {
        try {
            return Class.forName(name, false, null);
        } catch (ClassNotFoundException olderJava) {
            return null;
        }
    }

    public static void handOver(@Nullable Object task) {
        tell(HAND_OVER, task);
    }

    public static void handOverToPool(ForkJoinPool pool, @Nullable Object task) {
        if (!schedulesVirtualThreads(pool)) {
            tell(HAND_OVER, task);
        }
    }

    public static void schedule(RunnableScheduledFuture<?> task) {
        if (!task.isPeriodic()) {
            tell(HAND_OVER_IF_DUE, task);
        }
    }

    public static void withdraw(@Nullable Object task) {
        tell(WITHDRAW, task);
    }

    public static void withdrawIf(boolean removed, @Nullable Object task) {
        if (removed) {
            tell(WITHDRAW, task);
        }
    }

    public static void withdrawAll(List<?> tasks) {
        for (Object task : tasks) {
            tell(WITHDRAW, task);
        }
    }

    public static void start(@Nullable Object task) {
        tell(START, task);
    }

    public static void end(@Nullable Object task) {
        tell(END, task);
    }

    public static void startIfOnOwnThread(Object future) {
        if (future.getClass() == FUTURE_ON_OWN_THREAD) {
            tell(START, future);
        }
    }

    public static void endIfOnOwnThread(Object future) {
        if (future.getClass() == FUTURE_ON_OWN_THREAD) {
            tell(END, future);
        }
    }

    public static @Nullable Runnable handOverOrWrap(@Nullable Runnable task) {
        return (Runnable) tell(HAND_OVER_OR_WRAP, task);
    }

    public static void betweenWork(Object queue) {
        tell(BETWEEN_WORK, queue);
    }

    public static @Nullable Runnable forOwnThread(@Nullable Runnable task) {
        return (Runnable) tell(FOR_OWN_THREAD, task);
    }

    private static @Nullable Object tell(int what, @Nullable Object task) {
        BiFunction<Integer, Object, Object> listener = probe;
        try {
            return listener == null || task == null || Thread.currentThread().getClass() == CARRIER
                    ? task
                    : listener.apply(what, task);
        } catch (Throwable noStackOrHeapLeft) {
            return task;
        }
    }

    private static boolean schedulesVirtualThreads(ForkJoinPool pool) {
        Object maker = pool.getClass() == ForkJoinPool.class ? pool.getFactory() : pool;
        return maker.getClass().getName().startsWith("java.lang.");
    }
}
