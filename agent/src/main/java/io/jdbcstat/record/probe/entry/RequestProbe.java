package io.jdbcstat.record.probe.entry;

import io.jdbcstat.common.log.Log;
import io.jdbcstat.event.Endpoint;
import io.jdbcstat.event.Request;
import io.jdbcstat.hook.Call;
import io.jdbcstat.hook.EntryProbe;
import io.jdbcstat.record.probe.request.RequestRecorder;
import io.jdbcstat.record.probe.state.Visit;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Names requests for the advice. Of two names of one rank the first stays, so a forward renames nothing. */
public final class RequestProbe implements EntryProbe {
    private static final int SERVLET_RANK = 1;
    private static final int ROUTE_RANK = Request.ROUTE_RANK;

    /** Spring Data REST fills in the repository, and then a part after it. */
    private static final int FILLED_RANK = ROUTE_RANK + 1;

    private static final int OPERATION_RANK = FILLED_RANK + 2;

    /** The request has been counted under this name, so an error page's route must not replace it. */
    private static final int RESUMED_RANK = OPERATION_RANK + 1;

    private final RequestRecorder requests;
    private final Log log;
    private final EndpointNames names;
    private final Tests tests;
    private final Completions completions;
    private final PausedRequests paused = new PausedRequests();
    private final SpringMappings mappings = new SpringMappings();

    /** Null until the setting changes. From then on, a method may have advice and no longer be listed. */
    private volatile @Nullable ListedMethods listed;

    /** A thread that misses the change only finds it out again. */
    private boolean hasMappings = true;

    public RequestProbe(RequestRecorder requests, Log log) {
        this.requests = requests;
        this.log = log;
        this.names = new EndpointNames(new BiFunction<>() {
            @Override
            public Endpoint apply(String kind, String name) {
                return requests.endpoint(kind, name);
            }
        });
        this.tests = new Tests(requests, names);
        this.completions = new Completions(requests, log);
    }

    public void relist(ListedMethods methods) {
        listed = methods;
    }

    /** Lets go of what belonged to applications that are gone. One thread only. */
    public void tidy() {
        mappings.tidy();
    }

    @Override
    public boolean outsideRequest() {
        return requests.current() == null;
    }

    @Override
    public boolean inHttpRequest() {
        return inRequestOf(Endpoint.HTTP);
    }

    @Override
    public @Nullable Call beginMethod(String kind, Object type, @Nullable Object method, boolean continued) {
        // Before the try: a nested call loses nothing, so a recursion that overflows here is no fault to log.
        if (!outsideRequest()) {
            return null;
        }
        try {
            ListedMethods now = kind.equals(ListedMethods.KIND) ? listed : null;
            if (now != null && !now.has((String) type, String.valueOf(method))) {
                return null;
            }
            Endpoint endpoint = names.ofMethod(kind, type, method);
            return endpoint == null ? null : requests.begin(endpoint, continued);
        } catch (Throwable fault) {
            log.error("entry point", fault);
            return null;
        }
    }

    @Override
    public @Nullable Call beginDynamicTest(Object descriptor) {
        try {
            TestNames.Name name = TestNames.ofDescriptor(descriptor);
            return beginMethod(Endpoint.TEST, name.owner(), name.member(), false);
        } catch (ReflectiveOperationException unknownJUnit) {
            log.error("entry point", unknownJUnit);
            return null;
        }
    }

    @Override
    public @Nullable Call beginKotestCase(Object testCase) {
        try {
            return tests.begin(TestNames.ofKotestCase(testCase));
        } catch (ReflectiveOperationException unknownKotest) {
            log.error("entry point", unknownKotest);
            return null;
        }
    }

    @Override
    public void testReported(Object descriptor, boolean finished) {
        try {
            if (finished) {
                tests.finished(descriptor);
            } else {
                tests.started(descriptor);
            }
        } catch (ReflectiveOperationException unknownJUnit) {
            log.error("entry point", unknownJUnit);
        }
    }

    @Override
    public boolean inTest() {
        return tests.visit() != null;
    }

    @Override
    public @Nullable Call beginFixture() {
        return tests.beginFixture();
    }

    @Override
    public @Nullable Call beginFixtureOf(Object type, Object method) {
        return Tests.asFixture(beginMethod(Endpoint.TEST, type, method, true));
    }

    @Override
    public void nextTurn() {
        tests.nextTurn();
    }

    @Override
    public @Nullable Call beginHttp(@Nullable String verb, String mapping, boolean continued) {
        try {
            // To a servlet "/" means all that nothing else matches, and "" the root. A reader takes "/" for the root.
            String route = mapping.equals("/") ? "/*" : mapping.isEmpty() ? "/" : mapping;
            return requests.begin(names.ofRoute(verb, route), continued);
        } catch (Throwable fault) {
            log.error("entry point", fault);
            return null;
        }
    }

