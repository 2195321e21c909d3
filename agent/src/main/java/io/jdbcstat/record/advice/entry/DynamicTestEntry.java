package io.jdbcstat.record.advice.entry;

import io.jdbcstat.hook.Call;
import io.jdbcstat.hook.EntryHooks;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** Begins a request for one of the tests that a JUnit {@code @TestFactory} made. */
public final class DynamicTestEntry {
    private DynamicTestEntry() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static @Nullable Call enter(@Advice.This Object descriptor) {
        return EntryHooks.PROBE.beginDynamicTest(descriptor);
    }
}
