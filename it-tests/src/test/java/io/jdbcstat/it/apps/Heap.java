package io.jdbcstat.it.apps;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;

/** Measures a fixture's own heap. */
public final class Heap {
    private Heap() {}

    /** Under these options a collection leaves nothing dead behind, so that a measure is exact. */
    public static String[] flags() {
        return new String[] {"-XX:+UseSerialGC", "-XX:MarkSweepAlwaysCompactCount=1", "-XX:SoftRefLRUPolicyMSPerMB=0"};
    }

    /** As the collection left it, whatever other threads have allocated since. */
    public static long liveBytes() {
        System.gc();
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                .sum();
    }
}
