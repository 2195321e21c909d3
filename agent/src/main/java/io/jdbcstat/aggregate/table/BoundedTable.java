package io.jdbcstat.aggregate.table;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Rows, bounded in number and in bytes.
 *
 * <p>When either bound is passed, the least used 5% are folded into {@code <other>}, so sums stay true. Usage is halved
 * every ten minutes. pg_stat_statements decays it at each eviction instead, which lets a long flood of one-off texts
 * wear down a busy row; by the clock it cannot.
 */
public final class BoundedTable<R extends Row<R, ?>> {
    private static final int EVICTED_PERCENT = 5;
    private static final double DECAY_PER_MINUTE = Math.pow(0.5, 0.1);

    private static final class LeastUsedFirst implements Comparator<Row<?, ?>> {
        @Override
        public int compare(Row<?, ?> a, Row<?, ?> b) {
            int byUsage = Double.compare(a.usage, b.usage);
            return byUsage != 0 ? byUsage : Long.compare(a.order, b.order);
        }
    }

    private final Long2ObjectHashMap<R> rows = new Long2ObjectHashMap<>();
    private final long otherKey;
    private final Supplier<R> newOther;
    private int maxRows;
    private long maxBytes;

    private long bytes;
    private long added;
    private long evicted;

    BoundedTable(int maxRows, long maxBytes, long otherKey, Supplier<R> newOther) {
        this.maxRows = maxRows;
        this.maxBytes = maxBytes;
        this.otherKey = otherKey;
        this.newOther = newOther;
    }

    void allowAtLeast(int moreRows, long moreBytes) {
        maxRows = Math.max(maxRows, moreRows);
        maxBytes = Math.max(maxBytes, moreBytes);
    }

    public @Nullable R get(long key) {
        return rows.get(key);
    }

    R other() {
        R other = rows.get(otherKey);
        return other != null ? other : add(otherKey, newOther.get());
    }

    /** The table may now be over its bounds, until {@link #evictIfFull}. */
    R add(long key, R row) {
        row.tableKey = key;
        row.order = added++;
        rows.put(key, row);
        weigh(row);
        return row;
    }

    /** For a row that may have grown. */
    public void weigh(R row) {
        long now = row.bytes();
        bytes += now - row.chargedBytes;
        row.chargedBytes = now;
    }

    /** Returns whether it evicted any. */
    boolean evictIfFull() {
        if (rows.size() <= maxRows && bytes <= maxBytes) {
            return false;
        }
        R other = other();
        List<R> candidates = rows();
        candidates.sort(new LeastUsedFirst());
        long rowsWanted = maxRows - (long) maxRows * EVICTED_PERCENT / 100;
        long bytesWanted = maxBytes - maxBytes * EVICTED_PERCENT / 100;
        List<R> leaving = new ArrayList<>();
        for (R row : candidates) {
            if (rows.size() <= rowsWanted && bytes <= bytesWanted) {
                break;
            }
            if (row.tableKey != otherKey) {
                remove(row);
                leaving.add(row);
            }
        }
        other.absorb(leaving);
        evicted += leaving.size();
        weigh(other);
        return true;
    }

    public void remove(R row) {
        rows.remove(row.tableKey);
        bytes -= row.chargedBytes;
        row.retire();
    }

    void clear() {
        for (R row : rows()) {
            remove(row);
        }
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

    void closeMinute() {
        for (R row : rows.values()) {
            row.closeMinute();
            row.usage *= DECAY_PER_MINUTE;
            weigh(row);
        }
    }

    public long evicted() {
        return evicted;
    }

    public long bytes() {
        return bytes;
    }
}
