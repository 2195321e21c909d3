package io.jdbcstat.probe;

import io.jdbcstat.handoff.Series;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The texts added to a plain statement's batch, grouped, in bounded memory. */
final class PlainBatch {
    private static final int MAX_TEXTS = 64;

    /** The entries whose place is remembered. Later update counts are shared out by entries. */
    private static final int MAX_ORDERED = 1 << 16;

    final List<Series> texts = new ArrayList<>();
    final long[] entries = new long[MAX_TEXTS + 1];
    long size;

    private byte[] order = new byte[16];

    void add(Series series, Series other) {
        int index = indexOf(series);
        if (index == texts.size()) {
            index = Math.min(index, MAX_TEXTS);
            if (index == texts.size()) {
                texts.add(index == MAX_TEXTS ? other : series);
            }
        }
        entries[index]++;
        if (size < MAX_ORDERED) {
            if (size == order.length) {
                order = Arrays.copyOf(order, 2 * order.length);
            }
            order[(int) size] = (byte) index;
        }
        size++;
    }

    /** The rows of each text. */
    long[] share(UpdateCounts counts) {
        long[] rows = new long[texts.size()];
        long[] unordered = entries.clone();
        int ordered = (int) Math.min(size, MAX_ORDERED);
        for (int i = 0; i < ordered; i++) {
            rows[order[i]] += counts.rows(i);
            unordered[order[i]]--;
        }
        long rowsLeft = counts.sumFrom(ordered);
        long entriesLeft = size - ordered;
        for (int text = 0; text < rows.length && entriesLeft > 0; text++) {
            long part = Math.round((double) rowsLeft * unordered[text] / entriesLeft);
            rows[text] += part;
            rowsLeft -= part;
            entriesLeft -= unordered[text];
        }
        return rows;
    }

    private int indexOf(Series series) {
        int index = 0;
        while (index < texts.size() && texts.get(index).key != series.key) {
            index++;
        }
        return index;
    }
}
