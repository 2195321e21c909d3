package io.jdbcstat.event;

import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * A few {@link Event}s of one thread and one request, in order and in a flat array: what travels through a queue.
 *
 * <p>A queue's offer touches more cache lines than all the rest of an execution, so a thread offers once for a request
 * and not once for each statement. To be complete, a read must then also see what is not queued yet. The aggregator
 * finds that parcel in its thread's state and reads it as far as it goes; its bookmark makes it read each event, and
 * each row of the last one, only once.
 */
public final class Parcel {
    /** What reads a parcel. */
    public interface Reader {
        void event(long header, Topic topic, long start, long nanos, long amount);

        /** What the last event has gained since it was read. */
        void gain(long header, Topic topic, long nanos, long amount);
    }

    public static final int CAPACITY = 12;
    public static final int BYTES = 520;

    private static final int WORDS = 4;
    private static final int START = 1;
    private static final int NANOS = 2;
    private static final int AMOUNT = 3;

    public final int threadNumber;

    /** Only for events outside a request. */
    public final @Nullable String threadName;

    /** Null for events outside any. */
    public final @Nullable Request request;

    private final long[] words = new long[CAPACITY * WORDS];
    private final Topic[] topics = new Topic[CAPACITY];

    // Written by the parcel's thread.
    private @Nullable Thread filler = Thread.currentThread();
    private int size;

    // The aggregator's bookmark.
    private int read;
    private long nanosRead;
    private long amountRead;

    public Parcel(int threadNumber, @Nullable Request request) {
        this(threadNumber, request, null);
    }

    public Parcel(int threadNumber, @Nullable Request request, @Nullable String threadName) {
        this.threadName = threadName;
        this.threadNumber = threadNumber;
        this.request = request;
    }

    public void add(long header, Topic topic, long start, long nanos, long amount) {
        int at = size * WORDS;
        words[at] = header;
        words[at + START] = start;
        words[at + NANOS] = nanos;
        words[at + AMOUNT] = amount;
        topics[size] = topic;
        VarHandle.releaseFence();
        size++;
    }

    public int size() {
        return size;
    }

    /** Adds to the last event. False if the parcel has gone, is another thread's, or no longer has that size. */
    @SuppressWarnings("ReferenceEquality")
    public boolean grow(int expectedSize, long nanos, long amount) {
        if (size != expectedSize || filler != Thread.currentThread()) {
            return false;
        }
        int at = (expectedSize - 1) * WORDS;
        words[at + NANOS] += nanos;
        words[at + AMOUNT] += amount;
        return true;
    }

    /** Its thread has given it away. */
    public void seal() {
        filler = null;
    }

    /** Whether the aggregator has all that it holds. */
    public boolean isRead() {
        int at = (read - 1) * WORDS;
        return read == size && (at < 0 || (words[at + NANOS] == nanosRead && words[at + AMOUNT] == amountRead));
    }

    /** Passes on what is new since the last call, and returns the number of new events. Aggregator only. */
    public int readWith(Reader reader) {
        int first = read;
        int end = size;
        VarHandle.acquireFence();
        if (first > 0) {
            int at = (first - 1) * WORDS;
            long nanos = words[at + NANOS] - nanosRead;
            long amount = words[at + AMOUNT] - amountRead;
            nanosRead += nanos;
            amountRead += amount;
            if ((nanos | amount) != 0) {
                reader.gain(words[at], topics[first - 1], nanos, amount);
            }
        }
        while (read < end) {
            int at = read * WORDS;
            nanosRead = words[at + NANOS];
            amountRead = words[at + AMOUNT];
            reader.event(words[at], topics[read++], words[at + START], nanosRead, amountRead);
        }
        return end - first;
    }
}
