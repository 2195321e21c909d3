package io.jdbcstat.handoff;

import org.jspecify.annotations.Nullable;

/** The longest run of one statement that any thread has seen. */
public final class Repeats {
    /** The key of the statement that came before the run; 0 for a run of writes. */
    public final long precedingKey;

    public final @Nullable StackTraceElement site;

    /** Only ever raised, by whichever thread sees a longer run. */
    public int longest;

    public Repeats(long precedingKey, @Nullable StackTraceElement site, int longest) {
        this.precedingKey = precedingKey;
        this.site = site;
        this.longest = longest;
    }
}
