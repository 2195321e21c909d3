package io.jdbcstat.event;

import io.jdbcstat.stack.CallStack;
import org.jspecify.annotations.Nullable;

/** What only few executions have. The thread fills it before it sends the event. */
public final class Detail extends Topic {
    public static final long NO_CPU_TIME = -1;

    public final Context context;

    /** Null unless it failed. */
    public @Nullable String sqlstate;

    public long batchEntries;

    /** One of 64 bits for each class of literal values that its text came with. */
    public long literals;

    /** 0 unless the application has set one. */
    public int fetchSize;

    public @Nullable CallStack stack;

    /** Those of its values, as a {@code Binding} holds them. They come only with a stack. */
    public @Nullable String types;

    public long cpuNanos = NO_CPU_TIME;

    /** Null unless it took {@code slow_ms}. */
    public @Nullable String slowThread;

    public Detail(Context context) {
        this.context = context;
    }
}
