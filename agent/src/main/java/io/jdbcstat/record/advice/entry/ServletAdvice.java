package io.jdbcstat.record.advice.entry;

import io.jdbcstat.hook.Call;
import io.jdbcstat.hook.EntryHooks;
import io.jdbcstat.record.advice.entry.Read.Fact;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** A servlet, a filter or a filter chain. Only the outermost of them asks the request anything. */
public final class ServletAdvice {
    private ServletAdvice() {}

    /** @param servlet null in a filter or a chain */
    @Advice.OnMethodEnter(suppress = Throwable.class)
    static @Nullable Call enter(
            @Advice.This Object self,
            @Read(Fact.TYPE) @Nullable Object servlet,
            @Read(Fact.REQUEST) Object request,
            @Read(Fact.VERB) String verb,
            @Read(Fact.ROUTE) String mapping,
            @Read(Fact.SERVLET_NAME) String servletName,
            @Read(Fact.DISPATCHER_TYPE) @Nullable Object dispatcherType) {
        if (!EntryHooks.PROBE.outsideRequest()) {
            if (servlet != null && !EntryHooks.PROBE.hasMappings() && EntryHooks.PROBE.inHttpRequest()) {
                EntryHooks.PROBE.nameByServlet(verb, self);
            }
            return null;
        }
        Object type = dispatcherType;
        boolean later = type != null && !((Enum<?>) type).name().equals("REQUEST");
        Call resumed = later ? EntryHooks.PROBE.resumeHttp(request) : null;
        if (resumed != null) {
            return resumed;
        }
        String known = null;
        try {
            known = EntryHooks.PROBE.hasMappings() ? mapping : null;
            // Where its servlet "jsp" has a wildcard, Tomcat makes the mapping up from the request's path.
            if (known != null && known.endsWith("/*") && "jsp".equals(servletName)) {
                known = "*.jsp";
            }
        } catch (LinkageError beforeServlet4) {
            EntryHooks.PROBE.lacksMappings();
        } catch (RuntimeException noMapping) {
            // A request that the application made up.
        }
        return EntryHooks.PROBE.beginHttp(
                verb, known != null ? known : servlet != null ? self.getClass().getName() : "/", later);
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class, suppress = Throwable.class)
    static void exit(
            @Advice.Enter @Nullable Call call,
            @Advice.Thrown @Nullable Throwable failure,
            @Read(Fact.REQUEST) Object request,
            @Read(Fact.ASYNC_STARTED) boolean asyncStarted,
            @Read(Fact.ASYNC_CONTEXT) Object asyncContext,
            @Read(Fact.STATUS) int status) {
        if (call != null) {
            try {
                // An ASYNC or ERROR dispatch may follow.
                if (failure != null || asyncStarted || status >= 400) {
                    EntryHooks.PROBE.paused(request);
                }
                if (asyncStarted) {
                    EntryHooks.PROBE.awaitCompletion(call, asyncContext);
                }
            } finally {
                try {
                    EntryHooks.PROBE.end(call);
                } finally {
                    call.open = false;
                }
            }
        }
    }
}
