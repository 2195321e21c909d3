package io.jdbcstat.record.probe.entry;

import io.jdbcstat.event.Request;
import java.lang.ref.WeakReference;
import java.lang.reflect.Method;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * The HTTP requests that a server may come back to, by the server's own object for the request. An
 * attribute of the request would be simpler, but the application would see it. Many are never asked for again, so the
 * table has a fixed size, and a full bucket overwrites its entries in turn.
 */
final class PausedRequests {
    private static final int BUCKETS = 1024;
    private static final int BUCKET_SIZE = 8;
    private static final int MAX_WRAPPERS = 64;

    private static final class Paused extends WeakReference<Object> {
        final Request ours;

        Paused(Object request, Request ours) {
            super(request);
            this.ours = ours;
        }
    }

    /** {@code ServletRequestWrapper.getRequest}. The value hangs on its class, so it pins no loader. */
    private static final class Unwrappers extends ClassValue<Optional<Method>> {
        @Override
        protected Optional<Method> computeValue(Class<?> type) {
            for (Class<?> part = type; part != null; part = part.getSuperclass()) {
                if (part.getName().endsWith(".servlet.ServletRequestWrapper")) {
                    try {
                        return Optional.of(part.getMethod("getRequest"));
                    } catch (NoSuchMethodException notTheStandardOne) {
                        break;
                    }
                }
            }
            return Optional.empty();
        }
    }

    private final AtomicReferenceArray<@Nullable Paused> slots = new AtomicReferenceArray<>(BUCKETS * BUCKET_SIZE);
    private final AtomicIntegerArray turns = new AtomicIntegerArray(BUCKETS);
    private final Unwrappers unwrappers = new Unwrappers();

    void put(Object request, Request ours) throws ReflectiveOperationException {
        Object key = innermost(request);
        // Some servers use one object for request after request.
        remove(key);
        Paused paused = new Paused(key, ours);
        int bucket = bucketOf(key);
        for (int at = bucket * BUCKET_SIZE; at < (bucket + 1) * BUCKET_SIZE; at++) {
            Paused old = slots.get(at);
            if ((old == null || old.refersTo(null)) && slots.compareAndSet(at, old, paused)) {
                return;
            }
        }
        slots.set(bucket * BUCKET_SIZE + (turns.getAndIncrement(bucket) & (BUCKET_SIZE - 1)), paused);
    }

    @Nullable
    Request take(Object request) throws ReflectiveOperationException {
        return remove(innermost(request));
    }

    private @Nullable Request remove(Object key) {
        int bucket = bucketOf(key);
        for (int at = bucket * BUCKET_SIZE; at < (bucket + 1) * BUCKET_SIZE; at++) {
            Paused paused = slots.get(at);
            if (paused != null && paused.refersTo(key)) {
                slots.compareAndSet(at, paused, null);
                return paused.ours;
            }
        }
        return null;
    }

    /** Each dispatch wraps the request anew. */
    private Object innermost(Object request) throws ReflectiveOperationException {
        Object inner = request;
        for (int depth = 0; depth < MAX_WRAPPERS; depth++) {
            Method unwrap = unwrappers.get(inner.getClass()).orElse(null);
            Object next = unwrap == null ? null : unwrap.invoke(inner);
            if (next == null) {
                break;
            }
            inner = next;
        }
        return inner;
    }

    private static int bucketOf(Object key) {
        return System.identityHashCode(key) & (BUCKETS - 1);
    }
}
