package io.jdbcstat.record.advice.entry;

import io.jdbcstat.hook.Call;
import io.jdbcstat.hook.EntryHooks;
import io.jdbcstat.record.advice.entry.Read.Fact;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** Makes an HTTP request a GraphQL operation, or begins one that came another way. */
public final class GraphQlEntry {
    private GraphQlEntry() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static @Nullable Call enter(
            @Read(Fact.SKIP) boolean skip,
            @Read(Fact.VERB) String operation,
            @Read(Fact.TYPE) String type,
            @Read(Fact.METHOD) String field) {
        return skip ? null : EntryHooks.PROBE.beginGraphQl(operation, type, field);
    }
}
