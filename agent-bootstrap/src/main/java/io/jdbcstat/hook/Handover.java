package io.jdbcstat.hook;

import org.jspecify.annotations.Nullable;

/** Carries the probe into {@link Hooks}, whose initialiser makes it a constant for the compiler. */
public final class Handover {
    public static @Nullable Probe probe;
    public static @Nullable EntryProbe entryProbe;
    public static @Nullable TaskProbe taskProbe;

    /** The arguments of the agent that is running. */
    public static String arguments = "";

    private Handover() {}
}
