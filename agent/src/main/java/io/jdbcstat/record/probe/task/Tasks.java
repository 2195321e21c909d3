package io.jdbcstat.record.probe.task;

import io.jdbcstat.common.log.Log;
import io.jdbcstat.event.Endpoint;
import io.jdbcstat.event.Request;
import io.jdbcstat.hook.Call;
import io.jdbcstat.hook.TaskProbe;
import io.jdbcstat.record.probe.request.RequestRecorder;
import io.jdbcstat.record.probe.state.ThreadState;
import io.jdbcstat.record.probe.state.ThreadTable;
import io.jdbcstat.record.probe.state.Visit;
import io.jdbcstat.stack.Wrappers;
import java.util.List;
import java.util.concurrent.Delayed;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Carries a request to its tasks. What is noted is the task and never the thread, so a thread that a request happens to
 * start inherits nothing.
 *
 * <p>A task without a request becomes one at its first SQL. It hands nothing over: an engine's poller would otherwise
 * give its name to every job.
 */
@SuppressWarnings("ReferenceEquality")
public final class Tasks implements TaskProbe {
    static final int MAX_HOPS = 100;
    static final long LAPSE_NANOS = TimeUnit.MINUTES.toNanos(10);

    /** Each keeps a slot in the table of threads, and an entry point must still find one there. */
    private static final int MAX_OWN_REQUESTS = 4096;

    private static final String FAULT = "task";

    /** Tasks that drain a queue of their own, and so work for other requests than the one that set them off. */
    private static final List<String> SHARED_RUNNERS = List.of(
            "kotlinx.coroutines.",
            "io.grpc.internal.",
            "com.google.common.util.concurrent.SequentialExecutor",
            "akka.dispatch.Mailbox",
            "akka.dispatch.Dispatcher",
            "akka.dispatch.ForkJoinExecutorConfigurator",
            "org.apache.pekko.dispatch.",
            "jdk.internal.net.http.",
            "sun.nio.ch.");

