package io.jdbcstat.record.probe.statement;

import io.jdbcstat.event.CalledSubject;
import io.jdbcstat.event.Context;
import io.jdbcstat.event.StatementHandle;
import io.jdbcstat.record.probe.state.ThreadState;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * Finds a {@link Context} without a lock. The tables are racy and lossy: a context that was overwritten is made again,
 * at the price of a stack.
 *
 * <p>Most applications prepare from the same String object each time. Between two uses of a statement its lines leave
 * the processor's caches, so the first table leads from that object to the context in one step.
 */
@SuppressWarnings({"ArrayRecordComponent", "ReferenceEquality", "StringEquality"}) // a record: see JdbcProbe
public record Contexts(
        @Nullable Context[] byConstant, @Nullable Context[] bySubject) {
    private static final int CONSTANT_SLOTS = 1 << 12;
    private static final int SLOTS = 1 << 14;
    private static final int WAYS = 4;

    /** With what the aggregator keeps for it. */
    private static final int CONTEXT_BYTES = 200;

    /** Outside requests a context is only a hint, and statements in random order have very many. */
    private static final int MAX_OUTSIDE_REQUESTS = 128;

    public static Contexts create() {
        return new Contexts(new Context[CONSTANT_SLOTS], new Context[SLOTS]);
    }

    /** Null unless this very String has been here before. */
    public @Nullable Context ofConstant(String sql, int where) {
        int slot = constantSlot(sql, where);
        Context first = byConstant[slot];
        if (isOf(first, sql, where)) {
            return first;
        }
        Context second = byConstant[slot ^ 1];
        return isOf(second, sql, where) ? second : null;
    }

    private static boolean isOf(@Nullable Context context, String sql, int where) {
        return context != null && context.constant == sql && context.where == where && !context.retired;
    }

    private static int constantSlot(String sql, int where) {
        return (((sql.hashCode() + where) * 0x9E3779B9) >>> 16) & (CONSTANT_SLOTS - 1);
    }

    /** Does nothing unless the text is the statement's constant, and has a free slot. */
    public void noteConstant(String sql, Context context) {
        int home = constantSlot(sql, context.where);
        for (int way = 0; way < 2 && context.statement().constant == sql; way++) {
            Context present = byConstant[home ^ way];
            if (present == context) {
                return;
            }
            if (present == null || present.retired) {
                context.constant = sql;
                byConstant[home ^ way] = context;
                return;
            }
        }
    }

    public Context of(ThreadState thread, CalledSubject subject, int where) {
        int home = (int) (subject.key >>> 32) + ((where * 0x9E3779B9) >>> 16);
        for (int way = 0; way < WAYS; way++) {
            Context known = bySubject[(home + way) & (SLOTS - 1)];
            if (known != null && known.where == where && known.subject == subject && !known.retired) {
                return known;
            }
        }
        return add(thread, subject, where, home);
    }

    private Context add(ThreadState thread, CalledSubject subject, int where, int home) {
        if (where != 0 && subject.contextsMade >= MAX_OUTSIDE_REQUESTS && thread.endpoint() == null) {
            return of(thread, subject, 0);
        }
        Context added = new Context(subject, where);
        subject.contextsMade = Math.min(MAX_OUTSIDE_REQUESTS, subject.contextsMade + 1);
        int chosen = thread.nextChance() & (WAYS - 1);
        for (int way = WAYS - 1; way >= 0; way--) {
            Context present = bySubject[(home + way) & (SLOTS - 1)];
            chosen = present == null || present.retired ? way : chosen;
        }
        VarHandle.releaseFence();
        bySubject[(home + chosen) & (SLOTS - 1)] = added;
        return added;
    }

    /** Drops the contexts of statements that have lost their rows, and with {@code all} every one. Aggregator only. */
    public void sweep(boolean all) {
        sweep(byConstant, all);
        sweep(bySubject, all);
    }

    private static void sweep(@Nullable Context[] table, boolean all) {
        for (int slot = 0; slot < table.length; slot++) {
            Context context = table[slot];
            if (context != null && (all || (context.subject instanceof StatementHandle handle && handle.retired))) {
                context.retire();
                table[slot] = null;
            }
        }
    }

    public long bytes() {
        long bytes = (long) Integer.BYTES * (CONSTANT_SLOTS + SLOTS);
        for (Context context : bySubject) {
            bytes += context == null ? 0 : CONTEXT_BYTES;
        }
        return bytes;
    }
}