    @Override
    public @Nullable Call beginRoute(String verb, @Nullable String route) {
        Call call = beginHttp(verb, "/", false);
        // Under a route for everything, a framework that the server hosts may know better.
        if (call != null && route != null && !route.equals("/*")) {
            nameByRoute(verb, route);
        }
        return call;
    }

    @Override
    public @Nullable Call beginGraphQl(String operation, String type, String field) {
        try {
            String name = operation.toLowerCase(Locale.ROOT) + ' ' + type + '.' + field;
            Endpoint endpoint = requests.endpoint(Endpoint.GRAPHQL, name);
            if (!inHttpRequest()) {
                return inRequestOf(Endpoint.GRAPHQL) ? null : requests.begin(endpoint, false);
            }
            requests.rename(endpoint, OPERATION_RANK);
        } catch (Throwable fault) {
            log.error("entry point", fault);
        }
        return null;
    }

    @Override
    public @Nullable Call resumeHttp(Object request) {
        Call call = null;
        try {
            Request earlier = paused.take(request);
            if (earlier != null) {
                call = earlier.awaitsCompletion ? requests.resume(earlier) : requests.begin(earlier.endpoint, true);
                requests.rename(earlier.endpoint, RESUMED_RANK);
            }
        } catch (ReflectiveOperationException | StackOverflowError failure) {
            // A request that has begun must reach the advice, which ends it.
        }
        return call;
    }

    @Override
    public void paused(Object request) {
        Request ours = requests.current();
        try {
            if (ours != null) {
                paused.put(request, ours);
            }
        } catch (ReflectiveOperationException failure) {
            log.error("entry point", failure);
        }
    }

    @Override
    public void awaitCompletion(Call call, Object asyncContext) {
        try {
            completions.await((Visit) call, asyncContext);
        } catch (Throwable fault) {
            log.error("entry point", fault);
        }
    }

    @Override
    public boolean hasMappings() {
        return hasMappings;
    }

    @Override
    public void lacksMappings() {
        hasMappings = false;
    }

    @Override
    public void nameByServlet(@Nullable String verb, Object servlet) {
        try {
            requests.rename(names.ofRoute(verb, servlet.getClass().getName()), SERVLET_RANK);
        } catch (Throwable fault) {
            log.error("entry point", fault);
        }
    }

    @Override
    public void nameByRoute(@Nullable String verb, String route) {
        try {
            requests.rename(names.ofRoute(verb, route.isEmpty() ? "/" : route), ROUTE_RANK);
        } catch (Throwable fault) {
            log.error("entry point", fault);
        }
    }

    @Override
    public void nameByMapping(String verb, @Nullable String servletMapping, String route, String conditions) {
        // Under a servlet at /admin/*, Spring's routes are relative to /admin.
        boolean relative = servletMapping != null && servletMapping.length() > 2 && servletMapping.endsWith("/*");
        String whole = servletMapping != null && relative
                ? servletMapping.substring(0, servletMapping.length() - 2) + route
                : route;
        nameByRoute(verb, conditions.isEmpty() ? whole : whole + conditions);
    }

    @Override
    public @Nullable String conditionsOf(Object handler) {
        return mappings.conditionsOf(handler);
    }

    @Override
    public String learnConditions(Object handler, Map<?, ?> all) {
        return mappings.learn(handler, all);
    }

    @Override
    public void fillRoute(String placeholder, String value) {
        Endpoint old = requests.unanswered();
        if (old != null && old.name.contains(placeholder)) {
            Endpoint filled = requests.endpoint(old.kind, old.name.replace(placeholder, value));
            requests.rename(filled, placeholder.startsWith("/") ? FILLED_RANK : FILLED_RANK + 1);
        }
    }

    @Override
    public void nameByMethod(String kind, Object type, Object method) {
        Endpoint endpoint = names.ofMethod(kind, type, method);
        if (endpoint != null) {
            requests.rename(endpoint, ROUTE_RANK);
        }
    }

    @Override
    public void nameByHandler(String verb, Object type, Object method) {
        try {
            requests.rename(names.ofHandler(verb, type, method), ROUTE_RANK);
        } catch (Throwable fault) {
            log.error("entry point", fault);
        }
    }

    @Override
    public void end(Call request) {
        try {
            requests.end(request);
        } catch (Throwable fault) {
            log.error("entry point", fault);
        }
    }

    @Override
    public @Nullable Call suspendTest() {
        return inRequestOf(Endpoint.TEST) ? requests.suspend() : null;
    }

    private boolean inRequestOf(String kind) {
        Endpoint endpoint = requests.unanswered();
        return endpoint != null && endpoint.kind.equals(kind);
    }
}
