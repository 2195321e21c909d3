package io.jdbcstat.record.advice.entry;

import io.jdbcstat.hook.Call;
import io.jdbcstat.hook.EntryHooks;
import io.jdbcstat.record.advice.entry.Read.Fact;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** Begins an HTTP request in a server that has no servlets. */
public final class HttpEntry {
    private HttpEntry() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static @Nullable Call enter(
            @Read(Fact.SKIP) boolean skip,
            @Read(Fact.REQUEST) @Nullable Object request,
            @Read(Fact.VERB) String verb,
            @Read(Fact.ROUTE) @Nullable String route,
            @Read(Fact.KEY) @Nullable Object key) {
        if (skip || !EntryHooks.PROBE.outsideRequest()) {
            return null;
        }
        Call resumed = request == null ? null : EntryHooks.PROBE.resumeHttp(request);
        if (resumed != null) {
            return resumed;
        }
        // Read first: what throws after the request has begun would leave it open.
        Object answeredBy = key;
        Call call = EntryHooks.PROBE.beginRoute(verb, route);
        if (call != null && answeredBy != null) {
            EntryHooks.TASKS.keepOpen(call, answeredBy);
        }
        return call;
    }
}
