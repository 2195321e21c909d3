package io.jdbcstat.record.probe.state;

import io.jdbcstat.event.CalledSubject;
import io.jdbcstat.event.StatementHandle;

/**
 * How one random number serves a call: its top 40 bits decide whether it is recorded, its low 19 whether it gets a
 * stack, and the 5 between whether its fetch is timed.
 */
public final class Draws {
    private static final int STACK_BITS = 19;
    private static final int THRESHOLD_SHIFT = 24;

    private Draws() {}

    /** {@code threshold}: the chance, as a part of {@link StatementHandle#ALWAYS}. */
    public static boolean isUnder(long random, long threshold) {
        return random >>> THRESHOLD_SHIFT < threshold;
    }

    /** One over the chance of an ordinary call's stack, if it is drawn; else 0. */
    public static int stackWeight(CalledSubject subject, int random) {
        return subject.stacksTaken() < CalledSubject.FIRST_STACKS ? 1 : weightIfDrawn(subject.stackOneIn, random);
    }

    public static int weightIfDrawn(int oneIn, int random) {
        return (long) (random & ((1 << STACK_BITS) - 1)) * oneIn < 1 << STACK_BITS ? oneIn : 0;
    }

    /** One over the chance that a fetch is timed, if it is drawn; else 0. */
    public static byte fetchWeight(StatementHandle handle, int random) {
        byte oneIn = handle.fetchOneIn;
        return (random >>> STACK_BITS & (oneIn - 1)) == 0 ? oneIn : 0;
    }
}
