package io.jdbcstat.hook;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Begins, names and ends the calling thread's request. A {@code type} is a {@code Class} or its name, and a
 * {@code method} is a {@code Method} or its name. What begins a request returns null where none began.
 */
public interface EntryProbe {
    boolean outsideRequest();

    /** False under MockMvc, where the request is the test. */
    boolean inHttpRequest();

    /** {@code continued}: it adds to its endpoint, and is no new request. */
    @Nullable
    Call beginMethod(String kind, Object type, @Nullable Object method, boolean continued);

    /** {@code descriptor}: JUnit's {@code TestDescriptor}. */
    @Nullable
    Call beginDynamicTest(Object descriptor);

    @Nullable
    Call beginKotestCase(Object testCase);

    /** An engine tells the JUnit Platform that a test or a container starts, or has finished. */
    void testReported(Object descriptor, boolean finished);

    /** Whether this thread works for a test. */
    boolean inTest();

    /** The set-up or tear-down of this thread's test. */
    @Nullable
    Call beginFixture();

    /** That of a test which is not running at the moment. */
    @Nullable
    Call beginFixtureOf(Object type, Object method);

    /** What this thread's test does next is judged apart from what it did before. */
    void nextTurn();

    /** {@code mapping}: the servlet's mapping, or its class's name. */
    @Nullable
    Call beginHttp(@Nullable String verb, String mapping, boolean continued);

    /** For a server without servlets. {@code route}: null if it is not known yet. */
    @Nullable
    Call beginRoute(String verb, @Nullable String route);

    /** Within an HTTP request, it renames that. */
    @Nullable
    Call beginGraphQl(String operation, String type, String field);

    /** Goes on with a request that was {@link #paused}, under the name that it had. */
    @Nullable
    Call resumeHttp(Object request);

    /** The server may come back to this HTTP request, on any thread. */
    void paused(Object request);

    /** The servlet request that this call began goes on after it, until its {@code AsyncContext} is complete. */
    void awaitCompletion(Call call, Object asyncContext);

    /** False once a container has turned out to be older than Servlet 4.0. */
    boolean hasMappings();

    void lacksMappings();

    void nameByServlet(@Nullable String verb, Object servlet);

    void nameByRoute(@Nullable String verb, String route);

    /** {@code servletMapping}: null without a servlet. */
    void nameByMapping(String verb, @Nullable String servletMapping, String route, String conditions);

    /** What tells one of Spring's handlers from others on its route; null until it has been learnt. */
    @Nullable
    String conditionsOf(Object handler);

    String learnConditions(Object handler, Map<?, ?> mappings);

    void fillRoute(String placeholder, String value);

    void nameByMethod(String kind, Object type, Object method);

    void nameByHandler(String verb, Object type, Object method);

    void end(Call request);

    /** Keeps SQL out of this thread's test until the call is closed. Null outside a test. */
    @Nullable
    Call suspendTest();
}
