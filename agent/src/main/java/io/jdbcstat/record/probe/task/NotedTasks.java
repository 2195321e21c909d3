package io.jdbcstat.record.probe.task;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * The notes on tasks that wait to run, by identity, bounded and without a lock. Wrapping each task would be simpler, but
 * breaks priority queues, {@code remove} and casts; a field cannot be added after an attach.
 *
 * <p>A bucket is a list, newest first. Notes are added only at its head and only spent ones are skipped, so a race can
 * bring a spent note back, but cannot lose a live one.
 */
@SuppressWarnings("ReferenceEquality")
final class NotedTasks {
    static final int BUCKETS = 1 << 14;
    static final int MAX_SHARING = 3 * BUCKETS;

    /** Only one object that many requests hand over makes a list so long. */
    static final int MAX_LIST = 1024;

    /** So many cover the table once. */
    static final int SWEEPS = 64;

    private static final int CLASS_SLOTS = 1 << 12;

    private final AtomicReferenceArray<@Nullable Note> buckets = new AtomicReferenceArray<>(BUCKETS);

    /** The notes that came to a bucket which was not empty. The others need no count to be bounded. */
    private final AtomicInteger sharing = new AtomicInteger();

    /** An object's first identity hash is a call into the JVM. This spares it the classes that never had a note. */
    private final boolean[] classesNoted = new boolean[CLASS_SLOTS];

    private int sweptUpTo;

    /** Returns false if there is no room. */
    boolean add(Object key, Note note) {
        int slot = slotOfClass(key);
        if (!classesNoted[slot]) {
            classesNoted[slot] = true;
        }
        int bucket = bucketOf(key);
        Note head = buckets.get(bucket);
        if (head == null && buckets.compareAndSet(bucket, null, note)) {
            return true;
        }
        if (head != null && isSameTask(head, note, key) && head.addHold()) {
            return true;
        }
        if (sharing.get() >= MAX_SHARING || lengthOf(head) >= MAX_LIST) {
            return false;
        }
        sharing.incrementAndGet();
        note.sharesBucket = true;
        do {
            note.next = buckets.get(bucket);
        } while (!buckets.compareAndSet(bucket, note.next, note));
        return true;
    }

    private static boolean isSameTask(Note old, Note added, Object key) {
        return added.kind == Note.Kind.TASK
                && old.kind == added.kind
                && old.request == added.request
                && old.refersTo(key);
    }

    private static int lengthOf(@Nullable Note head) {
        int length = 0;
        for (Note note = head; note != null; note = note.next) {
            length++;
        }
        return length;
    }

    /** The oldest note for the key, as queues go. If it is a task's, the caller has taken one of its holds. */
    @Nullable
    Note forRun(Object key) {
        while (true) {
            Note note = find(key, true);
            if (note == null || note.kind != Note.Kind.TASK || takeHold(note, bucketOf(key))) {
                return note;
            }
        }
    }

    /** The newest note for the key, of which the caller has taken a hold. */
    @Nullable
    Note withdraw(Object key) {
        while (true) {
            Note note = find(key, false);
            if (note == null || takeHold(note, bucketOf(key))) {
                return note;
            }
        }
    }

    private @Nullable Note find(Object key, boolean oldest) {
        if (!classesNoted[slotOfClass(key)]) {
            return null;
        }
        int bucket = bucketOf(key);
        Note found = null;
        Note head;
        do {
            head = buckets.get(bucket);
            for (Note note = head; note != null && (oldest || found == null); note = note.next) {
                found = note.refersTo(key) && !note.isSpent() ? note : found;
            }
            // Another run of the same object may have taken this one's note, and left its own at the head.
        } while (found == null && head != buckets.get(bucket));
        return found;
    }

    private boolean takeHold(Note note, int bucket) {
        int left = note.takeHold();
        if (left == 0) {
            if (note.sharesBucket) {
                sharing.decrementAndGet();
            }
            dropSpent(bucket);
        }
        return left >= 0;
    }

    private void dropSpent(int bucket) {
        Note kept = buckets.get(bucket);
        while (kept != null && kept.isSpent()) {
            Note next = kept.next;
            kept = buckets.compareAndSet(bucket, kept, next) ? next : buckets.get(bucket);
        }
        while (kept != null) {
            Note next = kept.next;
            if (next != null && next.isSpent()) {
                kept.next = next.next;
            } else {
                kept = next;
            }
        }
    }

    /**
     * In the next few buckets, takes the holds of the notes whose object was collected or whose request has lapsed. The
     * list has an entry for each hold. One thread only.
     */
    List<Note> sweep(long now) {
        List<Note> taken = new ArrayList<>();
        int first = sweptUpTo;
        sweptUpTo = (first + BUCKETS / SWEEPS) % BUCKETS;
        for (int bucket = first; bucket < first + BUCKETS / SWEEPS; bucket++) {
            for (Note note = buckets.get(bucket); note != null; note = note.next) {
                boolean stale = note.refersTo(null) || Tasks.hasLapsed(note.request, now);
                while (stale && takeHold(note, bucket)) {
                    taken.add(note);
                }
            }
        }
        return taken;
    }

    private static int slotOfClass(Object key) {
        return System.identityHashCode(key.getClass()) & (CLASS_SLOTS - 1);
    }

    private static int bucketOf(Object key) {
        return System.identityHashCode(key) & (BUCKETS - 1);
    }
}
