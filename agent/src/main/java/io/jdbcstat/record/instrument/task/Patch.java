package io.jdbcstat.record.instrument.task;

import java.util.List;

/**
 * One call of the {@link Bridge} in a method of {@code java.util.concurrent}.
 *
 * @param type the class's name within that package
 * @param method a name and the start of a descriptor
 * @param call for the places that go by one, the owner and name of the call
 * @param bridge the name and descriptor of the bridge's method
 * @param operands its arguments: the slots of local variables, or {@link #COPY_OF_TOP}
 */
record Patch(String type, String method, Place place, String call, String bridge, List<Integer> operands) {
    static final int COPY_OF_TOP = -1;

    private static final int THIS = 0;
    private static final String RUNNABLE = "Ljava/lang/Runnable;";
    private static final String TASK = "(Ljava/lang/Object;)V";
    private static final String WRAP = "forOwnThread(Ljava/lang/Runnable;)Ljava/lang/Runnable;";
    private static final String NEW_THREAD = "java/util/concurrent/ThreadFactory.newThread";

    enum Place {
        ENTRY,
        EACH_RETURN,
        BEFORE_FIRST_CALL,
        BEFORE_EACH_CALL,
        AFTER_FIRST_CALL
    }

    /** Each list needs one of its patches to fit, unless none of its classes exists. The JDK's releases differ. */
    static List<List<Patch>> all() {
        String pool = "ThreadPoolExecutor";
        String perTask = "ThreadPerTaskExecutor";
        String toPool = "handOverToPool(Ljava/util/concurrent/ForkJoinPool;Ljava/lang/Object;)V";
        String scheduled = "(Ljava/util/concurrent/RunnableScheduledFuture;)V";
        return List.of(
                // Not at the entry, where another agent's advice may be about to replace the argument.
                List.of(before(
                        pool,
                        "execute(" + RUNNABLE + ")",
                        "java/util/concurrent/atomic/AtomicInteger.get",
                        "handOver" + TASK,
                        1)),
                // Not in runWorker: after an attach, the workers stay in its old code for good.
                List.of(atEntry(pool, "beforeExecute(Ljava/lang/Thread;" + RUNNABLE, "start" + TASK, 2)),
                List.of(atEntry(pool, "afterExecute(" + RUNNABLE, "end" + TASK, 1)),
                List.of(atEntry(pool, "reject(" + RUNNABLE, "withdraw" + TASK, 1)),
                List.of(atReturn(
                        pool, "remove(" + RUNNABLE + ")Z", "withdrawIf(ZLjava/lang/Object;)V", COPY_OF_TOP, 1)),
                List.of(atReturn(pool, "drainQueue()Ljava/util/List;", "withdrawAll(Ljava/util/List;)V", COPY_OF_TOP)),
                List.of(new Patch(
                        pool + "$DiscardOldestPolicy",
                        "rejectedExecution(",
                        Place.AFTER_FIRST_CALL,
                        "java/util/concurrent/BlockingQueue.poll",
                        "withdraw" + TASK,
                        List.of(COPY_OF_TOP))),
                List.of(atEntry("Scheduled" + pool, "delayedExecute" + scheduled, "schedule" + scheduled, 1)),
                List.of(atEntry("ForkJoinTask", "fork(", "handOver" + TASK, THIS)),
                List.of(atEntry("ForkJoinTask", "doExec(", "start" + TASK, THIS)),
                List.of(atReturn("ForkJoinTask", "doExec(", "end" + TASK, THIS)),
                List.of(
                        atEntry(
                                "ForkJoinPool",
                                "externalSubmit(Ljava/util/concurrent/ForkJoinTask;)L",
                                toPool,
                                THIS,
                                1),
                        atEntry("ForkJoinPool", "poolSubmit(ZLjava/util/concurrent/ForkJoinTask;)", toPool, THIS, 2),
                        pushOnJava8("execute("),
                        pushOnJava8("submit("),
                        pushOnJava8("invoke")),
                List.of(before("CompletableFuture$ThreadPerTaskExecutor", "execute(", "java/lang/Thread.<init>", WRAP)),
                List.of(before(perTask, "newThread(", NEW_THREAD, WRAP.replace("forOwnThread", "handOverOrWrap"))),
                List.of(atEntry(perTask + "$TaskRunner", "run()", "start" + TASK, THIS)),
                List.of(new Patch(
                        perTask + "$TaskRunner",
                        "run()",
                        Place.BEFORE_EACH_CALL,
                        "java/util/concurrent/" + perTask + ".taskComplete",
                        "end" + TASK,
                        List.of(THIS))),
                List.of(atEntry("FutureTask", "run()", "startIfOnOwnThread" + TASK, THIS)),
                List.of(atReturn("FutureTask", "run()", "endIfOnOwnThread" + TASK, THIS)),
                List.of(
                        before("StructuredTaskScope", "fork(Ljava/util/concurrent/Callable;", NEW_THREAD, WRAP),
                        before("StructuredTaskScopeImpl", "fork(Ljava/util/concurrent/Callable;", NEW_THREAD, WRAP)),
                waits("LinkedBlockingQueue"),
                waits("ArrayBlockingQueue"),
                waits("PriorityBlockingQueue"),
                waits("LinkedBlockingDeque"));
    }

    /** Not at the entry of {@code externalPush}, which {@code fork} calls too. */
    private static Patch pushOnJava8(String method) {
        return new Patch(
                "ForkJoinPool",
                method,
                Place.BEFORE_EACH_CALL,
                "java/util/concurrent/ForkJoinPool.externalPush",
                "handOver" + TASK,
                List.of(COPY_OF_TOP));
    }

    private static List<Patch> waits(String queue) {
        String bridge = "betweenWork" + TASK;
        return List.of(
                atEntry(queue, "take()", bridge, THIS),
                atReturn(queue, "take()", bridge, THIS),
                atEntry(queue, "poll(J", bridge, THIS),
                atReturn(queue, "poll(J", bridge, THIS));
    }

    private static Patch atEntry(String type, String method, String bridge, Integer... operands) {
        return new Patch(type, method, Place.ENTRY, "", bridge, List.of(operands));
    }

    private static Patch atReturn(String type, String method, String bridge, Integer... operands) {
        return new Patch(type, method, Place.EACH_RETURN, "", bridge, List.of(operands));
    }

    private static Patch before(String type, String method, String call, String bridge, Integer... operands) {
        return new Patch(type, method, Place.BEFORE_FIRST_CALL, call, bridge, List.of(operands));
    }
}
