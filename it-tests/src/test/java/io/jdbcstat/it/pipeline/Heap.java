package io.jdbcstat.it.pipeline;

import java.lang.management.ManagementFactory;

final class Heap {
    private Heap() {}

    /** The bytes that the last of a few full collections left. */
    static long retained() {
        for (int i = 0; i < 3; i++) {
            System.gc();
        }
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .map(pool -> pool.getCollectionUsage())
                .filter(usage -> usage != null)
                .mapToLong(usage -> usage.getUsed())
                .sum();
    }
}
