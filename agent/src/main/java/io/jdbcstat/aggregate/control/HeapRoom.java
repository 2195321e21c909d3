package io.jdbcstat.aggregate.control;

import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.List;

/**
 * Asks before a reader takes much of the application's heap. Catching an OutOfMemoryError is too late: it may strike
 * the application's threads, and many JVMs are set to exit on the first.
 */
public final class HeapRoom {
    private static final long MB = 1 << 20;
    private static final int BLOCK_BYTES = 64 << 10;

    private HeapRoom() {}

    /**
     * Throws an IllegalStateException unless this much is at most half the heap, and leaves a tenth of it free.
     *
     * @param what begins the message, such as "the snapshot"
     */
    public static void require(long bytes, String what) {
        require(bytes, what, "raise -Xmx, or lower max");
    }

    /** {@code cure}: ends the message. */
    public static void require(long bytes, String what, String cure) {
        long max = Runtime.getRuntime().maxMemory();
        if (bytes > MB && (bytes > max / 2 || !isFree(bytes + max / 10))) {
            throw new IllegalStateException(what + " needs about " + bytes / MB
                    + " MB, which the application's heap of " + max / MB + " MB cannot spare; " + cure);
        }
    }

    /**
     * The JVM counts garbage as used, so where it shows too little the room is tried with soft references. It clears
     * those before it would run out of memory.
     */
    private static boolean isFree(long bytes) {
        Runtime heap = Runtime.getRuntime();
        List<SoftReference<byte[]>> blocks = new ArrayList<>();
        try {
            for (long tried = 0;
                    tried + heap.maxMemory() - heap.totalMemory() + heap.freeMemory() < bytes;
                    tried += BLOCK_BYTES) {
                blocks.add(new SoftReference<>(new byte[BLOCK_BYTES]));
                if (blocks.get(0).refersTo(null)) {
                    return false;
                }
            }
            return true;
        } finally {
            blocks.forEach(Reference::clear);
        }
    }
}
