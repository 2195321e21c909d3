package io.jdbcstat.hook;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the advice at entry points calls. The fields are final so that the JIT compiler inlines the probes. */
public final class EntryHooks {
    public static final EntryProbe PROBE = Objects.requireNonNull(Handover.entryProbe);
    public static final TaskProbe TASKS = Objects.requireNonNull(Handover.taskProbe);

    private EntryHooks() {}

    /** A test's own code is about to make a call. It is static so that it needs no room on that code's stack. */
    public static void testCalls() {
        PROBE.nextTurn();
    }

    /** A thread that a test's own code makes works for that test, unlike one that a pool happens to start in it. */
    public static @Nullable Runnable testMakesThread(@Nullable Runnable task) {
        return task != null && PROBE.inTest() ? TASKS.forOwnThread(task) : task;
    }
}
