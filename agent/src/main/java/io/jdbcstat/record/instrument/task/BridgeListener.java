package io.jdbcstat.record.instrument.task;

import io.jdbcstat.record.probe.task.Tasks;
import java.util.Objects;
import java.util.concurrent.Delayed;
import java.util.function.BiFunction;

/** The agent's end of the {@link Bridge}, behind a type that {@code java.base} can see. */
record BridgeListener(Tasks tasks) implements BiFunction<Integer, Object, Object> {
    /** Runs once what every task will, so that no executor's thread waits for a class of ours. */
    static BridgeListener warmedUp(Tasks tasks) {
        BridgeListener listener = new BridgeListener(tasks);
        Runnable task = Thread.currentThread();
        for (int what :
                new int[] {Bridge.START, Bridge.HAND_OVER, Bridge.BETWEEN_WORK, Bridge.END, Bridge.FOR_OWN_THREAD}) {
            Objects.requireNonNull(listener.apply(what, task));
        }
        return listener;
    }

    @Override
    public Object apply(Integer what, Object task) {
        switch (what) {
            case Bridge.HAND_OVER -> tasks.handOver(task);
            case Bridge.HAND_OVER_IF_DUE -> tasks.handOverIfDue((Delayed) task);
            case Bridge.WITHDRAW -> tasks.withdraw(task);
            case Bridge.START -> tasks.start(task, task);
            case Bridge.END -> tasks.endOf(task);
            case Bridge.BETWEEN_WORK -> tasks.betweenWork();
            case Bridge.HAND_OVER_OR_WRAP -> {
                return tasks.handOverOrWrap((Runnable) task);
            }
            default -> {
                return tasks.forOwnThread((Runnable) task);
            }
        }
        return task;
    }
}
