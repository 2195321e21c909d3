package io.jdbcstat.record.instrument.entry;

import static io.jdbcstat.record.instrument.entry.EntryPoint.Action.END_TASK;
import static io.jdbcstat.record.instrument.entry.EntryPoint.Action.FOLLOW_COROUTINE;
import static io.jdbcstat.record.instrument.entry.EntryPoint.Action.HAND_OVER;
import static io.jdbcstat.record.instrument.entry.EntryPoint.Action.RUN_TASK;
import static io.jdbcstat.record.instrument.entry.EntryPoint.Action.START_TASK;
import static io.jdbcstat.record.instrument.entry.EntryPoint.Action.WITHDRAW;
import static io.jdbcstat.record.instrument.entry.EntryPoint.Action.WRAP_TASK;
import static io.jdbcstat.record.instrument.entry.EntryPoint.Match.DECLARED;
import static io.jdbcstat.record.instrument.entry.EntryPoint.Match.IMPLEMENTED;
import static io.jdbcstat.record.instrument.entry.EntryPoint.keyed;
import static io.jdbcstat.record.instrument.entry.Expression.argument;
import static io.jdbcstat.record.instrument.entry.Expression.self;

import io.jdbcstat.record.advice.entry.Read.Fact;
import java.util.List;

/** Where libraries hand work to other threads without the JDK's executors, which have patches of their own. */
final class TaskEntryPoints {
    private static final String RUNNABLE = "java/lang/Runnable";
    private static final String COROUTINES = "kotlinx/coroutines/";

    private final List<EntryPoint> rows;

    private TaskEntryPoints(List<EntryPoint> rows) {
        this.rows = rows;
    }

    static void addTo(List<EntryPoint> rows) {
        TaskEntryPoints table = new TaskEntryPoints(rows);
        table.subclassesOfThePool();
        table.threadsOfTheirOwn();
        table.coroutines();
    }

    /** The coroutine that a {@code Continuation} belongs to. */
    static Expression jobOf(Expression continuation) {
        return continuation
                .asInterface("kotlin/coroutines/Continuation")
                .getInterface("getContext", "kotlin/coroutines/CoroutineContext")
                .call(
                        "get",
                        "kotlin/coroutines/CoroutineContext$Element",
                        Expression.staticField(COROUTINES + "Job", "Key", COROUTINES + "Job$Key")
                                .as("kotlin/coroutines/CoroutineContext$Key"));
    }

    /** An override need not call the JDK's method, and Spring's does not. */
    private void subclassesOfThePool() {
        String pool = "java/util/concurrent/ThreadPoolExecutor";
        rows.add(EntryPoint.of(START_TASK, IMPLEMENTED, pool, "beforeExecute(Ljava/lang/Thread;L" + RUNNABLE + ";)")
                .unless(self().is(pool).not())
                .with(Fact.KEY, argument(1))
                .with(Fact.TASK, argument(1)));
        rows.add(EntryPoint.of(END_TASK, IMPLEMENTED, pool, "afterExecute(L" + RUNNABLE + ";Ljava/lang/Throwable;)")
                .with(Fact.KEY, argument(0)));
    }

    private void threadsOfTheirOwn() {
        String task = "(L" + RUNNABLE + ";)";
        wrap("org/springframework/core/task/SimpleAsyncTaskExecutor", "doExecute" + task);
        wrap("org/apache/catalina/core/AsyncContextImpl", "start" + task);
        wrap("org/eclipse/jetty/server/AsyncContextState", "start" + task);
        for (String edition : List.of("ee8/nested", "ee9/nested", "ee10/servlet", "ee11/servlet")) {
            wrap("org/eclipse/jetty/" + edition + "/AsyncContextState", "start" + task);
        }

        // Reactor's boundedElastic on virtual threads.
        String elastic = "reactor/core/scheduler/BoundedElasticThreadPerTaskScheduler$";
        String dueNow = "schedule(L" + RUNNABLE + ";Lreactor/";
        rows.add(keyed(HAND_OVER, elastic + "SequentialThreadPerTaskExecutor", dueNow, argument(0)));
        Expression scheduled = self().as(elastic + "SchedulerTask").field("task", RUNNABLE);
        rows.add(keyed(RUN_TASK, elastic + "SchedulerTask", "run()", scheduled).with(Fact.TASK, scheduled));

        String timeOut = "org/junit/internal/runners/statements/FailOnTimeout";
        Expression body = self().as(timeOut + "$CallableStatement");
        rows.add(keyed(HAND_OVER, timeOut, "evaluate()", self()));
        rows.add(keyed(RUN_TASK, body.type(), "call()", body.field("this$0", timeOut)));
    }

    /** A coroutine belongs to the request that launched it, whoever resumes it. */
    private void coroutines() {
        Expression task = self().as(COROUTINES + "DispatchedTask");
        Expression continuation = task.get("getDelegate$kotlinx_coroutines_core", "kotlin/coroutines/Continuation");
        rows.add(EntryPoint.of(FOLLOW_COROUTINE, DECLARED, COROUTINES + "JobSupport", "initParentJob")
                .unless(self().is(COROUTINES + "AbstractCoroutine").not()));
        rows.add(keyed(RUN_TASK, task.type(), "run()", jobOf(continuation)).with(Fact.TASK, continuation));
        // Where a dispatcher lets it go on in the thread that resumes it.
        String dispatched = COROUTINES + "internal/DispatchedContinuation";
        rows.add(keyed(RUN_TASK, task.type() + "Kt", "resume", jobOf(argument(1))));
        rows.add(keyed(RUN_TASK, dispatched, "resumeWith", jobOf(self())));
        rows.add(keyed(RUN_TASK, dispatched + "Kt", "resumeCancellableWith", jobOf(argument(0))));
        rows.add(keyed(RUN_TASK, dispatched + "Kt", "resumeCancellableWithInternal", jobOf(argument(0))));
        rows.add(keyed(WITHDRAW, COROUTINES + "AbstractCoroutine", "onCompletionInternal", self()));
    }

    private void wrap(String type, String signature) {
        rows.add(EntryPoint.of(WRAP_TASK, DECLARED, type, signature));
    }
}
