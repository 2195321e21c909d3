package io.jdbcstat.record.probe.request;

import io.jdbcstat.event.Endpoint;
import io.jdbcstat.event.StatementHandle;
import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** One {@link Endpoint} for each name, and one subject for each of its statements that had to be counted. */
public final class Endpoints {
    private static final int MAX_NAME_CHARS = 300;
    private static final int MAX_SLOTS = 1 << 16;
    private static final int SENT_SLOTS = 1 << 11;
    private static final int WAYS = 8;

    // Both are lossy caches: rows are found by key, so a second object for one name does no harm.
    private final AtomicReferenceArray<@Nullable Endpoint> byName;
    private final AtomicReferenceArray<@Nullable WeakReference<Endpoint.Sent>> sent =
            new AtomicReferenceArray<>(SENT_SLOTS);

    Endpoints(int max) {
        byName = new AtomicReferenceArray<>(Math.min(MAX_SLOTS, Math.max(1 << 8, Integer.highestOneBit(max))));
    }

    Endpoint named(String kind, String fullName) {
        String name = fullName.length() <= MAX_NAME_CHARS ? fullName : fullName.substring(0, MAX_NAME_CHARS);
        int home = (name.hashCode() * 0x9E3779B9) >>> 16;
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

    /** Held weakly: it lives as long as the aggregator watches its tally. */
    Endpoint.Sent sent(Endpoint endpoint, StatementHandle statement) {
        long key = Endpoint.Sent.keyOf(endpoint, statement);
        int free = (int) key;
        for (int way = WAYS - 1; way >= 0; way--) {
            WeakReference<Endpoint.Sent> reference = sent.get(((int) key + way) & (SENT_SLOTS - 1));
            Endpoint.Sent known = reference == null ? null : reference.get();
            if (known == null) {
                free = (int) key + way;
            } else if (known.key == key) {
                return known;
            }
        }
        Endpoint.Sent added = new Endpoint.Sent(endpoint, statement);
        sent.set(free & (SENT_SLOTS - 1), new WeakReference<>(added));
        return added;
    }
}
