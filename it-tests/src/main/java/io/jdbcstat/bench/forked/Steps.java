package io.jdbcstat.bench.forked;

/** Counts the agent's steps on the main thread. It goes on the boot class path, where the agent's loader finds it. */
public final class Steps {
    private static final int MAX_KINDS = 8;
    private static final Thread MAIN = Thread.currentThread();
    private static int[] counts = new int[MAX_KINDS];

    private Steps() {}

    public static void note(int kind) {
        if (Thread.currentThread().equals(MAIN)) {
            counts[kind]++;
        }
    }

    /** The counts since the last call, by kind. The main thread makes the first. */
    public static int[] take() {
        int[] taken = counts;
        counts = new int[MAX_KINDS];
        return taken;
    }
}
