package io.jdbcstat.table;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The rows, bounded in number and in bytes.
 *
 * <p>When either bound is passed, the least used 5% are folded into {@code <other>}, so sums stay true. Usage is calls,
 * halved every ten minutes. pg_stat_statements decays it at each eviction instead, which lets a long flood of one-off
 * texts wear down a busy row; by the clock it cannot.
 *
 * @param <R> the owner's kind of row
 */
public final class StatementTable<R extends Row> {
    /** The key of {@code <other>}. */
    public static final long OTHER = 0;

    private static final int BYTES_PER_ROW = 4800;
    private static final long MIN_BYTES = 24_000_000;
    private static final int EVICTED_PERCENT = 5;
    private static final double DECAY_PER_MINUTE = Math.pow(0.5, 0.1);

    private static final class LeastUsedFirst implements Comparator<Row> {
        @Override
        public int compare(Row a, Row b) {
            int byUsage = Double.compare(a.usage, b.usage);
            return byUsage != 0 ? byUsage : Long.compare(a.order, b.order);
        }
    }

    private final Long2ObjectHashMap<R> rows = new Long2ObjectHashMap<>();
    private final StackPool stacks = new StackPool();
    private final Supplier<R> newOther;
    private final int maxRows;
    private final long maxBytes;
    private long bytes;
    private long added;
    private long evicted;

    public StatementTable(int maxRows, Supplier<R> newOther) {
        this.maxRows = maxRows;
        this.maxBytes = Math.max(MIN_BYTES, (long) maxRows * BYTES_PER_ROW);
        this.newOther = newOther;
    }

    public @Nullable R get(long key) {
        return rows.get(key);
    }

    public R other() {
        R other = rows.get(OTHER);
        return other != null ? other : add(OTHER, newOther.get());
    }

    /** The table may now be over its bounds, until {@link #evictIfFull}. */
    public R add(long key, R row) {
        row.tableKey = key;
        row.order = added++;
        rows.put(key, row);
        weigh(row);
        return row;
    }

    /** Counts calls towards keeping the row, which may have grown. */
    public void used(R row, double calls) {
        row.usage += calls;
        weigh(row);
    }

    public void seen(R row, long nowMs) {
        row.lastSeenMs = nowMs;
    }

    public boolean isFull() {
        return rows.size() > maxRows || bytes > maxBytes;
    }

    public void evictIfFull() {
        if (!isFull()) {
            return;
        }
        R other = other();
        List<R> candidates = rows();
        candidates.sort(new LeastUsedFirst());
        long rowsWanted = maxRows - (long) maxRows * EVICTED_PERCENT / 100;
        long bytesWanted = maxBytes - maxBytes * EVICTED_PERCENT / 100;
        for (R row : candidates) {
            if (rows.size() <= rowsWanted && bytes <= bytesWanted) {
                break;
            }
            if (row.tableKey != OTHER) {
                other.absorb(row);
                remove(row, other);
                evicted++;
            }
        }
        weigh(other);
    }

    public void remove(R row, @Nullable R foldedInto) {
        rows.remove(row.tableKey);
        bytes -= row.chargedBytes;
        row.retire(foldedInto);
    }

    public void clear() {
        for (R row : rows()) {
            remove(row, null);
        }
        stacks.clear();
        evicted = 0;
    }

    /** A copy, so the table may change while it is walked. */
    public List<R> rows() {
        List<R> all = new ArrayList<>(rows.size());
        for (R row : rows.values()) {
            all.add(row);
        }
        return all;
    }

    /** Ends the row's minute; see {@link MinuteWindows}. */
    void closeMinute(Row row) {
        row.closeMinute();
        row.usage *= DECAY_PER_MINUTE;
        weigh(row);
    }

    /** Frees the pool of the stacks that no row holds any more, if it is full. */
    public void compactStacks() {
        if (stacks.isFull()) {
            stacks.clear();
            for (R row : rows.values()) {
                row.keepStacks(stacks);
            }
        }
    }

    public StackPool stacks() {
        return stacks;
    }

    public long evicted() {
        return evicted;
    }

    public long bytes() {
        return bytes + stacks.bytes();
    }

    private void weigh(Row row) {
        long now = row.bytes();
        bytes += now - row.chargedBytes;
        row.chargedBytes = now;
    }
}
