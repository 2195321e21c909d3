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
            @Read(Fact.SKIP) boolean skip, @Read(Fact.REQUEST) @Nullable Object request, @Read(Fact.VERB) String verb) {
        if (skip || !EntryHooks.PROBE.outsideRequest()) {
            return null;
        }
        Call resumed = request == null ? null : EntryHooks.PROBE.resumeHttp(request);
        return resumed != null ? resumed : EntryHooks.PROBE.beginHttp(verb, "/", false);
    }
}