    private static final class CanCarry extends ClassValue<Boolean> {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return !Wrappers.startsWithAny(type.getName(), SHARED_RUNNERS) && !Wrappers.isPool(type.getName());
        }
    }

    private final RequestRecorder requests;
    private final ThreadTable threads;
    private final Log log;
    private final NotedTasks notes = new NotedTasks();
    private final WrapperBudget wrappers = new WrapperBudget();
    private final CanCarry canCarry = new CanCarry();
    private final Delegates delegates = new Delegates();
    private final AtomicInteger ownRequests = new AtomicInteger();
    private final TaskNames names;

    public Tasks(RequestRecorder requests, Log log) {
        this.requests = requests;
        this.threads = requests.threads();
        this.log = log;
        this.names = new TaskNames(requests, delegates);
    }

    @Override
    public void handOver(Object task) {
        note(delegates.keyOf(task), Note.Kind.TASK, null);
    }

    /** A task that is to run later is not carried: it is a time-out as often as not, and would keep the request open. */
    public void handOverIfDue(Delayed task) {
        note(task, Note.Kind.TASK, task);
    }

    @Override
    public void follow(Object coroutine) {
        note(coroutine, Note.Kind.COROUTINE, null);
    }

    private void note(Object key, Note.Kind kind, @Nullable Delayed delayed) {
        try {
            Visit visit = giver();
            if (visit != null
                    && (kind != Note.Kind.TASK || canCarry.get(key.getClass()))
                    && (delayed == null || delayed.getDelay(TimeUnit.NANOSECONDS) <= 0)) {
                addOrCountLoss(visit, key, kind);
            }
        } catch (Throwable fault) {
            log.error(FAULT, fault);
        }
    }

    private boolean addOrCountLoss(Visit giver, Object key, Note.Kind kind) {
        boolean added = add(giver, key, kind);
        if (!added) {
            requests.noteUnseen(giver.thread(), giver.request().endpoint);
        }
        return added;
    }

    /** Returns false if there is no room. */
    private boolean add(Visit giver, Object key, Note.Kind kind) {
        Note note = new Note(key, kind, giver.request(), nextHop(giver));
        note.request.hold();
        boolean added = notes.add(key, note);
        if (!added) {
            note.request.release(0);
        }
        return added;
    }

    /** This thread's visit, if it has a request to hand over. */
    private @Nullable Visit giver() {
        ThreadState thread = threads.existing();
        Visit visit = thread == null ? null : thread.visit();
        boolean gives = visit != null
                && visit.request != null
                && !(visit.joined && visit.endsRequest)
                && !visit.thread().isInsideJdbc()
                && nextHop(visit) <= MAX_HOPS;
        return gives ? visit : null;
    }

    private static int nextHop(Visit giver) {
        return giver instanceof TaskVisit task && task.request().isAnswered() ? task.hops + 1 : 0;
    }

    @Override
    public void keepOpen(Call call, Object key) {
        try {
            Visit visit = (Visit) call;
            visit.endsRequest = !addOrCountLoss(visit, key, Note.Kind.EXCHANGE);
        } catch (Throwable fault) {
            log.error(FAULT, fault);
        }
    }

    @Override
    public void withdraw(Object key) {
        try {
            Note note = notes.withdraw(delegates.keyOf(key));
            if (note != null) {
                release(note);
            }
        } catch (Throwable fault) {
            log.error(FAULT, fault);
        }
    }

    private void release(Note note) {
        if (note.kind == Note.Kind.EXCHANGE) {
            requests.answer(note.request);
        } else {
            note.request.release(0);
        }
    }

    @Override
    public @Nullable Call start(Object given, @Nullable Object task) {
        try {
            Object key = delegates.keyOf(given);
            ThreadState thread = task == null ? threads.existing() : threads.current();
            Visit outer = thread == null ? null : thread.visit();
            if (outer instanceof TaskVisit running && running.key == key) {
                // An override of beforeExecute has called the JDK's.
                return null;
            }
            Note note = notes.forRun(key);
            if (note == null) {
                // A thread that helps out with subtasks while it waits for them keeps its own request.
                return task == null || outer == null || !outer.isFree() ? null : enter(null, 0, key, task, thread);
            }
            if (note.kind != Note.Kind.TASK) {
                note.request.hold();
            }
            if (outer != null && outer.request == note.request) {
                note.request.release(0);
                return null;
            }
            return enter(note.request, note.hops, key, task, thread);
        } catch (Throwable fault) {
            log.error(FAULT, fault);
            return null;
        }
    }

    /**
     * For a task that gets a thread of its own, and tells when it starts. A wrapper would cost each of a million parked
     * threads a frame, so there is one only when a burst has filled the table.
     */
    public Runnable handOverOrWrap(Runnable task) {
        Visit visit = giver();
        return visit == null || !canCarry.get(delegates.beforeRun(task).getClass()) || add(visit, task, Note.Kind.TASK)
                ? task
                : forOwnThread(task);
    }

    @Override
    public Runnable forOwnThread(Runnable task) {
        if (task instanceof OwnThreadTask) {
            return task;
        }
        Visit visit = canCarry.get(task.getClass()) ? giver() : null;
        if (!wrappers.take()) {
            if (visit != null) {
                requests.noteUnseen(visit.thread(), visit.request().endpoint);
            }
            return task;
        }
        if (visit == null) {
            return new OwnThreadTask(this, task, null, 0);
        }
        Runnable wrapper = new OwnThreadTask(this, task, visit.request, nextHop(visit));
        visit.request().hold();
        return wrapper;
    }

    void startOnOwnThread(OwnThreadTask wrapper) {
        try {
            wrappers.started();
            enter(wrapper.request(), wrapper.hops(), wrapper, wrapper.task(), null);
        } catch (Throwable fault) {
            log.error(FAULT, fault);
        }
    }

    void endOnOwnThread(OwnThreadTask wrapper) {
        wrappers.ended();
        endOf(wrapper);
    }

    private Call enter(
            @Nullable Request request, int hops, Object key, @Nullable Object task, @Nullable ThreadState known) {
        ThreadState thread = known != null ? known : threads.current();
        Object named = task == null ? null : delegates.beforeRun(task);
        TaskVisit visit = new TaskVisit(this, thread, request, hops, key, named);
        if (!requests.enter(visit) && request != null) {
            requests.noteUnseen(thread, request.endpoint);
            close(visit);
        }
        return visit;
    }

    @Override
    public void end(Call started) {
        try {
            close((TaskVisit) started);
        } catch (Throwable fault) {
            log.error(FAULT, fault);
        } finally {
            started.open = false;
        }
    }

    @Override
    public void endOf(Object key) {
        ThreadState thread = threads.existing();
        if (thread != null && thread.visit() instanceof TaskVisit visit && visit.key == delegates.keyOf(key)) {
            end(visit);
        }
    }

    private void close(TaskVisit visit) {
        visit.key = null;
        visit.task = null;
        if (visit.open && visit.request != null) {
            countEnd(visit);
            requests.end(visit);
        }
        visit.open = false;
    }

    /**
     * The thread waits on a queue for its next piece of work, or has just got it. So its task is a worker: each piece is a run of its
     * own, and none belongs to a request that started it and has been answered.
     */
    public void betweenWork() {
        try {
            ThreadState thread = threads.existing();
            if (thread != null
                    && thread.visit() instanceof TaskVisit visit
                    && visit.request != null
                    && (visit.endsRequest || visit.request.isAnswered())
                    && !thread.isInsideJdbc()) {
                beginAnew(visit);
            }
        } catch (Throwable fault) {
            log.error(FAULT, fault);
        }
    }

    void beforeSql(TaskVisit visit) {
        Request joined = visit.request;
        if ((joined != null && !joined.isAnswered()) || visit.thread().isInsideJdbc() || requests.status().policy.off) {
            return;
        }
        if (joined != null) {
            if (!hasLapsed(joined, requests.clock().nanoTime())) {
                return;
            }
            beginAnew(visit);
        }
        visit.watchesSql = false;
        Object task = visit.task;
        Endpoint endpoint = task == null ? null : names.of(task);
        if (endpoint != null && ownRequests.get() < MAX_OWN_REQUESTS && requests.beginWithin(visit, endpoint)) {
            ownRequests.incrementAndGet();
        } else if (endpoint != null) {
            requests.noteUnseen(visit.thread(), endpoint);
        }
    }

    private void countEnd(TaskVisit visit) {
        if (visit.endsRequest) {
            ownRequests.decrementAndGet();
        }
    }

    private void beginAnew(TaskVisit visit) {
        countEnd(visit);
        requests.leaveWithin(visit);
        visit.watchesSql = true;
    }

    static boolean hasLapsed(Request request, long now) {
        return request.isAnswered() && now - request.startNanos - request.nanos > LAPSE_NANOS;
    }

    /** Lets go of the requests whose tasks will never run. */
    public void sweep() {
        wrappers.sweep();
        for (Note note : notes.sweep(requests.clock().nanoTime())) {
            release(note);
        }
    }
}
