package io.jdbcstat.record.probe.state;

import io.jdbcstat.event.Context;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The first statements with which a connection's transaction has written or locked. The connection's thread writes it,
 * and any thread may read it, so each index is checked.
 */
public final class Writes {
    private static final int MAX = 8;

    private final @Nullable Context[] contexts = new Context[MAX];
    private int count;
    private boolean overflowed;

    @SuppressWarnings("ReferenceEquality")
    public void add(Context write) {
        int known = count;
        for (int i = 0; i < known; i++) {
            if (contexts[i] == write) {
                return;
            }
        }
        if (known < MAX) {
            contexts[known] = write;
            count = known + 1;
        } else if (!overflowed) {
            overflowed = !hasStatementOf(write);
        }
    }

    private boolean hasStatementOf(Context write) {
        for (Context known : contexts) {
            if (known != null && known.subjectHash == write.subjectHash) {
                return true;
            }
        }
        return false;
    }

    /** Lets go of them too, or each connection would keep the texts of evicted statements. */
    public void clear() {
        for (int i = count - 1; i >= 0; i--) {
            contexts[i] = null;
        }
        count = 0;
        overflowed = false;
    }

    List<Context> copy() {
        List<Context> copy = new ArrayList<>();
        for (Context write : contexts) {
            if (write != null) {
                copy.add(write);
            }
        }
        return copy;
    }

    /** Whether there were others, for which it had no room. */
    boolean hasOverflowed() {
        return overflowed;
    }
}
