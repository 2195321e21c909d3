package io.jdbcstat.record.probe.statement;

import io.jdbcstat.event.Database;
import io.jdbcstat.event.Flag;
import io.jdbcstat.event.Keys;
import io.jdbcstat.event.StatementHandle;
import io.jdbcstat.event.queue.ParcelQueues;
import io.jdbcstat.record.probe.state.ThreadState;
import io.jdbcstat.sql.NormalisedSql;
import io.jdbcstat.sql.Normaliser;
import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Finds the {@link StatementHandle} for a text without a lock. The tables are racy and lossy: a miss makes a second
 * handle for the same row, which the aggregator retires.
 *
 * <p>The tables hold the handles of rows, whose memory the table of rows bounds, and those made since the last sweep,
 * which have a budget of their own. Past that budget a new text counts as {@code <other>}.
 */
@SuppressWarnings("ArrayRecordComponent") // a record, so that the JIT takes the tables for constants
public record HandleCache(
        @Nullable PreparedText[] byText,
        @Nullable StatementHandle[] byKey,
        StatementHandle other,
        AtomicLong newBytes,
        long maxNewBytes,
        Flag overflowed,
        ParcelQueues queues) {
    private static final int WAYS = 4;

    private static final int MAX_CONSTANT_CHARS = 4096;
    private static final int MIN_SLOTS = 1 << 14;
    private static final int MAX_SLOTS = 1 << 21;
    private static final int SLOT_BYTES = 60;
    private static final int NEW_BYTES_PER_ROW = 800;
    private static final int MIN_NEW_BYTES = 4_000_000;

    /** The handle of a text as the application passed it to a prepare. */
    public static final class PreparedText extends WeakReference<String> {
        private final int hash;
        private final StatementHandle handle;

        private PreparedText(String sql, StatementHandle handle) {
            super(sql);
            this.hash = sql.hashCode();
            this.handle = handle;
        }
    }

    public static HandleCache create(int maxRows, ParcelQueues queues) {
        int slots = Math.max(MIN_SLOTS, Integer.highestOneBit(Math.min(MAX_SLOTS / 4, maxRows)) * 4);
        long maxNewBytes = Math.max(MIN_NEW_BYTES, (long) maxRows * NEW_BYTES_PER_ROW);
        return new HandleCache(
                new PreparedText[slots],
                new StatementHandle[slots],
                StatementHandle.other(),
                new AtomicLong(),
                Math.min(maxNewBytes, Runtime.getRuntime().maxMemory() / 32),
                new Flag(),
                queues);
    }

    /** For a text that is likely to come again as it is. */
    public StatementHandle ofPrepared(ThreadState thread, String sql, Database database) {
        int home = ((sql.hashCode() + (int) database.key) * 0x9E3779B9) >>> 11;
        for (int way = 0; way < WAYS; way++) {
            PreparedText entry = byText[(home + way) & (byText.length - 1)];
            if (entry != null
                    && entry.hash == sql.hashCode()
                    && entry.handle.database.key == database.key
                    && !entry.handle.retired
                    && sql.equals(entry.get())) {
                if (entry.refersTo(sql)) {
                    noteConstant(sql, entry.handle);
                }
                return entry.handle;
            }
        }
        return addPrepared(thread, sql, database, home);
    }

    /** The same object has come twice. Its row pays for keeping it. */
    private static void noteConstant(String sql, StatementHandle handle) {
        if (handle.constant == null && handle.row != null && sql.length() <= MAX_CONSTANT_CHARS) {
            handle.constant = sql;
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private StatementHandle addPrepared(ThreadState thread, String sql, Database database, int home) {
        StatementHandle handle = ofText(thread, sql, database);
        int chosen = home + ((int) thread.nextRandom() & (WAYS - 1));
        for (int way = WAYS - 1; way >= 0; way--) {
            PreparedText entry = byText[(home + way) & (byText.length - 1)];
            if (entry == null || entry.refersTo(null) || entry.handle.retired) {
                chosen = home + way;
            }
        }
        if (handle != other) {
            byText[chosen & (byText.length - 1)] = new PreparedText(sql, handle);
        }
        return handle;
    }

    /** One pass over the text; a second only when its normalised form is new. */
    public StatementHandle ofText(ThreadState thread, String sql, Database database) {
        Normaliser normaliser = thread.normaliser();
        StatementHandle known =
                find(Keys.ofStatement(normaliser.fingerprint(sql, database.dialect), database.key, true));
        int literals = normaliser.literalsHash();
        thread.literals = literals == 0 ? 0 : 1L << ((literals * 0x9E3779B9) >>> 26);
        if (known != null) {
            return known;
        }
        return hasRoom() ? add(normaliser.normalise(sql, database.dialect), database, true) : other;
    }

    /** For a statement whose text we never saw. */
    public StatementHandle unknown(Database database) {
        return of(StatementHandle.UNKNOWN, database, true);
    }

    /** The same statement, run inside another. */
    public StatementHandle nested(StatementHandle top) {
        return top.key == other.key
                ? other
                : of(new NormalisedSql(top.queryId, top.text, top.kind), top.database, false);
    }

    private StatementHandle of(NormalisedSql sql, Database database, boolean toplevel) {
        StatementHandle known = find(Keys.ofStatement(sql.id(), database.key, toplevel));
        return known != null ? known : hasRoom() ? add(sql, database, toplevel) : other;
    }

    public @Nullable StatementHandle find(long key) {
        for (int way = 0; way < WAYS; way++) {
            StatementHandle handle = byKey[((int) key + way) & (byKey.length - 1)];
            if (handle != null && handle.key == key && !handle.retired) {
                return handle;
            }
        }
        return null;
    }

    private boolean hasRoom() {
        if (needsSweep()) {
            queues.wakeAggregator();
        }
        boolean room = newBytes.get() < maxNewBytes;
        if (!room) {
            overflowed.raise();
        }
        return room;
    }

    private StatementHandle add(NormalisedSql sql, Database database, boolean toplevel) {
        StatementHandle handle = new StatementHandle(sql, database, toplevel);
        newBytes.addAndGet(handle.bytes());
        VarHandle.releaseFence();
        put(handle);
        return handle;
    }

    /** Takes a free slot, else one whose handle has no row, else any. */
    public void put(StatementHandle handle) {
        int home = (int) handle.key;
        int chosen = home + (int) (handle.key >>> 62);
        for (int way = 0; way < WAYS; way++) {
            StatementHandle present = byKey[(home + way) & (byKey.length - 1)];
            if (present == null || present.retired || present.key == handle.key) {
                chosen = home + way;
                break;
            }
            chosen = present.row != null ? chosen : home + way;
        }
        byKey[chosen & (byKey.length - 1)] = handle;
    }

    public boolean needsSweep() {
        return newBytes.get() > maxNewBytes / 4;
    }

    /**
     * Drops every handle that has no row. Aggregator only.
     *
     * @param bytesBeforeDrain {@link #newBytes} as it was before the queues were last emptied
     */
    public void sweep(long bytesBeforeDrain) {
        for (int slot = 0; slot < byKey.length; slot++) {
            StatementHandle handle = byKey[slot];
            if (handle != null && retireIfRowless(handle)) {
                byKey[slot] = null;
            }
            PreparedText text = byText[slot];
            if (text != null && (retireIfRowless(text.handle) || text.refersTo(null))) {
                byText[slot] = null;
            }
        }
        newBytes.addAndGet(-bytesBeforeDrain);
    }

    private static boolean retireIfRowless(StatementHandle handle) {
        if (handle.row == null) {
            handle.retire();
        }
        return handle.retired;
    }

    /** With every slot taken. */
    public long bytes() {
        return (long) byKey.length * SLOT_BYTES + newBytes.get();
    }
}
