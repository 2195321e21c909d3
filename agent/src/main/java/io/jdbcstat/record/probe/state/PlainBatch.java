package io.jdbcstat.record.probe.state;

import io.jdbcstat.event.BatchPart;
import io.jdbcstat.event.Database;
import io.jdbcstat.event.StatementHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The texts added to a plain statement's batch, grouped, in bounded memory. */
public final class PlainBatch {
    private static final int MAX_TEXTS = 64;

    /** The entries whose place is remembered. Later update counts are shared out by entries. */
    private static final int MAX_ORDERED = 1 << 16;

    /** The statement's {@link ConnectionState#madeIn}, whose field this takes meanwhile. */
    public final @Nullable Database madeIn;

    public final List<StatementHandle> texts = new ArrayList<>();
    public final long[] entries = new long[MAX_TEXTS + 1];
    public final long[] literals = new long[MAX_TEXTS + 1];
    private long size;
    private byte[] order = new byte[16];

    public PlainBatch(@Nullable Object inField) {
        this.madeIn = inField instanceof Database database ? database : null;
    }

    public void add(StatementHandle handle, long literalClass, StatementHandle other) {
        int index = indexOf(handle);
        if (index == texts.size()) {
            index = Math.min(index, MAX_TEXTS);
            if (index == texts.size()) {
                texts.add(index == MAX_TEXTS ? other : handle);
            }
        }
        entries[index]++;
        literals[index] |= literalClass;
        if (size < MAX_ORDERED) {
            if (size == order.length) {
                order = Arrays.copyOf(order, 2 * order.length);
            }
            order[(int) size] = (byte) index;
        }
        size++;
    }

    public long size() {
        return size;
    }

    /** A driver does not tell which entry took the time, so each has an equal share. */
    public double shareOfTime(int text) {
        return (double) entries[text] / (double) size;
    }

    /** Immutable, so that another thread may read it. */
    public List<BatchPart> parts() {
        BatchPart[] parts = new BatchPart[texts.size()];
        for (int text = 0; text < parts.length; text++) {
            parts[text] = new BatchPart(texts.get(text), shareOfTime(text));
        }
        return List.of(parts);
    }

    /** The rows of each text, from the rows of each entry. */
    public long[] share(long[] counts) {
        long[] rows = new long[texts.size()];
        long[] unordered = entries.clone();
        int ordered = (int) Math.min(size, MAX_ORDERED);
        long rowsLeft = 0;
        for (int i = 0; i < Math.max(ordered, counts.length); i++) {
            long count = i < counts.length ? counts[i] : 0;
            if (i < ordered) {
                rows[order[i]] += count;
                unordered[order[i]]--;
            } else {
                rowsLeft += count;
            }
        }
        long entriesLeft = size - ordered;
        for (int text = 0; text < rows.length && entriesLeft > 0; text++) {
            long part = Math.round((double) rowsLeft * unordered[text] / entriesLeft);
            rows[text] += part;
            rowsLeft -= part;
            entriesLeft -= unordered[text];
        }
        return rows;
    }

    private int indexOf(StatementHandle handle) {
        int index = 0;
        while (index < texts.size() && texts.get(index).key != handle.key) {
            index++;
        }
        return index;
    }
}
