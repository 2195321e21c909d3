package io.jdbcstat.record.probe.state;

import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * A map that never locks, calls no method of its keys, and lets them go. Each bucket is an immutable chain that is
 * replaced whole. The JDK's concurrent maps lock a bin to write, which an application's thread must not do.
 */
public final class WeakIdentityMap<V> {
    private static final int PURGED_AT_ONCE = 2048;

    private record Link<V>(
            WeakReference<Object> key, V value, @Nullable Link<V> next) {}

    private final AtomicReferenceArray<@Nullable Link<V>> buckets;
    private int purgeCursor;

    /** {@code bucketCount}: a power of two. */
    public WeakIdentityMap(int bucketCount) {
        buckets = new AtomicReferenceArray<>(bucketCount);
    }

    public @Nullable V get(Object key) {
        return find(buckets.get(bucketOf(key)), key);
    }

    /** Returns the value that is in the map afterwards. */
    public V putIfAbsent(Object key, V value) {
        int bucket = bucketOf(key);
        WeakReference<Object> reference = new WeakReference<>(key);
        while (true) {
            Link<V> head = buckets.get(bucket);
            V present = find(head, key);
            if (present != null) {
                return present;
            }
            if (buckets.compareAndSet(bucket, head, new Link<>(reference, value, without(head, null)))) {
                return value;
            }
        }
    }

    void remove(Object key) {
        removeFrom(bucketOf(key), key);
    }

    /** Drops collected keys from the next few buckets. One thread only. */
    public void purgeSome() {
        for (int i = 0; i < Math.min(PURGED_AT_ONCE, buckets.length()); i++) {
            removeFrom(purgeCursor++ & (buckets.length() - 1), null);
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private void removeFrom(int bucket, @Nullable Object key) {
        while (true) {
            Link<V> head = buckets.get(bucket);
            Link<V> rest = without(head, key);
            if (rest == head || buckets.compareAndSet(bucket, head, rest)) {
                return;
            }
        }
    }

    private static <V> @Nullable V find(@Nullable Link<V> head, Object key) {
        for (Link<V> link = head; link != null; link = link.next) {
            if (link.key.refersTo(key)) {
                return link.value;
            }
        }
        return null;
    }

    /** The chain less this key and the collected ones; the same chain if it has neither. */
    private static <V> @Nullable Link<V> without(@Nullable Link<V> head, @Nullable Object key) {
        Link<V> firstGone = head;
        while (firstGone != null && !isGone(firstGone, key)) {
            firstGone = firstGone.next;
        }
        if (firstGone == null) {
            return head;
        }
        Link<V> kept = null;
        for (Link<V> link = head; link != null; link = link.next) {
            if (!isGone(link, key)) {
                kept = new Link<>(link.key, link.value, kept);
            }
        }
        return kept;
    }

    private static boolean isGone(Link<?> link, @Nullable Object key) {
        return link.key.refersTo(key) || link.key.refersTo(null);
    }

    private int bucketOf(Object key) {
        return System.identityHashCode(key) & (buckets.length() - 1);
    }
}
