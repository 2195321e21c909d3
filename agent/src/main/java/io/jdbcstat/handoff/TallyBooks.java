package io.jdbcstat.handoff;

import java.util.Iterator;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** Every thread's {@link TallyBook}, within one budget. A thread that gets no tally weights its samples instead. */
public final class TallyBooks {
    private static final int TALLY_BYTES = 80;
    private static final int MAX_BYTES = 4_000_000;
    private static final long OPEN_NANOS = 20_000_000_000L;

    /** A thread that was counting just as its book closed has this long to finish. */
    private static final long GRACE_NANOS = 5_000_000_000L;

    private final ConcurrentLinkedQueue<TallyBook> books = new ConcurrentLinkedQueue<>();
    private final AtomicInteger bytes = new AtomicInteger();

    public boolean hasRoom() {
        return bytes.get() < MAX_BYTES;
    }

    public TallyBook open(long now) {
        TallyBook book = new TallyBook(now);
        books.add(book);
        return book;
    }

    /** The book's own thread only. */
    public Tally add(TallyBook book, Series series) {
        // A text that the table does not hold may be kept alive by this tally alone.
        int cost = TALLY_BYTES;
        if (series.entry == null && !series.tallied) {
            series.tallied = true;
            cost += series.bytes();
        }
        bytes.addAndGet(cost);
        return book.add(series, cost);
    }

    /** Aggregator only. */
    public void forEach(Consumer<Tally> action) {
        for (TallyBook book : books) {
            forEach(book, action);
        }
    }

    /** Closes old books, and forgets them after a last look. Aggregator only. */
    public void expire(long now, Consumer<Tally> lastLook) {
        for (Iterator<TallyBook> all = books.iterator(); all.hasNext(); ) {
            TallyBook book = all.next();
            long age = now - book.openedAt;
            if (book.closed && age > OPEN_NANOS + GRACE_NANOS) {
                forEach(book, lastLook);
                all.remove();
                book.release();
                bytes.addAndGet(-book.bytes);
            } else if (age > OPEN_NANOS) {
                book.closed = true;
            }
        }
    }

    public long bytes() {
        return bytes.get();
    }

    private static void forEach(TallyBook book, Consumer<Tally> action) {
        for (Tally tally : book.slots) {
            if (tally != null) {
                action.accept(tally);
            }
        }
    }
}
