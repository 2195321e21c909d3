package io.jdbcstat.record.probe.request;

import io.jdbcstat.event.Endpoint;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** One {@link Endpoint} for each name. */
public final class Endpoints {
    private static final int MAX_NAME_CHARS = 300;
    private static final int MAX_SLOTS = 1 << 16;

    private static final int WAYS = 8;

    // A lossy cache: rows are found by key, so a second object for one name does no harm.
    private final AtomicReferenceArray<@Nullable Endpoint> byName;

    Endpoints(int max) {
        byName = new AtomicReferenceArray<>(Math.min(MAX_SLOTS, Math.max(1 << 8, Integer.highestOneBit(max))));
    }

    /** Whether an endpoint of another kind has lately had this name. */
    public boolean isTaken(String kind, String name) {
        for (int way = 0; way < WAYS; way++) {
            Endpoint known = byName.get((homeOf(name) + way) & (byName.length() - 1));
            if (known != null && known.name.equals(name) && !known.kind.equals(kind)) {
                return true;
            }
        }
        return false;
    }

    private static int homeOf(String name) {
        return (name.hashCode() * 0x9E3779B9) >>> 16;
    }

    Endpoint named(String kind, String fullName) {
        String name = fullName.length() <= MAX_NAME_CHARS ? fullName : fullName.substring(0, MAX_NAME_CHARS);
        int home = homeOf(name);
        int free = home;
        for (int way = WAYS - 1; way >= 0; way--) {
            Endpoint known = byName.get((home + way) & (byName.length() - 1));
            if (known == null) {
                free = home + way;
            } else if (known.name.equals(name) && known.kind.equals(kind)) {
                return known;
            }
        }
        Endpoint added = new Endpoint(kind, name);
        byName.set(free & (byName.length() - 1), added);
        return added;
    }
}
