package io.jdbcstat.record.advice.entry;

import io.jdbcstat.hook.Call;
import io.jdbcstat.hook.EntryHooks;
import io.jdbcstat.record.advice.entry.Read.Fact;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** Begins a test's set-up or tear-down. Where the row names the test, that need not be running. */
public final class FixtureEntry {
    private FixtureEntry() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static @Nullable Call enter(
            @Read(Fact.SKIP) boolean skip, @Read(Fact.TYPE) @Nullable Object type, @Read(Fact.METHOD) Object method) {
        if (EntryHooks.PROBE.inTest()) {
            return skip ? null : EntryHooks.PROBE.beginFixture();
        }
        Object owner = type;
        return owner == null ? null : EntryHooks.PROBE.beginFixtureOf(owner, method);
    }
}
