package io.jdbcstat.record.advice.entry;

import io.jdbcstat.hook.EntryHooks;
import io.jdbcstat.record.advice.entry.Read.Fact;
import java.util.Map;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** Names an HTTP request, once Spring has matched it to a route. */
public final class MappingAdvice {
    private MappingAdvice() {}

    @Advice.OnMethodExit(suppress = Throwable.class)
    static void exit(
            @Read(Fact.VERB) String verb,
            @Read(Fact.SERVLET_MAPPING) @Nullable String servletMapping,
            @Read(Fact.ROUTE) @Nullable Object route,
            @Read(Fact.HANDLER) @Nullable Object handler,
            @Read(Fact.MAPPINGS) Map<?, ?> mappings) {
        if (EntryHooks.PROBE.inHttpRequest() && route instanceof String template) {
            Object method = handler;
            String conditions = method == null ? "" : EntryHooks.PROBE.conditionsOf(method);
            if (conditions == null) {
                conditions = method == null ? "" : EntryHooks.PROBE.learnConditions(method, mappings);
            }
            String servlet = null;
            try {
                servlet = EntryHooks.PROBE.hasMappings() ? servletMapping : null;
            } catch (LinkageError | RuntimeException noMapping) {
                // The route alone is a good name.
            }
            EntryHooks.PROBE.nameByMapping(verb, servlet, template, conditions);
        }
    }
}
