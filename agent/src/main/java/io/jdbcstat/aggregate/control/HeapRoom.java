package io.jdbcstat.aggregate.control;

import io.jdbcstat.common.settings.Option;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.util.List;

/**
 * Asks before a reader takes much of the application's heap. Catching an OutOfMemoryError is too late: it may strike
 * the application's threads, and many JVMs are set to exit on the first.
 *
 * <p>It only reads the JVM's figures. Trying the room by allocating it would cause full collections, and clear the
 * application's soft references.
 */
public final class HeapRoom {
    private static final long MB = 1 << 20;

    /** A collector needs some room to work in. */
    private static final long LEFT_FREE = Math.max(2 * MB, Runtime.getRuntime().maxMemory() / 32);

    private static final long HEAP_WITHOUT_ROWS = 32 * MB;
    private static final long HEAP_FOR_A_ROW = 16 << 10;
    private static final long LEAST_ROWS = 1000;

    /** The refusal. Nothing was taken or changed. */
    public static final class Lacking extends IllegalStateException {
        private static final long serialVersionUID = 1;

        public Lacking(String message) {
            super(message);
        }
    }

    private HeapRoom() {}

    /**
     * How many rows a table may have. A snapshot, the metrics and the report each take room for every row, so a heap
     * under about 110 MB gets fewer than the default. A {@code max} above the default is the user's own choice.
     */
    public static int tableRows(int max) {
        long affordable = Math.max(LEAST_ROWS, (Runtime.getRuntime().maxMemory() - HEAP_WITHOUT_ROWS) / HEAP_FOR_A_ROW);
        return max > Option.DEFAULT_MAX ? max : (int) Math.min(max, affordable);
    }

    /**
     * Throws {@link Lacking} unless the heap {@link #has} this much.
     *
     * @param what begins the message, such as "the snapshot"
     * @param cure ends it
     */
    public static void require(long bytes, String what, String cure) {
        if (!has(bytes)) {
            throw new Lacking(what + " needs about " + bytes / MB + " MB, which the application's heap of "
                    + Runtime.getRuntime().maxMemory() / MB + " MB cannot spare; " + cure);
        }
    }

    /** Whether this much is at most half the heap, and leaves a little of it free. */
    static boolean has(long bytes) {
        Runtime heap = Runtime.getRuntime();
        long mayBeUsed = heap.maxMemory() - LEFT_FREE - bytes;
        if (bytes <= MB || bytes > heap.maxMemory() / 2) {
            return bytes <= MB;
        }
        return heap.totalMemory() - heap.freeMemory() <= mayBeUsed
                || (ModuleLayer.boot().findModule("java.management").isPresent() && Pools.inUse() <= mayBeUsed);
    }

    /** A class of its own, since the runtime may lack its module. */
    private static final class Pools {
        /**
         * The heap in use, less what is likely garbage: half of what the young generation has gained since its last
         * collection. Usually nearly all of that is, but not while an application fills a cache.
         */
        static long inUse() {
            List<MemoryPoolMXBean> pools = ManagementFactory.getMemoryPoolMXBeans().stream()
                    .filter(pool -> pool.getType() == MemoryType.HEAP)
                    .toList();
            long inUse = 0;
            for (MemoryPoolMXBean pool : pools) {
                long now = pool.getUsage().getUsed();
                MemoryUsage collected = pool.getCollectionUsage();
                // HotSpot gives its young pools no usage threshold. Without generations, all of the heap is young.
                boolean young = pools.size() == 1 || !pool.isUsageThresholdSupported();
                inUse += young && collected != null ? Math.min(now, (now + collected.getUsed()) / 2) : now;
            }
            return inUse;
        }
    }
}
