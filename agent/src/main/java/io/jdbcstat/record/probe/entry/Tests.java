package io.jdbcstat.record.probe.entry;

import io.jdbcstat.event.Endpoint;
import io.jdbcstat.event.Request;
import io.jdbcstat.hook.Call;
import io.jdbcstat.record.probe.request.RequestRecorder;
import io.jdbcstat.record.probe.state.ThreadState;
import io.jdbcstat.record.probe.state.Visit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What only tests have: fixtures, calls that are each judged by themselves, and tests inside tests. */
final class Tests {
    /** Rows of their own enclose their tests. Kotest does not report a test on the thread that runs it. */
    private static final List<String> KNOWN_ENGINES =
            List.of("[engine:junit-jupiter]", "[engine:junit-vintage]", "[engine:testng]", "[engine:kotest]");

    /** A test that the JUnit Platform has said is running on this thread. */
    private record Started(String id, Call call, @Nullable Started outer) {}

    private final RequestRecorder requests;
    private final EndpointNames names;

    @SuppressWarnings("ThreadLocalUsage") // there is one agent in a JVM
    private final ThreadLocal<Started> started = new ThreadLocal<>();

    Tests(RequestRecorder requests, EndpointNames names) {
        this.requests = requests;
        this.names = names;
    }

    /** This thread's visit, if it works for a test; else null. */
    @Nullable
    Visit visit() {
        ThreadState thread = requests.threads().existing();
        Visit visit = thread == null ? null : thread.visit();
        return visit != null && visit.request != null && visit.request.endpoint.isTest ? visit : null;
    }

    void nextTurn() {
        Visit visit = visit();
        if (visit != null) {
            visit.request().turn++;
            visit.noteName();
        }
    }

    /** It is a request of its own, so that the work which it hands over is a fixture's too, whenever that runs. */
    @Nullable
    Call beginFixture() {
        Visit visit = visit();
        return visit == null || visit.request().fixture
                ? null
                : asFixture(nest(visit.thread(), visit.request().endpoint, true));
    }

    static @Nullable Call asFixture(@Nullable Call call) {
        if (call instanceof Visit visit) {
            visit.request().fixture = true;
            visit.noteName();
        }
        return call;
    }

    /** Null if the thread is in that test already. Inside another, it takes that one's place until it ends. */
    @Nullable
    Call begin(TestNames.Name name) {
        Endpoint test = names.ofMethod(Endpoint.TEST, name.owner(), name.member());
        Request around = requests.current();
        if (test == null || (around != null && (!around.endpoint.isTest || around.endpoint.key == test.key))) {
            return null;
        }
        return around == null
                ? requests.begin(test, false)
                : nest(requests.threads().current(), test, false);
    }

    private Call nest(ThreadState thread, Endpoint test, boolean continued) {
        Visit visit =
                new Visit(thread, new Request(test, continued, requests.clock().nanoTime()), false);
        requests.enter(visit);
        return visit;
    }

    void started(Object descriptor) throws ReflectiveOperationException {
        String id = TestNames.idOfTest(descriptor);
        if (id == null || isOfKnownEngine(id)) {
            return;
        }
        // An engine may have reported an earlier test's end on another thread.
        for (Started open = started.get(); open != null && !id.startsWith(open.id); open = started.get()) {
            end(open);
        }
        Call call = begin(TestNames.ofDescriptor(descriptor));
        if (call != null) {
            started.set(new Started(id, call, started.get()));
        }
    }

    private static boolean isOfKnownEngine(String id) {
        for (String engine : KNOWN_ENGINES) {
            if (id.contains(engine)) {
                return true;
            }
        }
        return false;
    }

    void finished(Object descriptor) throws ReflectiveOperationException {
        Started open = started.get();
        if (open != null && open.id.equals(TestNames.idOfTest(descriptor))) {
            end(open);
        }
    }

    private void end(Started open) {
        if (open.outer == null) {
            started.remove();
        } else {
            started.set(open.outer);
        }
        requests.end(open.call);
    }
}
