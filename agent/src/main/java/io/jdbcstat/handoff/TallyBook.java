package io.jdbcstat.handoff;

import org.jspecify.annotations.Nullable;

/** One thread's tallies: an open-addressed table that the thread fills and the aggregator reads. */
public final class TallyBook {
    private static final int FIRST_SLOTS = 8;

    /** Set by the aggregator; the thread then starts a new book. That is how stale series and dead threads go. */
    public volatile boolean closed;

    final long openedAt;

    /** What the book has taken from the budget. */
    volatile int bytes;

    private int size;

    volatile @Nullable Tally[] slots = new Tally[FIRST_SLOTS];

    TallyBook(long openedAt) {
        this.openedAt = openedAt;
    }

    @SuppressWarnings("ReferenceEquality")
    public @Nullable Tally find(Series series) {
        @Nullable Tally[] table = slots;
        for (int slot = (int) series.key; ; slot++) {
            Tally tally = table[slot & (table.length - 1)];
            if (tally == null || tally.series == series) {
                return tally;
            }
        }
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // one writer
    Tally add(Series series, int cost) {
        int grown = size + 1;
        @Nullable Tally[] table = slots;
        if (2 * grown > table.length) {
            table = new Tally[2 * table.length];
            for (Tally tally : slots) {
                if (tally != null) {
                    insert(table, tally);
                }
            }
        }
        Tally tally = new Tally(series);
        insert(table, tally);
        slots = table;
        size = grown;
        bytes = bytes + cost;
        return tally;
    }

    /** A thread that has gone quiet still refers to its closed book, which must not keep any text alive. */
    void release() {
        slots = new Tally[FIRST_SLOTS];
    }

    private static void insert(@Nullable Tally[] table, Tally tally) {
        int slot = (int) tally.series.key;
        while (table[slot & (table.length - 1)] != null) {
            slot++;
        }
        table[slot & (table.length - 1)] = tally;
    }
}
