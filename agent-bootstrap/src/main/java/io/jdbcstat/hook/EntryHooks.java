package io.jdbcstat.hook;

import java.util.Objects;

/** What the advice at entry points calls. The fields are final so that the JIT compiler inlines the probes. */
public final class EntryHooks {
    public static final EntryProbe PROBE = Objects.requireNonNull(Handover.entryProbe);
    public static final TaskProbe TASKS = Objects.requireNonNull(Handover.taskProbe);

    private EntryHooks() {}
}
