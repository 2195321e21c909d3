package io.jdbcstat.event;

/**
 * One thing that happened on an application's thread. It is no object, but a {@link Topic} and four numbers in a {@link
 * Parcel}: a header, a start, a length and an amount. The header holds a kind, some flags and a weight.
 */
public final class Event {
    /** An execute call. Its amount is the rows that were read before the thread did anything else. */
    public static final int EXECUTION = 0;

    /** More rows, or more time in {@code next}, of an earlier execution; or a failure to read them. */
    public static final int FETCH = 1;

    /** Its amount is the transaction's statements, and in place of a start it has the transaction's length. */
    public static final int COMMIT = 2;

    public static final int ROLLBACK = 3;
    public static final int BORROW = 4;

    /** Its length is the hold. */
    public static final int RETURN = 5;

    /** An entry point has returned. Its amount is the executions. */
    public static final int REQUEST = 6;

    /** Time that a transaction stayed open and unused after a statement. */
    public static final int GAP = 7;

    public static final int PREPARE = 8;

    public static final int FAILED = 1 << 4;
    public static final int TIMED_OUT = 1 << 5;
    public static final int IN_TRANSACTION = 1 << 6;

    /** Executions before it on its thread sent no event, so the order is broken here. */
    public static final int AFTER_UNSENT = 1 << 7;

    /** Those that it stands for left no trace, so its weight holds for the sums too, and not only for percentiles. */
    public static final int SCALED = 1 << 8;

    /** Its rows are unknown, or its time is a share of a batch's. */
    public static final int INEXACT = 1 << 9;

    /** It is more of an earlier request, and does not count as one. */
    public static final int CONTINUED = 1 << 10;

    /** It ran in work that its request had handed over. */
    public static final int HANDED_OVER = 1 << 11;

    /** The length of a failure that was not drawn, and so read no clock. */
    public static final long UNTIMED = -1;

    /** The bits of a header that stands for itself alone. */
    public static final long ALONE = weighing(1);

    private static final int KIND_MASK = 0xF;
    private static final int SAME_SHIFT = 12;
    private static final int ALL_SHIFT = 22;
    private static final int COUNT_MASK = 0x3FF;

    private Event() {}

    /** {@code weight}: one over the chance that it had of being sent. */
    public static long weighing(float weight) {
        return (long) Float.floatToRawIntBits(weight) << Integer.SIZE;
    }

    /** For a scaled execution: how many of its statement, and how many in all, were drawn with it and came before. */
    public static long drawnAfter(int same, int all) {
        return (long) Math.min(same, COUNT_MASK) << SAME_SHIFT | (long) Math.min(all, COUNT_MASK) << ALL_SHIFT;
    }

    public static int kind(long header) {
        return (int) header & KIND_MASK;
    }

    public static boolean is(long header, int flag) {
        return (header & flag) != 0;
    }

    public static float weight(long header) {
        return Float.intBitsToFloat((int) (header >>> Integer.SIZE));
    }

    /** How many it stands for in the sums. */
    public static double scale(long header) {
        return is(header, SCALED) ? weight(header) : 1;
    }

    /** Tells a test's calls apart. No test is {@link #SCALED}, so that flag tells this from {@link #drawnAfter}. */
    public static long inTurn(int turn) {
        return Integer.toUnsignedLong(turn << SAME_SHIFT);
    }

    public static int turn(long header) {
        return is(header, SCALED) ? 0 : (int) header >>> SAME_SHIFT;
    }

    public static int sameBefore(long header) {
        return is(header, SCALED) ? (int) (header >>> SAME_SHIFT) & COUNT_MASK : 0;
    }

    public static int allBefore(long header) {
        return is(header, SCALED) ? (int) (header >>> ALL_SHIFT) & COUNT_MASK : 0;
    }
}
