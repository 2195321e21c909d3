package io.jdbcstat.bench.forked;

import org.jspecify.annotations.Nullable;

/** The agent's steps that {@link StepCounter} counts. */
public enum Step {
    FINGERPRINT,
    DRAW,
    EXECUTION_CLOCK,
    FETCH_CLOCK,
    PROBE_CLOCK;

    /** The step that a call stands for, if any. Classes go by their internal names. */
    static @Nullable Step of(String caller, String callingMethod, String owner, String method) {
        return switch (owner + "." + method) {
            case "io/jdbcstat/sql/Normaliser.fingerprint", "io/jdbcstat/sql/Normaliser.normalise" -> FINGERPRINT;
            case "io/jdbcstat/probe/Caller.nextRandom" -> decidesToRecord(caller, callingMethod) ? DRAW : null;
            case "java/lang/System.nanoTime", "java/lang/System.currentTimeMillis" ->
                caller.equals("io/jdbcstat/handoff/Ticker") ? null : clockOf(caller);
            case "io/jdbcstat/handoff/Ticker.nanoTime", "io/jdbcstat/handoff/Ticker.epochMillis" -> clockOf(caller);
            default -> null;
        };
    }

    /** Elsewhere, random numbers pick the rows to time and the calls to probe. */
    private static boolean decidesToRecord(String caller, String method) {
        return caller.equals("io/jdbcstat/probe/Shortcut")
                || (caller.equals("io/jdbcstat/probe/Executions") && method.equals("start"));
    }

    private static Step clockOf(String caller) {
        return switch (caller) {
            case "io/jdbcstat/probe/Fetches" -> FETCH_CLOCK;
            case "io/jdbcstat/probe/CostlyProbes" -> PROBE_CLOCK;
            default -> EXECUTION_CLOCK;
        };
    }
}
